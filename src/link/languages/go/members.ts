// Which declaration a selector or a literal's key names, and which others stand in for it in other builds.
import { NONE } from '../../../model/collections';
import { FILE_NODE } from '../../../model/facts';
import type { Place, SourceFile } from '../../source-file';
import { isLibraryTable } from '../../types/library';
import { placesOf, propertiesOf, type Property, propertyOfMeaning } from '../../types/members';
import { partsOf } from '../../types/structure';
import { type Type, UNKNOWN } from '../../types/type';
import type { Types } from '../../types/types';
import { type Declared, isDeclared, layersOf } from './method-sets';
import { areBuiltTogether, declarationsIn, scopeOf } from './packages';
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

export function memberOf(
  types: Types,
  file: SourceFile,
  receiver: Type,
  name: string,
  given: readonly Property[],
): readonly Property[] {
  const { names } = types;
  const parts = receiver.kind === 'module' ? NONE : partsOf(types, receiver);
  if (parts.length !== 1 || parts[0]!.kind !== 'structure') return given;
  const found = isDeclared(parts[0]!) ? ofDeclared(types, parts[0], name, given) : given;
  const slot = placesOf(found)[0]?.slot;
  // No edge can lead from an interface without a node to the methods behind it.
  if (slot) return slot.traits && !slot.own ? [{ type: UNKNOWN }] : found;
  // A map or a slice has no fields, so this is a key in a literal of one.
  const collection = underlying(types, receiver);
  const isKey = collection.kind === 'structure' && isLibraryTable(collection.file);
  const key = isKey ? names.inSpace(file, scopeOf(names.project, file).space, name) : undefined;
  return key ? propertyOfMeaning(types, key) : found;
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
