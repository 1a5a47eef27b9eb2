// Looking inside a type: its alternatives, its items, its keys, what it resolves to.
import { NONE } from '../../model/collections';
import { builtIn, builtInArguments, isLibraryTable } from './library';
import { basesOf, propertiesOf, typeOfProperties } from './members';
import {
  argumentsOf,
  bind,
  declaredType,
  libraryType,
  type LibraryType,
  literalType,
  STRING,
  type Structure,
  type Type,
  union,
  UNKNOWN,
} from './type';
import type { Types } from './types';

const MOST_KEYS = 40;

/** The alternatives of a type, with aliases and operators worked out. */
export function partsOf(types: Types, type: Type): readonly Type[] {
  const { kind } = type;
  if (kind !== 'union' && kind !== 'deferred' && kind !== 'awaited') return kind === 'nothing' ? NONE : [type];
  return types.tracker.enter() ? types.tracker.leave(workedOut(types, type)) : [UNKNOWN];
}

function workedOut(
  types: Types,
  type: Extract<Type, { kind: 'deferred' | 'awaited' } | { parts: Type[] }>,
): readonly Type[] {
  if (type.kind === 'deferred') return partsOf(types, types.annotations.expand(type));
  if (type.kind === 'awaited') return partsOf(types, type.each ? awaitedEach(types, type.of) : awaited(types, type.of));
  const parts: Type[] = [];
  for (const part of type.parts) for (const inner of partsOf(types, part)) parts.push(inner);
  return parts;
}

/** What is known of a type parameter: its constraint, or for `this` its class. */
export function constraintOf(types: Types, { file, expr }: Type & { kind: 'parameter' }): Type {
  if (expr.kind !== 'typeParameter') return declaredType('structure', file, expr);
  return expr.constraint === undefined ? UNKNOWN : types.annotations.evaluate(file, expr.constraint);
}

/** Whether a library that is given this could hand back something with methods of the project. */
export function holdsOurs(types: Types, type: Type): boolean {
  if (type.kind === 'unknown' || type.kind === 'primitive') return false;
  if (type.kind === 'library') return libraryHoldsOurs(types, type);
  return types.tracker.step(true, () =>
    partsOf(types, type).some((part) => {
      if (part.kind === 'structure' && isLibraryTable(part.file))
        return argumentsOf(part).some((argument) => holdsOurs(types, argument));
      if (part.kind === 'structure') return part.expr.kind !== 'object' && hasMethods(part);
      if (part.kind === 'library') return libraryHoldsOurs(types, part);
      if (part.kind === 'intersection' || part.kind === 'tuple')
        return part.parts.some((inner) => holdsOurs(types, inner));
      return part.kind === 'class' || part.kind === 'parameter' || part.kind === 'omitted';
    }),
  );
}

/** In other languages than TypeScript, a list is a library's type too. */
function libraryHoldsOurs(types: Types, { mayBeOurs, module, args }: LibraryType): boolean {
  const isOfLanguage =
    args !== undefined && Object.hasOwn(types.names.rules, module.split(':')[0]!) && module.includes(':');
  return mayBeOurs || (isOfLanguage && types.tracker.step(true, () => args.some((inner) => holdsOurs(types, inner))));
}

function hasMethods({ file, expr }: Structure): boolean {
  return (
    expr.kind === 'class' ||
    expr.members.some(({ overloads, type }) => overloads ?? (type !== undefined && file.expr(type).kind === 'function'))
  );
}

/** What comes out of a library's value, where the table does not say. */
export function outOf(types: Types, library: LibraryType): LibraryType {
  const mayBeOurs = library.mayBeOurs || library.args?.some((argument) => holdsOurs(types, argument));
  return libraryType(library.module, mayBeOurs);
}

export function awaited(types: Types, type: Type): Type {
  return union(
    partsOf(types, type).map((part) => {
      const [value] = builtInArguments(part, 'Promise') ?? [];
      return value ? types.tracker.step(UNKNOWN, () => awaited(types, value)) : part;
    }),
  );
}

