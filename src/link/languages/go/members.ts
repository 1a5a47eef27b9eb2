// Which declaration a selector or a literal's key names, and which others stand in for it in other builds.
import { NONE } from '../../../model/collections';
import type { Slot } from '../../../model/expressions';
import { FILE_NODE } from '../../../model/facts';
import type { Place, SourceFile } from '../../source-file';
import { isLibraryTable } from '../../types/library';
import { placesOf, propertiesOf, type Property, propertyOfMeaning } from '../../types/members';
import { outOf, partsOf } from '../../types/structure';
import { type LibraryType, type Type, UNKNOWN } from '../../types/type';
import type { Types } from '../../types/types';
import { LIBRARY_MAPS } from './library-types';
import { type Declared, isDeclared, layersOf } from './method-sets';
import { areBuiltTogether, declarationsIn, isExported, scopeOf } from './packages';
import { underlying } from './results';

function declares(types: Types, type: Declared, name: string): boolean {
  return (
    types.names.classMember(type.file, type.expr, name, false) !== undefined ||
    types.additions.members(type, name, type).length > 0
  );
}

/** The members of a name that the declarations of a type have, in all builds. */
function inAllBuilds(types: Types, home: SourceFile, owner: string, name: string): Property[] {
  const { names } = types;
  return declarationsIn(names, scopeOf(names.project, home).space, owner).flatMap(({ file, slot }) =>
    propertiesOf(types, types.typeOfSlot(file, slot), name),
  );
}

function ofDeclared(types: Types, type: Declared, name: string, found: readonly Property[]): readonly Property[] {
  const { file, expr } = type;
  if (found.length === 0 && expr.node !== FILE_NODE && scopeOf(types.names.project, file).builds)
    return inAllBuilds(types, file, file.facts.declarations[expr.node]!.name, name).slice(0, 1);
  if (!expr.bases || placesOf(found).length === 0 || declares(types, type, name)) return found;
  const layer = layersOf(types, type).find((one) => isDeclared(one.type) && declares(types, one.type, name));
  return layer ? propertiesOf(types, layer.type, name) : found;
}

/** The fields of a struct in their order, embedded ones too. */
export function fieldsOf(types: Types, type: Type): readonly Slot[] {
  const struct = underlying(types, type);
  const members = isDeclared(struct) ? types.names.classMembers(struct.file, struct.expr) : NONE;
  return members.filter(({ name }) => !name.startsWith('['));
}

/** A map or a slice has no fields, so a name in a literal of one is a key. */
function keyOf(types: Types, file: SourceFile, name: string): readonly Property[] {
  const { names } = types;
  return propertyOfMeaning(types, names.inSpace(file, scopeOf(names.project, file).space, name));
}

function ofLibrary(types: Types, file: SourceFile, type: LibraryType, name: string): readonly Property[] | undefined {
  const { module, mayBeOurs } = type;
  if (type.name === '')
    return propertyOfMeaning(types, { kind: 'library', module, name, isMissing: mayBeOurs || undefined });
  // A field of a generic type may be of its type argument.
  if (type.name === undefined) return type.args && outOf(types, type).mayBeOurs ? [{ type: UNKNOWN }] : undefined;
  const key = !isExported(name) || LIBRARY_MAPS.test(`${module} ${type.name}`) ? keyOf(types, file, name) : NONE;
  return key.length > 0 && !mayBeOurs ? key : undefined;
}

export function memberOf(
  types: Types,
  file: SourceFile,
  receiver: Type,
  name: string,
  given: readonly Property[],
): readonly Property[] {
  if (name.startsWith('(')) {
    const field = fieldsOf(types, receiver)[Number(name.slice(1, -1))];
    return field ? propertiesOf(types, underlying(types, receiver), field.name) : NONE;
  }
  const [part, other] = receiver.kind === 'module' ? NONE : partsOf(types, receiver);
  if (part?.kind === 'library') return ofLibrary(types, file, part, name) ?? given;
  if (other || part?.kind !== 'structure') return given;
  const found = isDeclared(part) ? ofDeclared(types, part, name, given) : given;
  const slot = placesOf(found)[0]?.slot;
  // No edge can lead from an interface without a node to the methods behind it.
  if (slot) return slot.traits && !slot.own ? [{ type: UNKNOWN }] : found;
  const collection = underlying(types, receiver);
  const key = collection.kind === 'structure' && isLibraryTable(collection.file) ? keyOf(types, file, name) : NONE;
  return key.length > 0 ? key : found;
}

export function variantsOf(types: Types, file: SourceFile, place: Place): readonly Place[] | undefined {
  const { names } = types;
  const { project } = names;
  if (place.file === file || !place.slot.own) return undefined;
  const { space, builds } = scopeOf(project, place.file);
  if (!builds) return undefined;
  const [owner = '', member] = place.file.facts.declarations[place.slot.node]!.name.split('.');
  const all =
    member === undefined
      ? declarationsIn(names, space, owner)
      : placesOf(inAllBuilds(types, place.file, owner, member));
  const fitting = all.filter((other) => other.slot.own && areBuiltTogether(project, file, other.file));
  return fitting.length > 0 ? fitting : undefined;
}
