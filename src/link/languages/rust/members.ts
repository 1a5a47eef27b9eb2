// Which member a name reaches: a type's own before a trait's, and else that of what the type dereferences to.
import { FIELD, NO_SELF, OF_TRAIT } from '../../../languages/rust/scope';
import { NONE } from '../../../model/collections';
import type { FunctionExpr } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import { isLibraryTable } from '../../types/library';
import { placesOf, propertiesOf, type Property, typeOfProperties } from '../../types/members';
import { returnTypeOf } from '../../types/signatures';
import { constraintOf, holdsOurs, outOf, partsOf } from '../../types/structure';
import { argumentsOf, bind, type Bindings, declaredType, libraryType, type Type, UNKNOWN } from '../../types/type';
import type { Types } from '../../types/types';
import { libraryOf } from '../rules';
import { blanketMember, memberOnLibraryType, memberThroughAlias } from './foreign-impls';

const MOST_DEREFERENCES = 6;
const METHOD = /^[a-z_]\w*$/;
const MAP_ITERATOR = /\b(Iter|IterMut|IntoIter|Drain)$/;
const UNKNOWN_MEMBER: readonly Property[] = [{ type: UNKNOWN }];
/** A field of what a pattern matches, as in `Circle.radius`. */
const OF_PATTERN = /^([^.]+)\.(.+)$/;

/** The branches of an `if` have one type, so the first that is known stands for all. */
function single(types: Types, type: Type): Type {
  const parts = partsOf(types, type);
  const part =
    parts.length > 1
      ? (parts.find((one) => holdsOurs(types, one) && !(one.kind === 'library' && one.mayBeOurs)) ??
        parts.find((one) => one.kind === 'library' && one.args?.some((argument) => holdsOurs(types, argument))) ??
        parts.find(({ kind }) => kind !== 'unknown'))
      : parts[0];
  if (part?.kind === 'class') return declaredType('structure', part.file, part.expr, part.bindings, part.isClosed);
  if (part?.kind !== 'library' || !part.model || !part.args || !part.name) return part ?? UNKNOWN;
  const { module, name, args } = part;
  // A map's iterator bears the same name as a list's.
  const isOfMap = args.length === 2 && MAP_ITERATOR.test(name);
  // Made anew, since the depth limit cuts a nested type's model off sooner than its arguments.
  return types.annotations.ofLibrary(
    { kind: 'library', module, name },
    isOfMap ? [{ kind: 'tuple', parts: args }] : args,
  );
}

function without(bindings: Bindings, keys: readonly unknown[]): Bindings {
  if (!bindings) return undefined;
  const next = without(bindings.next, keys);
  return keys.includes(bindings.key) ? next : bind(bindings.key, bindings.type, next);
}

/** A variant, or a function without `self`, takes its type's arguments from its own. */
function leftOpen(property: Property): Property {
  if (!property.slot || property.slot.value === undefined) return property;
  const { file, slot, bindings } = property;
  const isOpen = slot.traits?.includes(NO_SELF) ?? slot.static;
  const keys = isOpen && (file.expr(slot.value!) as FunctionExpr).typeParameters?.map((id) => file.expr(id));
  return keys ? { file, slot, bindings: without(bindings, keys) } : property;
}

/** The members that the project or the table declares. */
function declared(types: Types, type: Type, name: string): readonly Property[] {
  const found = propertiesOf(types, type, name).filter(({ slot }) => slot);
  if (found.length <= 1) return found.map(leftOpen);
  const inherent = found.filter(({ slot }) => !slot!.traits?.includes(OF_TRAIT));
  if (inherent.length > 0) return inherent.map(leftOpen);
  // Only the arguments could tell several `impl From<…>` apart, and those of one file are one node.
  const [first, ...others] = placesOf(found);
  if (others.every(({ file, slot }) => file === first!.file && slot.node === first!.slot.node))
    return [leftOpen(found[0]!)];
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
function unlisted(types: Types, file: SourceFile, type: Type, isMethod: boolean): readonly Property[] {
  const parts = type.kind === 'structure' ? argumentsOf(type) : 'parts' in type ? type.parts : undefined;
  const { module, mayBeOurs, args } =
    type.kind === 'library' ? type : libraryType(libraryOf(file, '').module, undefined, undefined, parts);
  const member = libraryType(module, mayBeOurs, undefined, args);
  return [{ type: isMethod ? member : outOf(types, member) }];
}

/** What derives and the runtime's blanket impls give to any type. */
function ofAnyType(types: Types, file: SourceFile, type: Type, name: string): readonly Property[] {
  return declared(types, types.annotations.ofLibrary(libraryOf(file, '', '$Any'), [type]), name);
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
    if (found.length > 0) return found;
    const target: Type | undefined = next.kind === 'unknown' ? undefined : typeOfMember(types, next, 'Target');
    next = target && single(types, target);
  }
  const last = chain.at(-1)!;
  if (type.kind === 'unknown') return UNKNOWN_MEMBER;
  const isMethod = METHOD.test(name);
  for (const find of isMethod ? [memberThroughAlias, memberOnLibraryType, blanketMember] : []) {
    for (const link of chain) {
      const found = find(types, file, link, name);
      if (found) return found;
    }
  }
  const common = ofAnyType(types, file, type, name);
  if (common.length > 0 && !(last.kind === 'library' && last.mayBeOurs)) return common;
  return isOfLibrary(types, last) ? unlisted(types, file, last, isMethod) : UNKNOWN_MEMBER;
}

function awaitedOf(types: Types, future: Type): Type | undefined {
  const target = typeOfMember(types, future, 'Target');
  const inner = target && types.tracker.step(undefined, () => awaitedOf(types, single(types, target)));
  return typeOfMember(types, future, 'Await') ?? inner;
}
