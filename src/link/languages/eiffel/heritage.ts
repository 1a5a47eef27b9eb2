// A class's parents, and the names under which it has their features.
import { type ClassScope, key, type Parent } from '../../../languages/eiffel/terms';
import type { ClassExpr, Slot } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import type { Structure, Type } from '../../types/type';
import type { Types } from '../../types/types';
import { askOnce, type Asked } from './asking';

export interface Ancestor extends Parent {
  /** In terms of the heir's formal generics. */
  actual: Type;
}

export interface Heritage {
  name: string;
  /** The class itself. */
  slot: Slot;
  parents: Ancestor[];
}

export function isClass(type: Type): type is Structure & { expr: ClassExpr } {
  return type.kind === 'structure' && type.expr.kind === 'class';
}

/** A file holds one class. */
export function ownMember({ names }: Types, file: SourceFile, name: string): Slot | undefined {
  return names.classMember(file, file.expr(file.facts.slots[0]!.value!) as ClassExpr, name, false);
}

const HERITAGES: Asked<Types, string, Heritage | undefined> = {
  fallback: undefined,
  compute({ names: { project }, annotations, tracker }, path) {
    const file = project.file(path);
    const { name, parents } = project.scopeOf<ClassScope>(file)!;
    tracker.read(file.keys.name(name));
    const evaluated = parents.map((parent) => ({ ...parent, actual: annotations.evaluate(file, parent.type) }));
    return { name, slot: file.facts.slots[0]!, parents: evaluated };
  },
};

export function heritageOf(types: Types, file: SourceFile): Heritage | undefined {
  return askOnce(HERITAGES, types, file.path);
}

/** What a parent calls the features that its heir has under `name`: several, where renaming joins them. */
export function namesIn({ renames }: Parent, name: string): string[] {
  if (renames.length === 0) return [name];
  const renamed = renames.filter(({ to }) => to === name).map(({ from }) => from);
  return renames.some(({ from }) => from === name) ? renamed : [...renamed, name];
}

export function isIndirect(name: string): boolean {
  return !/^([a-z]\w*|(in|pre)fix ".*")$/.test(name) || /^(and|or|xor|implies)$/.test(name);
}

/** The name in the heir of the feature that a key leads to in a parent. */
function throughParent(types: Types, parent: Ancestor, wanted: string): string | undefined {
  const { actual, renames } = parent;
  const aliased = renames.find(({ aliases }) => aliases.some((alias) => [alias, key.unary(alias)].includes(wanted)));
  if (aliased || !isClass(actual)) return aliased?.to;
  const isAssigner = wanted.startsWith(key.assigner(''));
  const keys = isAssigner ? namesIn(parent, wanted.slice(key.assigner('').length)).map(key.assigner) : [wanted];
  const name = keys.map((asked) => finalName(types, actual.file, asked)).find(Boolean);
  const renaming = renames.find(({ from }) => from === name);
  // A renaming takes away the aliases that it does not repeat.
  return !renaming ? name : isAssigner || wanted.startsWith('like ') ? renaming.to : undefined;
}

const FINAL_NAMES: Asked<Types, string, string | undefined> = {
  fallback: undefined,
  compute(types, subject) {
    const [path, wanted] = subject.split('\0') as [string, string];
    const file = types.names.project.file(path);
    const heritage = heritageOf(types, file);
    if (!heritage) return undefined;
    const ownVersion = key.version(heritage.name, '');
    if (wanted.startsWith(ownVersion)) return wanted.slice(ownVersion.length);
    const own = ownMember(types, file, wanted)?.traits?.[0];
    if (own !== undefined) return own;
    const bracket = wanted === key.assigner('[]') ? finalName(types, file, '[]') : undefined;
    if (bracket) return finalName(types, file, key.assigner(bracket));
    for (const parent of heritage.parents) {
      const name = throughParent(types, parent, wanted);
      if (name !== undefined) return name;
    }
    return undefined;
  },
};

/** The name of the feature that an operator or another indirect key leads to in a class. */
export function finalName(types: Types, file: SourceFile, wanted: string): string | undefined {
  return askOnce(FINAL_NAMES, types, `${file.path}\0${wanted}`);
}

const DESCENT: Asked<Types, string, boolean> = {
  fallback: false,
  compute(types, subject) {
    const [path, ancestor] = subject.split('\0') as [string, string];
    const parents = heritageOf(types, types.names.project.file(path))?.parents ?? [];
    return parents.some(
      ({ actual }) => isClass(actual) && (actual.file.path === ancestor || descends(types, actual.file, ancestor)),
    );
  },
};

export function descends(types: Types, file: SourceFile, ancestor: string): boolean {
  return askOnce(DESCENT, types, `${file.path}\0${ancestor}`);
}
