// Which declarations a member of a type has.
import { joined, NONE } from '../../model/collections';
import type { Slot } from '../../model/expressions';
import type { Meaning } from '../names';
import { type Place, slotsNamed, type SourceFile } from '../source-file';
import { builtIn, isBuiltIn, isLibraryTable } from './library';
import { dominant } from './nominal';
import { instancesOf } from './signatures';
import { constraintOf, outOf, partsOf } from './structure';
import {
  bind,
  type Bindings,
  declaredType,
  instantiate,
  LIBRARY,
  libraryType,
  literalType,
  type Structure,
  type Type,
  union,
  UNKNOWN,
} from './type';
import type { Types } from './types';

/** A declared member, or only the type of one that has no declaration in the project. */
export type Property =
  { file: SourceFile; slot: Slot; bindings: Bindings; type?: undefined } | { type: Type; slot?: undefined };

const UNKNOWN_PROPERTY: readonly Property[] = [{ type: UNKNOWN }];
const LIBRARY_PROPERTY: readonly Property[] = [{ type: LIBRARY }];
/** Of a library's type that the table lists in part. */
const UNLISTED_PROPERTY: readonly Property[] = [{ type: libraryType('') }];
const OF_EVERY_OBJECT = new Set(['constructor', 'hasOwnProperty', 'toString', 'toLocaleString', 'valueOf']);

function typeOfProperty(types: Types, property: Property): Type {
  return property.slot ? instantiate(types.typeOfSlot(property.file, property.slot), property.bindings) : property.type;
}

export function typeOfProperties(types: Types, properties: readonly Property[]): Type {
  if (properties.length <= 1) return properties[0] ? typeOfProperty(types, properties[0]) : UNKNOWN;
  return union(properties.map((property) => typeOfProperty(types, property)));
}

function isOurs(property: Property): property is Property & Place {
  return property.slot !== undefined && !isLibraryTable(property.file);
}

/** Those that the project declares. */
export function placesOf(properties: readonly Property[]): readonly Place[] {
  if (properties.length !== 1) return properties.filter(isOurs);
  return isOurs(properties[0]!) ? (properties as readonly Place[]) : NONE;
}

export function propertyOfMeaning(types: Types, meaning: Meaning | undefined): readonly Property[] {
  if (!meaning) return [];
  return [
    meaning.kind === 'place'
      ? { file: meaning.file, slot: meaning.slot, bindings: undefined }
      : { type: types.typeOfMeaning(meaning) },
  ];
}

/** What a class or an interface extends. */
export function basesOf(types: Types, structure: Structure): Type[] {
  const { file, expr, bindings } = structure;
  if (!file.isScript && expr.kind === 'class') {
    const own = expr.bases?.map((id) => types.annotations.evaluate(file, id, bindings)) ?? [];
    return [...own, ...types.additions.bases(structure)];
  }
  if (expr.kind === 'shape') return expr.extends?.map((id) => types.annotations.evaluate(file, id, bindings)) ?? [];
  if (expr.kind !== 'class' || expr.base === undefined) return [];
  const args = expr.baseArguments?.map((id) => types.annotations.evaluate(file, id, bindings));
  return [instancesOf(types, instantiate(types.typeOf(file, expr.base), bindings), args)];
}

/** Declarations in the project outrank whatever else the parts of an intersection or the bases of a type offer. */
function preferDeclared(types: Types, properties: readonly Property[]): readonly Property[] {
  if (properties.length <= 1) return properties;
  const declared = properties.filter(({ slot }) => slot);
  if (declared.length > 1 && placesOf(declared)[0]?.file.isScript === false) return [dominant(types, declared)];
  return declared.length > 0 ? declared : properties;
}

function ofObject(types: Types, { file, expr, bindings }: Structure, name: string): readonly Property[] {
  const spreads = slotsNamed(expr.members, '...');
  const own = name === '' ? undefined : slotsNamed(expr.members, name).at(-1);
  const ownAt = own ? expr.members.lastIndexOf(own) : -1;
  let undeclared: readonly Property[] = [];
  for (const spread of spreads.toReversed()) {
    if (own && expr.members.lastIndexOf(spread) < ownAt) break;
    const found = preferDeclared(
      types,
      propertiesOf(types, typeOfProperties(types, [{ file, slot: spread, bindings }]), name),
    );
    // A member that is spread in may be optional, so an earlier one can still be the one that counts.
    if (found[0]?.slot) return own ? [...found, { file, slot: own, bindings }] : found;
    if (undeclared.length === 0) undeclared = found;
  }
  return own ? [{ file, slot: own, bindings }] : undeclared;
}