function awaitedEach(types: Types, list: Type): Type {
  const [only, ...others] = partsOf(types, list);
  if (only?.kind === 'tuple' && others.length === 0)
    return { kind: 'tuple', parts: only.parts.map((of) => ({ kind: 'awaited', of })) };
  return builtIn('Array', { kind: 'awaited', of: itemOf(types, list) });
}

/** The type of what a loop takes from a collection. */
export function itemOf(types: Types, type: Type): Type {
  const itemOfPart = (part: Type): Type => {
    const entry = builtInArguments(part, 'Map');
    if (entry) return { kind: 'tuple', parts: entry };
    const [item] = builtInArguments(part, 'Array') ?? builtInArguments(part, 'Set') ?? [];
    if (item) return item;
    if (part.kind === 'tuple') return union(part.parts);
    if (part.kind === 'primitive') return STRING;
    if (part.kind === 'library') return part.model ? itemOf(types, part.model) : outOf(types, part);
    if (part.kind === 'parameter') return itemOf(types, constraintOf(types, part));
    const inner = part.kind === 'intersection' ? part.parts : part.kind === 'structure' ? basesOf(types, part) : [];
    return inner.map((base) => itemOf(types, base)).find(({ kind }) => kind !== 'unknown') ?? UNKNOWN;
  };
  return types.tracker.step(UNKNOWN, () => union(partsOf(types, type).map(itemOfPart)));
}

/** The names of a type's members, or undefined where they are open or too many. */
function namesOf(types: Types, type: Type): string[] | undefined {
  const lists = partsOf(types, type).map((part): string[] | undefined => {
    if (part.kind === 'module' && part.space === undefined) return types.names.exportNames(part.file);
    if (part.kind !== 'structure' && part.kind !== 'intersection') return undefined;
    if (part.kind === 'structure' && part.expr.kind === 'shape' && part.expr.indexType !== undefined) return undefined;
    const inner = part.kind === 'structure' ? basesOf(types, part) : part.parts;
    const inherited = inner.map((base) => types.tracker.step(undefined, () => namesOf(types, base)));
    const slots =
      part.kind !== 'structure'
        ? []
        : part.expr.kind === 'class'
          ? types.names.classMembers(part.file, part.expr)
          : part.expr.members;
    if (inherited.includes(undefined) || slots.some(({ name }) => name === '' || name === '...')) return undefined;
    return [...slots.map(({ name }) => name), ...inherited.flatMap((names) => names!)];
  });
  const names = lists.includes(undefined) ? undefined : lists.flatMap((list) => list!);
  return names && names.length <= MOST_KEYS ? names : undefined;
}

export function keysOf(types: Types, type: Type): Type {
  const names = namesOf(types, type);
  return names ? union(names.map((name) => literalType(name, true))) : STRING;
}

/** The type of `object[key]`. */
export function indexedBy(types: Types, object: Type, key: Type): Type {
  return union(
    partsOf(types, key).map((part) => {
      const name = part.kind === 'primitive' ? part.value : undefined;
      return name === undefined
        ? anyMemberOf(types, object)
        : typeOfProperties(types, propertiesOf(types, object, String(name)));
    }),
  );
}

function anyMemberOf(types: Types, object: Type): Type {
  const ofPart = (part: Type): Type => {
    if (part.kind === 'parameter') return anyMemberOf(types, constraintOf(types, part));
    if (part.kind === 'mapped')
      return types.annotations.evaluate(
        part.file,
        part.expr.value,
        bind(part.file.expr(part.expr.parameter), STRING, part.bindings),
      );
    if (part.kind === 'structure' && part.expr.kind === 'object') {
      const { file, expr, bindings } = part;
      return union(
        types.tracker.upTo(MOST_KEYS, 'list items', expr.members).map((slot) => {
          const type = typeOfProperties(types, [{ file, slot, bindings }]);
          return slot.name === '...' ? anyMemberOf(types, type) : type;
        }),
      );
    }
    // No member has the empty name, so that finds an index signature.
    const names = namesOf(types, part) ?? [''];
    return part.kind === 'tuple'
      ? union(part.parts)
      : typeOfProperties(
          types,
          names.flatMap((name) => propertiesOf(types, part, name)),
        );
  };
  return types.tracker.step(UNKNOWN, () => union(partsOf(types, object).map(ofPart)));
}
