// The value of a call: a function's body is evaluated with its parameters standing for the arguments.
import type { CallExpr } from '../../model/expressions';
import type { SourceFile } from '../source-file';
import { callBuiltInFunction, callBuiltInMethod } from './built-ins';
import { calleesOf } from './callees';
import { firstReturn } from './conditions';
import { each } from './options';
import {
  ABSENT,
  type Frame,
  type FunctionValue,
  isAbsent,
  type Lazy,
  type LibraryCall,
  libraryResult,
  type LibraryValue,
  only,
  type Options,
  UNKNOWN_VALUE,
  type Value,
} from './value';
import type { Values } from './values';

/** The items of a list. Of one that is not known, one unknown item. */
export function itemsOf(values: Values, list: Lazy): Lazy[] {
  const options = values.of(list).filter(({ value }) => !isAbsent(value));
  const lists = options.flatMap(({ value }) => (value.kind === 'array' ? [value.items] : []));
  if (lists.length > 0) return lists.length === 1 ? lists[0]! : [...new Set(lists.flat())];
  return options.length === 0
    ? []
    : [options.map(({ value }) => ({ value: value.kind === 'unknown' ? value : { kind: 'unknown' } }))];
}

export function withSpreadsOpened(
  values: Values,
  file: SourceFile,
  ids: readonly number[],
  frame: Frame | undefined,
): Lazy[] {
  const items: Lazy[] = [];
  for (const id of ids) {
    const expr = file.expr(id);
    if (expr.kind !== 'spread') items.push({ file, id, frame });
    else if (items.length < MOST_ITEMS)
      for (const item of itemsOf(values, { file, id: expr.of, frame })) items.push(item);
    else return values.tracker.past('list items', items);
  }
  return items;
}

/** Lists that are spread into each other double at each step. */
const MOST_ITEMS = 5_000;

export function argumentsOfCall(values: Values, file: SourceFile, call: CallExpr, frame: Frame | undefined): Lazy[] {
  return withSpreadsOpened(values, file, call.args, frame);
}

/** None where nothing could differ between calls, so that all of them share one memoised result. */
export function frameOf(
  { expr, frame, self, args: bound = [] }: FunctionValue,
  given: Lazy[] | undefined,
): Frame | undefined {
  const args = given && [...bound, ...given];
  return frame || self || (args && expr.parameters.length > 0)
    ? { function: expr, args, self, parent: frame }
    : undefined;
}

/** Without `args`, what the function returns for any arguments. */
export function resultOf(values: Values, callee: Value, args?: Lazy[]): Options {
  if (callee.kind !== 'function' || !callee.expr.returns) return isAbsent(callee) ? ABSENT : UNKNOWN_VALUE;
  const { file, expr } = callee;
  return values.tracker.step(UNKNOWN_VALUE, () => firstReturn(values, file, expr.returns!, frameOf(callee, args)));
}

export function libraryCall(
  values: Values,
  callee: LibraryValue,
  file: SourceFile,
  expr: CallExpr,
  frame: Frame | undefined,
): LibraryCall {
  return libraryResult(callee, { file, expr, args: argumentsOfCall(values, file, expr, frame) }) as LibraryCall;
}

/** The functions of libraries that a call may reach directly. */
export function libraryCallsOf(values: Values, file: SourceFile, expr: CallExpr, frame?: Frame): LibraryCall[] {
  return calleesOf(values, file, expr, frame).flatMap(({ value }) =>
    value.kind === 'library' ? libraryCall(values, value, file, expr, frame) : [],
  );
}

/** Two calls of one factory make two things, though the library's constructor stands in one place. */
function returnedBy(file: SourceFile, expr: CallExpr, options: Options): Options {
  return options.map((option) => {
    const { value } = option;
    return value.kind === 'library'
      ? { ...option, value: { ...value, returnedBy: [...(value.returnedBy ?? []), { file, expr }].slice(0, 4) } }
      : option;
  });
}

export function evaluateCall(values: Values, file: SourceFile, expr: CallExpr, frame: Frame | undefined): Options {
  if (expr.form === 'element') return only({ kind: 'element', file, expr, frame });
  const call = (callee: Value): Options => {
    if (callee.kind === 'library') {
      const result = libraryCall(values, callee, file, expr, frame);
      return callBuiltInFunction(values, result) ?? values.libraries.result(result) ?? only(result);
    }
    const args = argumentsOfCall(values, file, expr, frame);
    if (expr.form !== 'new') return returnedBy(file, expr, resultOf(values, callee, args));
    return callee.kind === 'class'
      ? only({ ...callee, kind: 'instance', args: args.length > 0 ? args : undefined })
      : UNKNOWN_VALUE;
  };
  const target = file.expr(expr.callee);
  if (target.kind !== 'member' || expr.form) return each(values.evaluate(file, expr.callee, frame), call);
  const receivers = values.evaluate(file, target.object, frame);
  const builtIn = receivers.map((receiver) =>
    callBuiltInMethod(values, receiver, target.name, () => argumentsOfCall(values, file, expr, frame)),
  );
  if (builtIn.every((result) => !result)) return each(values.evaluate(file, expr.callee, frame), call);
  return each(receivers, (_, option) => builtIn[receivers.indexOf(option)] ?? UNKNOWN_VALUE);
}
