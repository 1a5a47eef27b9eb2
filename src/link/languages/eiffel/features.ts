// Which feature a class has under a name, after its parents' features are renamed, undefined and joined.
import { DEFERRED, key } from '../../../languages/eiffel/terms';
import { flatMap, NONE } from '../../../model/collections';
import type { Slot } from '../../../model/expressions';
import type { Place, SourceFile } from '../../source-file';
import { propertiesOf, type Property } from '../../types/members';
import { bind, declaredType, instantiate, LIBRARY, type Structure, type Type } from '../../types/type';
import type { Types } from '../../types/types';
import { askOnce, type Asked } from './asking';
import { type Ancestor, descends, finalName, heritageOf, isClass, isIndirect, namesIn, ownMember } from './heritage';
import { COPIES, OF_ANY } from './library-types';

/** A feature as a class has it. Without a slot, it is one that a library's class may have. */
export interface Version {
  /** The class that declares it, in terms of the formal generics of the class that has it. */
  holder: Type;
  /** Its name there. */
  name: string;
  slot?: Slot;
  isDeferred: boolean;
}

function inParent(types: Types, parent: Ancestor, name: string): readonly Version[] {
  const { actual, undefines } = parent;
  const isUndefined = undefines.includes(name);
  return flatMap(namesIn(parent, name), (own): readonly Version[] => {
    if (!isClass(actual))
      return parent.name === 'ANY' && !OF_ANY.has(own)
        ? NONE
        : [{ holder: actual, name: own, isDeferred: isUndefined }];
    return versionsOf(types, actual.file, own).map((version) => ({
      holder: holderAs(version, actual),
      name: version.name,
      slot: version.slot,
      isDeferred: version.isDeferred || isUndefined,
    }));
  });
}

function holderAs({ holder }: Version, heir: Structure): Type {
  return isClass(holder) && holder.expr === heir.expr ? heir : instantiate(holder, heir.bindings);
}

export function fileOf({ holder }: Version): SourceFile {
  return (holder as Structure).file;
}

/** The one of the project that holds, or else those that libraries may supply. */
function joined(types: Types, all: readonly Version[]): readonly Version[] {
  if (all.length <= 1) return all;
  const ours = all.filter(({ slot }) => slot);
  const effective = ours.find(({ isDeferred }) => !isDeferred);
  if (effective) return [effective];
  // An heir undefines an effective feature to take another parent's.
  const supplied = all.filter(({ slot, isDeferred }) => !slot && !isDeferred);
  if (ours.length === 0 || (supplied.length > 0 && !ours.some(({ slot }) => slot!.traits?.includes(DEFERRED)))) {
    const nameOf = ({ holder, name }: Version): string => `${holder.kind === 'library' && holder.name} ${name}`;
    return [...new Map((supplied.length > 0 ? supplied : all).map((version) => [nameOf(version), version])).values()];
  }
  const isRedeclared = (version: Version): boolean =>
    ours.some((other) => other.slot !== version.slot && descends(types, fileOf(other), fileOf(version).path));
  return [ours.find((version) => !isRedeclared(version)) ?? ours[0]!];
}

export function inParents(types: Types, file: SourceFile, name: string, only = ''): readonly Version[] {
  const parents = heritageOf(types, file)?.parents ?? NONE;
  return flatMap(parents, (parent) => (only && parent.name !== only ? NONE : inParent(types, parent, name)));
}

const VERSIONS: Asked<Types, string, readonly Version[]> = {
  fallback: NONE,
  compute(types, subject) {
    const [path, name] = subject.split('\0') as [string, string];
    const file = types.names.project.file(path);
    const slot = ownMember(types, file, name);
    if (!slot) return joined(types, inParents(types, file, name));
    const holder = declaredType(
      'structure',
      file,
      file.expr(file.facts.slots[0]!.value!),
      undefined,
      true,
    ) as Structure;
    return [{ holder, name, slot, isDeferred: slot.traits?.includes(DEFERRED) ?? false }];
  },
};

export function versionsOf(types: Types, file: SourceFile, name: string): readonly Version[] {
  return askOnce(VERSIONS, types, `${file.path}\0${name}`);
}

function versionsFor(types: Types, file: SourceFile, wanted: string): readonly Version[] {
  if (!isIndirect(wanted)) return versionsOf(types, file, wanted);
  const [, parent, feature] = /^precursor (\w*) (.*)/.exec(wanted) ?? [];
  if (feature) {
    const all = inParents(types, file, feature, parent);
    const effective = all.filter(({ isDeferred }) => !isDeferred);
    return joined(types, effective.length > 0 ? effective : all);
  }
  const name = finalName(types, file, wanted);
  return versionsOf(types, file, name ?? wanted);
}

export function featureOf(types: Types, structure: Structure, name: string, receiver: Type): readonly Property[] {
  const { file } = structure;
  if (name === key.creation) {
    // What a formal generic stands for is not its constraint.
    const isFormal = receiver.kind === 'parameter' && receiver.expr.kind === 'typeParameter';
    const slot = isFormal ? undefined : heritageOf(types, file)?.slot;
    return [slot ? { file, slot, bindings: undefined } : { type: LIBRARY }];
  }
  const versions = versionsFor(types, file, name);
  const found = flatMap(versions, (version): readonly Property[] => {
    const holder = holderAs(version, structure);
    if (version.slot && isClass(holder))
      return [{ file: holder.file, slot: version.slot, bindings: bind(holder.expr, receiver, holder.bindings) }];
    if (OF_ANY.has(version.name)) return [{ type: COPIES.has(version.name) ? receiver : LIBRARY }];
    return propertiesOf(types, holder, version.name);
  });
  return found.length > 1 ? [found.find(({ slot }) => slot) ?? found[0]!] : found;
}

/** The nearest version in each parent that a feature redefines or makes effective. */
export function precursorsOf(types: Types, { file, slot }: Place): Place[] {
  return inParents(types, file, slot.name).flatMap((version) =>
    version.slot ? { file: fileOf(version), slot: version.slot } : [],
  );
}
