// What the rules ask of the type on which a member is looked up.
import { splitKey } from '../../../languages/rust/scope';
import type { CallExpr, ClassExpr } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import { isLibraryTable } from '../../types/library';
import { placesOf, propertiesOf, type Property } from '../../types/members';
import { holdsOurs, partsOf } from '../../types/structure';
import { declaredType, type Structure, type Type, UNKNOWN } from '../../types/type';
import type { Types } from '../../types/types';
import { libraryOf } from '../rules';

export const UNKNOWN_MEMBER: readonly Property[] = [{ type: UNKNOWN }];
const MAP_ITERATOR = /\b(Iter|IterMut|IntoIter|Drain)$/;

/** The branches of an `if` have one type, so the first that is known stands for all. */
export function single(types: Types, type: Type): Type {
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

export function isOurs(type: Type): type is Structure & { expr: ClassExpr } {
  return type.kind === 'structure' && type.expr.kind === 'class' && !isLibraryTable(type.file);
}

/** The name by which an `impl` would call a library's type. */
export function nameOf(type: Type): string | undefined {
  if (type.kind === 'tuple') return 'tuple';
  if (type.kind === 'library') return type.name && splitKey(type.name)[1];
  if (type.kind !== 'structure' || !isLibraryTable(type.file)) return undefined;
  return type.file.facts.slots.find(({ declares }) => declares && type.file.expr(declares[0]!) === type.expr)?.name;
}

/** A member of one of the table's types, which is given one argument. */
export function fromTable(types: Types, file: SourceFile, owner: string, argument: Type, name: string): Property[] {
  const type = types.annotations.ofLibrary(libraryOf(file, '', owner), [argument]);
  return propertiesOf(types, type, name).filter(({ slot }) => slot);
}

/** Namesakes in one file share their id. */
export function areOneNode(properties: readonly Property[]): boolean {
  const [first, ...others] = placesOf(properties);
  return others.every(({ file, slot }) => file === first!.file && slot.node === first!.slot.node);
}

/** A struct's literal may name it by an alias, which stands for a type and for nothing that could be called. */
export function resultOfLiteral(types: Types, file: SourceFile, { callee, args }: CallExpr): Type | undefined {
  if (args.length !== 1 || file.expr(args[0]!).kind !== 'object') return undefined;
  const named = types.typeOf(file, callee);
  return named.kind === 'deferred' ? named : undefined;
}
