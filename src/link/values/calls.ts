// The value of a call: a function's body is evaluated with its parameters standing for the arguments.
import { type CallExpr, type FunctionExpr } from '../../model/expressions';
import type { SourceFile } from '../source-file';
import { callBuiltInFunction, callBuiltInMethod } from './built-ins';
import { calleesOf } from './callees';
import { firstReturn } from './conditions';
import { each, under } from './options';
import {
  ABSENT,
  type Frame,
  type FunctionValue,
  instanceOf,
  isAbsent,
  type Lazy,
  type LibraryCall,
  libraryResult,
  libraryValue,
  type LibraryValue,
  only,
  type Option,
  optionOf,
  type Options,
  UNKNOWN_VALUE,
  unknownValue,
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
    : [options.map(({ value }) => optionOf(value.kind === 'unknown' ? value : unknownValue()))];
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
const MOST_FACTORIES = 4;
const MOST_OPEN_CALLS = 1;

export function argumentsOfCall(values: Values, file: SourceFile, call: CallExpr, frame: Frame | undefined): Lazy[] {
  return withSpreadsOpened(values, file, call.args, frame);
}

/** None where nothing could differ between calls, so that all of them share one memoised result. */
export function frameOf(
  { expr, frame, self, args: bound }: FunctionValue,
  given: Lazy[] | undefined,
  caller?: Frame,
): Frame | undefined {
  const args = given && bound ? [...bound, ...given] : given;
  return frame || self || (args && expr.parameters.length > 0)
    ? { function: expr, args, self, parent: frame, caller }
    : undefined;
}

/** With arguments that are not known, a function that calls itself would use up every step and find nothing. */
function isRecursion(callee: FunctionExpr, caller: Frame | undefined): boolean {
  let calls = 0;
  for (let frame = caller; frame; frame = frame.caller ?? frame.parent) if (frame.function === callee) calls++;
  return calls >= MOST_OPEN_CALLS;
}

/** Without `args`, what the function returns for any arguments. */
export function resultOf(values: Values, callee: Value, args?: Lazy[], caller?: Frame): Options {
  if (callee.kind !== 'function' || !callee.expr.returns) return isAbsent(callee) ? ABSENT : UNKNOWN_VALUE;
  if (isRecursion(callee.expr, caller) || !values.tracker.enter()) return UNKNOWN_VALUE;
  return values.tracker.leave(firstReturn(values, callee.file, callee.expr.returns, frameOf(callee, args, caller)));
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
  const calls: LibraryCall[] = [];
  for (const { value } of calleesOf(values, file, expr, frame))
    if (value.kind === 'library') calls.push(libraryCall(values, value, file, expr, frame));
  return calls;
}

/** Two calls of one factory make two things, though the library's constructor stands in one place. */
function handedOut(file: SourceFile, expr: CallExpr, option: Option): Option {
  if (option.value.kind !== 'library') return option;
  const { module, path, name, from, call, returnedBy = [], typeArguments } = option.value;
  const factories = [...returnedBy, { file, expr }].slice(0, MOST_FACTORIES);
  return optionOf(libraryValue(module, path, name, from, call, factories, typeArguments), option.place, option.when);
}

function resultOfCall(
  values: Values,
  callee: Value,
  file: SourceFile,
  expr: CallExpr,
  frame: Frame | undefined,
): Options {
  if (callee.kind === 'unknown') return UNKNOWN_VALUE;
  if (callee.kind === 'library') {
    const result = libraryCall(values, callee, file, expr, frame);
    return callBuiltInFunction(values, result) ?? values.libraries.result(result) ?? only(result);
  }
  const args = argumentsOfCall(values, file, expr, frame);
  const isNew = expr.form === 'new' || (callee.kind === 'class' && !file.isScript);
  if (!isNew) return resultOf(values, callee, args, frame).map((option) => handedOut(file, expr, option));
  if (callee.kind !== 'class') return UNKNOWN_VALUE;
  // Given nothing, a constructor takes its defaults.
  const isTold = args.length > 0 || (!file.isScript && callee.expr.initializer !== undefined);
  return only(instanceOf(callee, isTold ? args : undefined));
}

export function evaluateCall(values: Values, file: SourceFile, expr: CallExpr, frame: Frame | undefined): Options {
  if (expr.form === 'element') return only({ kind: 'element', file, expr, frame });
  const target = file.expr(expr.callee);
  if (target.kind === 'member' && !expr.form) {
    const receivers = values.evaluate(file, target.object, frame);
    const args = (): Lazy[] => argumentsOfCall(values, file, expr, frame);
    let builtIn: Map<Option, Options> | undefined;
    for (const receiver of receivers) {
      const result = callBuiltInMethod(values, receiver, target.name, args);
      if (result && receivers.length === 1) return under(receiver.when, result);
      if (result) (builtIn ??= new Map()).set(receiver, result);
    }
    if (builtIn) return each(receivers, (_, receiver) => builtIn.get(receiver) ?? UNKNOWN_VALUE);
  }
  return each(values.evaluate(file, expr.callee, frame), (callee) => resultOfCall(values, callee, file, expr, frame));
}
