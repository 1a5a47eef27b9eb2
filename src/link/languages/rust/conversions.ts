// Which of a type's `impl From<…>` a call reaches. Only the argument's type can tell.
import { DERIVES_FROM, OF_TRAIT } from '../../../languages/rust/scope';
import type { CallExpr, ExprOf } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import { type Property, typeOfProperties } from '../../types/members';
import { parameterTypeOf, signaturesOf } from '../../types/signatures';
import type { Type } from '../../types/type';
import type { Types } from '../../types/types';
import { leftOpen } from './members';
import { areOneNode, fromTable, isOurs, nameOf, single, UNKNOWN_MEMBER } from './receivers';

/** In the table, `unit` is also the error of a library's own `Result`. */
function isUnnamedOfLibrary(type: Type): boolean {
  return type.kind === 'primitive' || (type.kind === 'library' && !type.mayBeOurs) || nameOf(type) === 'unit';
}

/** Undefined where it cannot be told. Type arguments are not compared. */
function isSameType(given: Type, wanted: Type): boolean | undefined {
  const [givenName, wantedName] = [nameOf(given), nameOf(wanted)];
  if (isOurs(given) && isOurs(wanted)) return given.expr === wanted.expr;
  if (isOurs(given)) return wantedName ? false : undefined;
  if (isOurs(wanted)) return givenName || isUnnamedOfLibrary(given) ? false : undefined;
  if (!givenName || !wantedName || givenName === 'unit' || givenName.startsWith('$')) return undefined;
  // An array that is written in place is typed as a `Vec`.
  if (givenName !== wantedName) return givenName === 'Vec' && wantedName === 'slice';
  // Most crates have an `Error`.
  const isOfOtherCrate = given.kind === 'library' && wanted.kind === 'library' && given.module !== wanted.module;
  return !isOfOtherCrate;
}

export function conversionOf(
  types: Types,
  file: SourceFile,
  call: CallExpr,
  found: readonly Property[],
): readonly Property[] {
  const { object, name } = file.expr(types.chosen(file, call.callee)) as ExprOf<'member'>;
  const [argument, mayBeDone] = call.args;
  if ((name !== 'from' && name !== 'try_from') || argument === undefined) return found;
  const target = single(types, types.typeOf(file, object));
  if (!isOurs(target)) return found;
  const written = types.additions.members(target, name, target);
  if (written.length === 0 || !written.every(({ slot }) => slot!.traits?.includes(OF_TRAIT))) return found;
  const given = single(types, types.typeOf(file, argument));
  const verdicts = written.map((property) => {
    const [signature] = signaturesOf(types, typeOfProperties(types, [property]));
    return signature && isSameType(given, single(types, parameterTypeOf(types, signature, 0)));
  });
  const isCertain = verdicts.includes(true);
  const left = written.filter((_, index) => verdicts[index] === (isCertain || undefined));
  const isDone = !isCertain && isOurs(given) && given.expr === target.expr;
  if (left.length === 0 || isDone) return fromTable(types, file, '$Any', target, name);
  const mayBeOther =
    types.names.classMember(target.file, target.expr, DERIVES_FROM, false) !== undefined ||
    (mayBeDone !== undefined && !isUnnamedOfLibrary(given));
  return areOneNode(left) && (isCertain || !mayBeOther) ? [leftOpen(left[0]!)] : UNKNOWN_MEMBER;
}
