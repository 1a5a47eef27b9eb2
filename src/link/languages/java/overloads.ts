// Which of the methods of one name is meant.
import type { CallExpr } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import { accepts } from '../../types/calls';
import { isLibraryTable } from '../../types/library';
import { placesOf, propertiesOf, type Property, typeOfProperties } from '../../types/members';
import { fitsBetter } from '../../types/ranking';
import { returnTypeOf, signaturesOf } from '../../types/signatures';
import { type Signature, type Type, UNKNOWN } from '../../types/type';
import type { Types } from '../../types/types';

/** Of overloads that return different types, `Type::name` mostly means the one without parameters. */
export function asValue(types: Types, receiver: Type, name: string): Type {
  const signatures = signaturesOf(types, typeOfProperties(types, propertiesOf(types, receiver, name)));
  const [first] = signatures;
  const isAgreed = signatures.every((other) => returnTypeOf(types, other) === returnTypeOf(types, first!));
  return (isAgreed ? first : signatures.find(({ expr }) => expr.parameters.length === 0)) ?? UNKNOWN;
}

/** Static imports may bring methods of one name from several classes, and the arguments decide. */
export function amongImports(types: Types, file: SourceFile, call: CallExpr): Property[] | undefined {
  const callee = file.expr(call.callee);
  const imported = (callee.kind === 'firstOf' ? callee.options : []).filter((id) => {
    const option = file.expr(id);
    return option.kind === 'member' && file.expr(option.object).kind === 'import';
  });
  if (imported.length < 2 || !imported.includes(types.chosen(file, call.callee))) return undefined;
  const all = imported.flatMap((id) => types.declarationsOf(file, id));
  if (all.length < 2) return undefined;
  const taker = all.find(
    (property) =>
      placesOf([property]).length > 0 &&
      signaturesOf(types, typeOfProperties(types, [property])).some((one) => accepts(types, one, file, call)),
  );
  return [taker ?? { type: UNKNOWN }];
}

/** Whether the arguments leave a choice among overloads that return different types. */
export function hasOpenResult(types: Types, file: SourceFile, call: CallExpr): boolean {
  const callee = types.typeOfCallee(file, call);
  const all = callee.kind === 'intersection' ? signaturesOf(types, callee) : [];
  const returnTheSame = (list: Signature[]): boolean =>
    list.every(({ expr }) => expr.returnType === list[0]!.expr.returnType);
  if (returnTheSame(all) || isLibraryTable(all[0]!.file)) return false;
  // One that returns nothing gives no result to go on with.
  const taken = all.filter((one) => returnTypeOf(types, one).kind !== 'nothing' && accepts(types, one, file, call));
  if (returnTheSame(taken)) return false;
  const best = taken.reduce((one, other) => (fitsBetter(types, other, one, file, call) ? other : one));
  return !returnTheSame(taken.filter((other) => !fitsBetter(types, best, other, file, call)));
}
