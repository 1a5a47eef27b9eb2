// Which of two overloads a call means, where both may take its arguments.
import type { CallExpr, ParameterExpr } from '../../model/expressions';
import type { SourceFile } from '../source-file';
import { argumentsFor } from './calls';
import { isSubtype } from './nominal';
import { parameterTypeOf, signaturesOf } from './signatures';
import { OTHER, type Signature, STRING, type Type } from './type';
import type { Types } from './types';

/** As `Object` and a type parameter without a bound do. */
function takesAnything(types: Types, type: Type): boolean {
  return isSubtype(types, STRING, type) === true && isSubtype(types, OTHER, type) === true;
}

/** How many arguments are known to have the type that their parameter asks for. */
export function certainArguments(types: Types, signature: Signature, file: SourceFile, call: CallExpr): number {
  return argumentsFor(signature, file, call).filter((id, index) => {
    const wanted = parameterTypeOf(types, signature, index);
    const given = file.expr(id);
    // All that a lambda shows of its type is how many parameters it has.
    if (given.kind === 'function')
      return signaturesOf(types, wanted).some(({ expr }) => expr.parameters.length === given.parameters.length);
    return isSubtype(types, types.typeOf(file, id), wanted) && !takesAnything(types, wanted);
  }).length;
}

function hasRest({ file, expr }: Signature): boolean {
  return expr.parameters.length > 0 && (file.expr(expr.parameters.at(-1)!) as ParameterExpr).rest === true;
}

/** The more certain fits better, then the one without a rest parameter, and then the one with narrower parameters. */
export function fitsBetter(types: Types, one: Signature, other: Signature, file: SourceFile, call: CallExpr): boolean {
  const certain = certainArguments(types, one, file, call);
  const lead = certain - certainArguments(types, other, file, call);
  if (lead !== 0) return lead > 0;
  if (hasRest(one) !== hasRest(other)) return hasRest(other);
  const isWithin = (a: Signature, b: Signature): boolean =>
    call.args.every((_, index) => isSubtype(types, parameterTypeOf(types, a, index), parameterTypeOf(types, b, index)));
  return certain === call.args.length && isWithin(one, other) && !isWithin(other, one);
}
