// Which member a name reaches: a type's own before a trait's, and else that of what the type dereferences to.
import { FIELD, NO_SELF, OF_TRAIT } from '../../../languages/rust/scope';
import { NONE } from '../../../model/collections';
import type { FunctionExpr } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import { isLibraryTable } from '../../types/library';
import { placesOf, propertiesOf, type Property, typeOfProperties } from '../../types/members';
import { isSubtype } from '../../types/nominal';
import { returnTypeOf } from '../../types/signatures';
import { constraintOf, outOf } from '../../types/structure';
import { argumentsOf, bind, type Bindings, libraryType, type Type } from '../../types/type';
import type { Types } from '../../types/types';
import { libraryOf } from '../rules';
import { blanketMember, mayBeExtended, memberOnLibraryType, memberThroughAlias } from './foreign-impls';
import { areOneNode, fromTable, isOurs, single, UNKNOWN_MEMBER } from './receivers';

const MOST_DEREFERENCES = 6;
const METHOD = /^[a-z_]\w*$/;
/** A field of what a pattern matches, as in `Circle.radius`. */
const OF_PATTERN = /^([^.]+)\.(.+)$/;

function without(bindings: Bindings, keys: readonly unknown[]): Bindings {
  if (!bindings) return undefined;
  const next = without(bindings.next, keys);
  return keys.includes(bindings.key) ? next : bind(bindings.key, bindings.type, next);
}

/** A variant, or a function without `self`, takes its type's arguments from its own. */
export function leftOpen(property: Property): Property {
  if (!property.slot || property.slot.value === undefined) return property;
  const { file, slot, bindings } = property;
  const isOpen = slot.traits?.includes(NO_SELF) ?? slot.static;
  const keys = isOpen && (file.expr(slot.value!) as FunctionExpr).typeParameters?.map((id) => file.expr(id));
  return keys ? { file, slot, bindings: without(bindings, keys) } : property;
}

/** Of `impl Door<Open>` and `impl Door<Shut>`, a door has the members of one. */
function applying(types: Types, type: Type, found: Property[]): Property[] {
  if (found.length <= 1 || !isOurs(type)) return found;
  const others = types.additions
    .to(type)
    .filter(({ file, expr }) => isSubtype(types, type, types.annotations.evaluate(file, expr.addsTo!)) === false);
  const left = found.filter(({ slot }) => !others.some(({ expr }) => expr.members.includes(slot!)));
  return left.length > 0 ? left : found;
}

/** The members that the project or the table declares. */
function declared(types: Types, type: Type, name: string): readonly Property[] {
  const found = applying(
    types,
    type,
    propertiesOf(types, type, name).filter(({ slot }) => slot),
  );
  if (found.length <= 1) return found.map(leftOpen);
  const inherent = found.filter(({ slot }) => !slot!.traits?.includes(OF_TRAIT));
  if (inherent.length > 0) return inherent.map(leftOpen);
  // Only the arguments could tell several `impl From<…>` apart, and those of one file are one node.
  if (areOneNode(found)) return [leftOpen(found[0]!)];
  // One trait can be implemented twice only under `#[cfg]`, and then either may be meant.
  const traits = new Set(placesOf(found).map(({ slot }) => slot.traits![slot.traits!.indexOf(OF_TRAIT) + 1]));
  return traits.size === 1 ? found.map(leftOpen) : UNKNOWN_MEMBER;
}

function typeOfMember(types: Types, type: Type, name: string): Type | undefined {
  const [property] = declared(types, type, name);
  return property && typeOfProperties(types, [property]);
}

function isOfLibrary(types: Types, type: Type): boolean {
  if (type.kind === 'structure') return isLibraryTable(type.file);
  if (type.kind === 'intersection') return type.parts.some((part) => isOfLibrary(types, single(types, part)));
  if (type.kind === 'parameter')
    return types.tracker.step(false, () => isOfLibrary(types, single(types, constraintOf(types, type))));
  return type.kind !== 'unknown';
}

