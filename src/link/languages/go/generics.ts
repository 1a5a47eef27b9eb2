// The result of a generic function. Type arguments may be given in part, and one's constraint may reveal another.
import type { CallExpr } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import { Inference } from '../../types/inference';
import { parameterTypeOf } from '../../types/signatures';
import { constraintOf } from '../../types/structure';
import { instantiate, type Signature, type Type, UNKNOWN } from '../../types/type';
import type { Types } from '../../types/types';

/** In `f(g())`, each result of g is an argument. */
function argumentTypes(types: Types, file: SourceFile, { args }: CallExpr): Type[] {
  const all = args.map((id) => types.typeOf(file, id));
  return all.length === 1 && all[0]!.kind === 'tuple' ? all[0]!.parts : all;
}

export function resultOfGeneric(types: Types, file: SourceFile, call: CallExpr, signature: Signature): Type {
  const { annotations } = types;
  const { file: home, expr, bindings } = signature;
  const ids = expr.typeParameters!;
  const parameters = ids.map((id) => annotations.evaluate(home, id) as Type & { kind: 'parameter' });
  const inference = new Inference(
    types,
    parameters.map((parameter) => parameter.expr),
  );
  call.typeArguments?.forEach((id, at) => inference.match(parameters[at] ?? UNKNOWN, annotations.evaluate(file, id)));
  // A constant takes the type of the other arguments.
  argumentTypes(types, file, call).forEach((type, at) => {
    if (type.kind !== 'primitive') inference.match(parameterTypeOf(types, signature, at), type);
  });
  parameters.forEach((parameter, at) =>
    inference.match(constraintOf(types, parameter), inference.results()[at] ?? UNKNOWN),
  );
  const found = inference.results().map((type) => type ?? UNKNOWN);
  return instantiate(types.resultOf(home, expr), annotations.bindAll(home, ids, found, bindings));
}
