// `into`, `try_into`, `parse` and `?` call a function of the type that they make.
import { type CallExpr, type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Expectation } from '../walk';
import type { RustLowering } from './lowering';

/** The type of a part of a value, such as what `?` takes out of it. */
export function typeOfPart({ builder }: RustLowering, object: ExprId, name: string): ExprId {
  return builder.shared(`${object}[${name}]`, { kind: 'indexed', object, key: builder.literal(name) });
}

/** What is expected of a result whose value is taken out. */
export function asResult(cx: RustLowering, expected: Expectation): Expectation {
  return expected && (() => cx.tableType('Result', expected()));
}

/** Lets a method call reach the function that makes its result, unless the receiver has that method itself. */
export function noteConversion(cx: RustLowering, call: CallExpr, expected: Expectation): void {
  const { builder } = cx;
  const method = builder.expr(call.callee);
  if (method.kind !== 'member' || call.args.length > 0) return;
  const { object, name } = method;
  if (name === 'into' || name === 'try_into') {
    const made = expected?.() ?? UNKNOWN_EXPR;
    const target = cx.valueOfType(name === 'into' ? made : typeOfPart(cx, made, 'Try'));
    call.callee = cx.firstOf([call.callee, builder.member(target, name.replace('into', 'from'))]);
    call.args = [object];
  } else if (name === 'parse') {
    call.typeArguments ??= expected && [typeOfPart(cx, expected(), 'Try')];
    if (!call.typeArguments) return;
    // Only a text's `parse` is known to call `from_str`.
    const target = builder.add({ ...call, callee: builder.member(object, '$parsed') });
    const own = builder.add({ kind: 'call', callee: builder.member(target, 'from_str'), args: [], line: call.line });
    builder.site('call', own, call.line);
  }
}

/** The second argument tells the rules that the error may have the wanted type already. */
export function noteErrorConversion(cx: RustLowering, result: ExprId, line: number): void {
  if (cx.errorType === undefined) return;
  const { builder } = cx;
  const target = cx.valueOfType(cx.errorType);
  const args = [cx.part(result, 'Err.0'), target];
  builder.site('call', builder.add({ kind: 'call', callee: builder.member(target, 'from'), args, line }), line);
}