function ofStructure(types: Types, structure: Structure, name: string, receiver: Type): readonly Property[] {
  const { file, expr, bindings } = structure;
  if (expr.kind === 'object') return ofObject(types, structure, name);
  const byRules = expr.kind === 'class' && types.names.rulesOf(file)?.memberOfClass?.(types, structure, name, receiver);
  if (byRules) return byRules;
  const slot =
    name === ''
      ? undefined
      : expr.kind === 'class'
        ? types.names.classMember(file, expr, name, false)
        : slotsNamed(expr.members, name)[0];
  const isOnlyAssigned = slot && !slot.own && slot.value === undefined && slot.type === undefined && !slot.overloads;
  const own = slot && [{ file, slot, bindings: bind(expr, receiver, bindings) }];
  // A definition elsewhere outranks a declaration that is no node.
  const added = file.isScript || slot?.own ? NONE : types.additions.members(structure, name, receiver);
  if (added.length > 0) return added;
  if (own && !isOnlyAssigned) return own;
  const inherited = preferDeclared(types, lookUpEach(types, basesOf(types, structure), name, receiver));
  if (inherited.length > 0 && !(own && inherited[0]!.type?.kind === 'unknown')) return inherited;
  if (own) return own;
  const isTable = isLibraryTable(file);
  const indexType = expr.kind === 'shape' ? expr.indexType : undefined;
  // Of the table's types only `Record` takes any name as a key.
  const takesName = !isTable || expr.members.length === 0 || /^\d*$/.test(name);
  if (indexType !== undefined && takesName) return [{ type: types.annotations.evaluate(file, indexType, bindings) }];
  if (!isTable) return [];
  return isBuiltIn(structure) ? LIBRARY_PROPERTY : UNLISTED_PROPERTY;
}

function ofFunction(type: Type, name: string): readonly Property[] {
  if (name === 'call' || name === 'apply' || name === 'bind') return [{ type: LIBRARY }];
  return type.kind === 'class' && name === 'prototype'
    ? [{ type: declaredType('structure', type.file, type.expr, type.bindings, type.isClosed) }]
    : name === 'name'
      ? LIBRARY_PROPERTY
      : [];
}

function ofPart(types: Types, type: Type, name: string, receiver: Type): readonly Property[] {
  switch (type.kind) {
    case 'structure':
      return ofStructure(types, type, name, receiver);
    case 'class': {
      const { file, expr, bindings } = type;
      if (!file.isScript) {
        const instance = declaredType('structure', file, expr, bindings, type.isClosed);
        return ofStructure(types, instance, name, instance);
      }
      const slot = types.names.classMember(file, expr, name, true);
      if (slot) return [{ file, slot, bindings }];
      const own = ofFunction(type, name);
      return own.length > 0 || expr.base === undefined
        ? own.length === 0 && isLibraryTable(file)
          ? LIBRARY_PROPERTY
          : own
        : propertiesOf(types, types.typeOf(file, expr.base), name);
    }
    case 'function':
      return ofFunction(type, name);
    case 'attached':
      return slotsNamed(type.slots, name)
        .slice(0, 1)
        .map((slot) => ({ file: type.file, slot, bindings: undefined }));
    case 'module':
      return propertyOfMeaning(types, types.names.memberOf(type, name));
    case 'intersection':
      return preferDeclared(types, lookUpEach(types, type.parts, name, receiver));
    case 'tuple': {
      const item = /^\d+$/.test(name) ? type.parts[Number(name)] : undefined;
      return item ? [{ type: item }] : propertiesOf(types, builtIn('Array', union(type.parts)), name);
    }
    case 'omitted':
      return partsOf(types, type.keys).some((key) => key.kind === 'primitive' && key.value === name)
        ? []
        : propertiesOf(types, type.of, name);
    case 'mapped': {
      const { file, expr, bindings } = type;
      const keys = file.expr(expr.keys);
      const value = types.annotations.evaluate(
        file,
        expr.value,
        bind(file.expr(expr.parameter), literalType(name), bindings),
      );
      // A mapping over the keys of a type keeps that type's declarations.
      const original =
        keys.kind === 'keyOf' ? propertiesOf(types, types.annotations.evaluate(file, keys.of, bindings), name) : [];
      if (keys.kind === 'keyOf' && original.length === 0) return [];
      return original[0]?.slot ? original : [{ type: value }];
    }
    case 'parameter':
      return lookUp(types, constraintOf(types, type), name, receiver);
    case 'library': {
      const modelled = type.model ? lookUp(types, type.model, name, receiver) : [];
      const isKnown = modelled.some(
        (property) => property.slot ?? (property.type.kind !== 'library' && property.type !== UNKNOWN),
      );
      if (isKnown) return modelled;
      const inner = outOf(types, type);
      // The library's own type is certain; only what comes out of it may be ours.
      return [
        {
          type: type.mayBeOurs || !inner.mayBeOurs ? inner : libraryType(type.module, undefined, undefined, type.args),
        },
      ];
    }
    case 'primitive':
      return LIBRARY_PROPERTY;
    default:
      return UNKNOWN_PROPERTY;
  }
}

function lookUp(types: Types, type: Type, name: string, receiver: Type | undefined): readonly Property[] {
  if (!types.tracker.enter()) return UNKNOWN_PROPERTY;
  let found: readonly Property[] = NONE;
  for (const part of partsOf(types, type)) found = joined(found, ofPart(types, part, name, receiver ?? part));
  return types.tracker.leave(found);
}

function lookUpEach(types: Types, list: readonly Type[], name: string, receiver: Type): readonly Property[] {
  let found: readonly Property[] = NONE;
  for (const type of list) found = joined(found, lookUp(types, type, name, receiver));
  return found;
}

/** One property for each alternative of the type that has the member. */
export function propertiesOf(types: Types, type: Type, name: string): readonly Property[] {
  const found = lookUp(types, type, name, undefined);
  return found.length === 0 && OF_EVERY_OBJECT.has(name) ? LIBRARY_PROPERTY : found;
}
