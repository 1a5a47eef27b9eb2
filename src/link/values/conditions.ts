// Tests and branches: decided where the values are known, and else taken both ways.
import { NONE } from '../../model/collections';
import type { ExprId, ExprOf, Guarded } from '../../model/expressions';
import type { SourceFile } from '../source-file';
import { addUnder, distinct, each, under } from './options';
import {
  ABSENT,
  FALSE,
  type Frame,
  type Guard,
  isAbsent,
  literalValue,
  only,
  type Option,
  type Options,
  stringOf,
  TRUE,
  UNKNOWN_VALUE,
  type Value,
} from './value';
import type { Values } from './values';

const DEEPEST_TEST = 7;

function truthOf(value: Value): boolean | undefined {
  const { kind } = value;
  if (kind === 'constant') return Boolean(value.value);
  if (kind !== 'text') return kind === 'unknown' || kind === 'library' ? undefined : true;
  for (const part of value.parts) if (typeof part === 'string') return true;
  return value.parts.length === 0 ? false : undefined;
}

export function verdict(outcome: boolean | undefined): Options {
  return outcome === undefined ? UNKNOWN_VALUE : literalValue(outcome);
}

export function negation(value: Value): Options {
  const truth = truthOf(value);
  return verdict(truth === undefined ? undefined : !truth);
}

function isKnown(value: Value): boolean {
  return value.kind === 'constant' || stringOf(value) !== undefined;
}

/** What tells a constant of an enum from the others. */
function constantOf(value: Value): object | undefined {
  const last = value.kind === 'instance' && value.expr.isEnum ? value.args?.at(-1) : undefined;
  return last && 'id' in last ? last.file.expr(last.id) : undefined;
}

export function equality(a: Value, b: Value): Options {
  if (a.kind === 'unknown' || b.kind === 'unknown') return UNKNOWN_VALUE;
  if (constantOf(a) && constantOf(b)) return verdict(constantOf(a) === constantOf(b));
  if (isKnown(a) && isKnown(b))
    return verdict(a.kind === 'constant' && b.kind === 'constant' ? a.value === b.value : stringOf(a) === stringOf(b));
  const [known, other] = isKnown(a) ? [a, b] : [b, a];
  if (!isKnown(known) || other.kind === 'library') return UNKNOWN_VALUE;
  if (other.kind !== 'text') return verdict(false);
  const text = stringOf(known);
  const isRuledOut = text === undefined || other.parts.some((part) => typeof part === 'string' && !text.includes(part));
  return verdict(isRuledOut ? false : undefined);
}

export function kindName(value: Value): Options {
  if (value.kind === 'unknown' || value.kind === 'library' || isAbsent(value)) return UNKNOWN_VALUE;
  if (value.kind === 'constant') return literalValue(typeof value.value);
  return literalValue(
    value.kind === 'text' ? 'string' : value.kind === 'function' || value.kind === 'class' ? 'function' : 'object',
  );
}

/** `!id` and `const isNew = !id` are the test `id`. */
function guardOf(file: SourceFile, id: ExprId, frame: Frame | undefined, outcome: boolean): readonly Guard[] {
  let test = file.expr(id);
  for (let steps = 0; steps < 8; steps++) {
    if (test.kind === 'not') {
      test = file.expr(test.of);
      outcome = !outcome;
    } else if (test.kind === 'local' && test.value !== undefined) test = file.expr(test.value);
    else break;
  }
  return test.kind === 'unknown' || test.kind === 'primitive' ? NONE : [{ test, frame, outcome }];
}

