// The type of what a macro of the project yields. Its body has no types of its own, so it is walked with those of a call.
import { MACRO } from '../../../languages/rust/scope';
import type { CallExpr, ExprId, FunctionExpr } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import { typeOfProperties } from '../../types/members';
import { returnTypeOf, signaturesOf } from '../../types/signatures';
import { type Type, union, UNKNOWN } from '../../types/type';
import type { Types } from '../../types/types';
import { memberOf } from './members';

type Given = ReadonlyMap<ExprId, Type>;

const NOTHING_GIVEN: Given = new Map();

function ofCall(types: Types, file: SourceFile, call: CallExpr, given: Given): Type | undefined {
  const callee = file.expr(call.callee);
  if (callee.kind === 'import' && callee.name === '$same') return walk(types, file, call.args[0]!, given);
  if (callee.kind !== 'member') return resultOfMacro(types, file, call, given);
  const [signature] = signaturesOf(types, walk(types, file, call.callee, given));
  if (!signature || signature.expr.typeParameters) return undefined;
  return returnTypeOf(types, signature);
}

/** Undefined where the arguments of the macro make no difference. */
function ofExpr(types: Types, file: SourceFile, id: ExprId, given: Given): Type | undefined {
  const expr = file.expr(id);
  const of = (inner: ExprId): Type => walk(types, file, inner, given);
  switch (expr.kind) {
    case 'local':
      return expr.type === undefined && expr.value !== undefined ? of(expr.value) : undefined;
    case 'member':
      return typeOfProperties(types, memberOf(types, file, of(expr.object), expr.name));
    case 'array':
      return { kind: 'tuple', parts: expr.items.map(of) };
    case 'conditional':
      return union([of(expr.then), of(expr.otherwise)]);
    case 'call':
      return ofCall(types, file, expr, given);
    default:
      return given.get(id);
  }
}

function walk(types: Types, file: SourceFile, id: ExprId, given: Given): Type {
  if (given.size === 0) return types.typeOf(file, id);
  return types.tracker.step(UNKNOWN, () => ofExpr(types, file, id, given) ?? types.typeOf(file, id));
}

export function resultOfMacro(types: Types, file: SourceFile, call: CallExpr, given = NOTHING_GIVEN): Type | undefined {
  const callee = file.expr(call.callee);
  if (callee.kind !== 'name' || !callee.name.endsWith(MACRO)) return undefined;
  const macro = types.names.meaningOf(file, call.callee);
  if (macro?.kind !== 'place') return UNKNOWN;
  const [rule, other] = (macro.slot.overloads ?? [])
    .map((id) => macro.file.expr(id) as FunctionExpr)
    .filter(({ parameters }) => parameters.length === call.args.length);
  if (!rule || other) return UNKNOWN;
  const args = rule.parameters.map((id, index) => [id, walk(types, file, call.args[index]!, given)] as const);
  return walk(types, macro.file, rule.returns![0]!.expr, new Map(args));
}