/** A member that the table does not list. What it hands out may be ours if the type holds something of ours. */
function unlisted(types: Types, file: SourceFile, type: Type, name: string): readonly Property[] {
  const isMethod = METHOD.test(name);
  const parts = type.kind === 'structure' ? argumentsOf(type) : 'parts' in type ? type.parts : undefined;
  const { module, mayBeOurs, args } =
    type.kind === 'library' ? type : libraryType(libraryOf(file, '').module, undefined, undefined, parts);
  const member = libraryType(module, mayBeOurs, undefined, args);
  const common =
    isMethod && type.kind !== 'structure' ? fromTable(types, file, '$Opaque', outOf(types, member), name) : [];
  if (common.length > 0) return common;
  return [{ type: isMethod ? member : outOf(types, member) }];
}

/** A library's type that the table lacks may be a pointer to its argument. */
function mayDereference(types: Types, type: Type, name: string): boolean {
  const args = type.kind === 'library' && !type.model ? type.args : undefined;
  return args?.some((inner) => placesOf(declared(types, single(types, inner), name)).length > 0) ?? false;
}

function ofPattern(types: Types, type: Type, name: string): readonly Property[] {
  const [, owner, field = ''] = OF_PATTERN.exec(name) ?? [];
  if (type.kind !== 'structure' || type.expr.kind !== 'class' || isLibraryTable(type.file) || !owner) return NONE;
  const isStruct = type.expr.initializer !== undefined;
  return isStruct ? declared(types, type, /^\d/.test(field) ? field : FIELD + field) : NONE;
}

export function memberOf(types: Types, file: SourceFile, given: Type, name: string): readonly Property[] {
  let type = single(types, given);
  // The path in a variant's pattern names its constructor.
  if (type.kind === 'function' && name.includes('.')) type = single(types, returnTypeOf(types, type));
  if (type.kind === 'module' || (type.kind === 'tuple' && /^\d/.test(name))) return propertiesOf(types, type, name);
  // An `async fn` is held to return what awaiting it gives, so only a named future has something to take out.
  if (name === 'Await') return [{ type: awaitedOf(types, type) ?? type }];
  const chain: Type[] = [];
  for (let next: Type | undefined = type; next && chain.length < MOST_DEREFERENCES;) {
    chain.push(next);
    const own = next.kind === 'unknown' ? NONE : declared(types, next, name);
    const found = own.length > 0 ? own : ofPattern(types, next, name);
    // Our type may have an iterator's method from a trait of ours.
    const mayBeBlanket = isOurs(next) && found.length > 0 && placesOf(found).length === 0 && METHOD.test(name);
    if (mayBeBlanket) return blanketMember(types, file, next, name) ?? found;
    // A function without `self` is not found through a dereference.
    if (found.length > 0 && (next === type || !found[0]!.slot?.traits?.includes(NO_SELF))) return found;
    const target: Type | undefined = next.kind === 'unknown' ? undefined : typeOfMember(types, next, 'Target');
    next = target && single(types, target);
  }
  const last = chain.at(-1)!;
  if (type.kind === 'unknown') return UNKNOWN_MEMBER;
  const isMethod = METHOD.test(name);
  for (const find of isMethod ? [memberThroughAlias, memberOnLibraryType, blanketMember] : []) {
    for (const link of chain) {
      const found = find(types, file, link, name);
      // A library's type that the table lacks may have a method of that name itself.
      if (found) return find === blanketMember && last.kind === 'library' && !last.model ? UNKNOWN_MEMBER : found;
    }
  }
  if (isMethod && (mayBeExtended(types, file, last, name) || mayDereference(types, last, name))) return UNKNOWN_MEMBER;
  // What derives and the runtime's blanket impls give to any type.
  const common = fromTable(types, file, '$Any', type, name);
  if (common.length > 0 && !(last.kind === 'library' && last.mayBeOurs)) return common;
  return isOfLibrary(types, last) ? unlisted(types, file, last, name) : UNKNOWN_MEMBER;
}

function awaitedOf(types: Types, future: Type): Type | undefined {
  const target = typeOfMember(types, future, 'Target');
  const inner = target && types.tracker.step(undefined, () => awaitedOf(types, single(types, target)));
  return typeOfMember(types, future, 'Await') ?? inner;
}