/** Whether a test is a plain one of arguments and constants. Any other depends on what happens at run time. */
function isPlainTest(file: SourceFile, id: ExprId, depth: number): boolean {
  if (depth > DEEPEST_TEST) return false;
  const expr = file.expr(id);
  switch (expr.kind) {
    case 'not':
    case 'kindOf':
      return isPlainTest(file, expr.of, depth + 1);
    case 'equals':
    case 'logical':
      return isPlainTest(file, expr.left, depth + 1) && isPlainTest(file, expr.right, depth + 1);
    case 'member':
      return isPlainTest(file, expr.object, depth + 1);
    case 'local':
      return expr.value === undefined ? !expr.states : isPlainTest(file, expr.value, depth + 1);
    case 'call':
      if (expr.args.length === 0 || expr.args.length > 2) return false;
      for (const argument of expr.args) if (!isPlainTest(file, argument, depth + 1)) return false;
      return isPlainTest(file, expr.callee, depth + 1);
    case 'this':
      return !file.isScript;
    case 'await':
    case 'index':
    case 'item':
    case 'super':
      return false;
    default:
      return true;
  }
}

/** The values of `side` for each outcome that a test can have. A side is evaluated only if it can apply. */
export function branch(
  values: Values,
  file: SourceFile,
  test: ExprId,
  frame: Frame | undefined,
  side: (outcome: boolean) => Options,
): Options {
  const tested = isPlainTest(file, test, 0) ? values.evaluate(file, test, frame) : UNKNOWN_VALUE;
  const all: Option[] = [];
  let then: Options | undefined;
  let otherwise: Options | undefined;
  let either: Options | undefined;
  for (const { value, when } of tested) {
    const truth = truthOf(value);
    if (truth !== false) then ??= side(true);
    if (truth !== true) otherwise ??= side(false);
    if (truth === undefined && !either) {
      const both = addUnder([], guardOf(file, test, frame, true), then!);
      either = distinct(addUnder(both, guardOf(file, test, frame, false), otherwise!));
    }
    const options = truth === undefined ? either! : truth ? then! : otherwise!;
    if (tested.length === 1) return under(when, options);
    addUnder(all, when, options);
  }
  return distinct(all);
}

export function logical(values: Values, file: SourceFile, expr: ExprOf<'logical'>, frame: Frame | undefined): Options {
  const isAnd = expr.operator === '&&';
  let right: Options | undefined;
  return each(values.evaluate(file, expr.left, frame), (value, { place }) => {
    const truth =
      expr.operator === '??' && (value.kind === 'constant' || value.kind === 'text')
        ? !isAbsent(value)
        : truthOf(value);
    if (truth !== undefined && truth !== isAnd) return only(value, place);
    right ??= values.evaluate(file, expr.right, frame);
    if (truth !== undefined) return right;
    const both = addUnder([], guardOf(file, expr.left, frame, true), isAnd ? right : only(value, place));
    return addUnder(both, guardOf(file, expr.left, frame, false), isAnd ? FALSE : right);
  });
}

/** True where all the tests hold, and false where one does not. */
export function allHold(
  values: Values,
  file: SourceFile,
  tests: readonly ExprId[] | undefined,
  frame: Frame | undefined,
  first = 0,
): Options {
  if (!tests || first === tests.length) return TRUE;
  return branch(values, file, tests[first]!, frame, (outcome) =>
    outcome ? allHold(values, file, tests, frame, first + 1) : FALSE,
  );
}

export function canBe(outcome: boolean, options: Options): Options {
  return options.filter(({ value }) => truthOf(value) === outcome);
}

/** The first of a function's returns that applies. Running off the end counts only if nothing else does. */
export function firstReturn(
  values: Values,
  file: SourceFile,
  returns: readonly Guarded[],
  frame: Frame | undefined,
): Options {
  const results: Option[] = [];
  let reached: Options = TRUE;
  for (const { expr, when } of returns) {
    const outcomes = allHold(values, file, when, frame);
    const taken = when ? continued(reached, canBe(true, outcomes)) : reached;
    if (taken.length > 0) addUnder(results, undefined, continued(taken, values.evaluate(file, expr, frame)));
    reached = when ? continued(reached, canBe(false, outcomes)) : NONE;
    if (reached.length === 0) break;
  }
  return results.length > 0 ? distinct(results) : ABSENT;
}

function continued(ways: Options, options: Options): Options {
  return ways === TRUE ? options : each(ways, () => options);
}
