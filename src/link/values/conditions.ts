// Tests and branches: decided where the values are known, and else taken both ways.
import type { ExprId, ExprOf, Guarded } from '../../model/expressions';
import type { SourceFile } from '../source-file';
import { distinct, each, under } from './options';
import {
  ABSENT,
  type Frame,
  type Guard,
  isAbsent,
  literalValue,
  type Options,
  stringOf,
  UNKNOWN_VALUE,
  type Value,
} from './value';
import type { Values } from './values';

const DEEPEST_TEST = 7;

function truthOf(value: Value): boolean | undefined {
  if (value.kind === 'constant') return Boolean(value.value);
  if (value.kind === 'text')
    return value.parts.some((part) => typeof part === 'string') || (value.parts.length === 0 ? false : undefined);
  return value.kind === 'unknown' || value.kind === 'library' ? undefined : true;
}

export function verdict(outcome: boolean | undefined): Options {
  return outcome === undefined ? UNKNOWN_VALUE : literalValue(outcome);
}

export function negation(value: Value): Options {
  const truth = truthOf(value);
  return verdict(truth === undefined ? undefined : !truth);
}

export function equality(a: Value, b: Value): Options {
  const isKnown = (value: Value): boolean => value.kind === 'constant' || stringOf(value) !== undefined;
  if (isKnown(a) && isKnown(b))
    return verdict(a.kind === 'constant' && b.kind === 'constant' ? a.value === b.value : stringOf(a) === stringOf(b));
  const [known, other] = isKnown(a) ? [a, b] : [b, a];
  if (!isKnown(known) || other.kind === 'unknown' || other.kind === 'library') return UNKNOWN_VALUE;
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
function guardOf(file: SourceFile, id: ExprId, frame: Frame | undefined, outcome: boolean): Guard[] {
  let test = file.expr(id);
  for (let steps = 0; steps < 8; steps++) {
    if (test.kind === 'not') [test, outcome] = [file.expr(test.of), !outcome];
    else if (test.kind === 'local' && test.value !== undefined) test = file.expr(test.value);
  }
  return test.kind === 'unknown' || test.kind === 'primitive' ? [] : [{ test, frame, outcome }];
}

/** Whether a test is a plain one of arguments and constants. Any other depends on what happens at run time. */
function isPlainTest(file: SourceFile, id: ExprId, depth: number): boolean {
  const expr = file.expr(id);
  const are = (...ids: ExprId[]): boolean =>
    depth < DEEPEST_TEST && ids.every((inner) => isPlainTest(file, inner, depth + 1));
  switch (expr.kind) {
    case 'not':
    case 'kindOf':
      return are(expr.of);
    case 'equals':
    case 'logical':
      return are(expr.left, expr.right);
    case 'member':
      return are(expr.object);
    case 'local':
      return expr.value === undefined ? !expr.states : are(expr.value);
    case 'call':
      return expr.args.length > 0 && expr.args.length <= 2 && are(expr.callee, ...expr.args);
    default:
      return !/^(await|index|item|this|super)$/.test(expr.kind);
  }
}

/** The values of `then` where a test is truthy, and of `otherwise` where not. Each is evaluated only if it can apply. */
export function branch(
  values: Values,
  file: SourceFile,
  test: ExprId,
  frame: Frame | undefined,
  then: () => Options,
  otherwise: () => Options,
): Options {
  const outcomes = new Map<boolean, Options>();
  const side = (outcome: boolean): Options => {
    if (!outcomes.has(outcome)) outcomes.set(outcome, outcome ? then() : otherwise());
    return outcomes.get(outcome)!;
  };
  return each(isPlainTest(file, test, 0) ? values.evaluate(file, test, frame) : UNKNOWN_VALUE, (value) => {
    const truth = truthOf(value);
    if (truth !== undefined) return side(truth);
    return distinct([true, false].flatMap((outcome) => under(guardOf(file, test, frame, outcome), side(outcome))));
  });
}

export function logical(values: Values, file: SourceFile, expr: ExprOf<'logical'>, frame: Frame | undefined): Options {
  let right: Options | undefined;
  const goOn = (): Options => (right ??= values.evaluate(file, expr.right, frame));
  return each(values.evaluate(file, expr.left, frame), (value, { place }) => {
    const left: Options = [{ value, place }];
    const truth =
      expr.operator === '??' && (value.kind === 'constant' || value.kind === 'text')
        ? !isAbsent(value)
        : truthOf(value);
    if (truth !== undefined) return truth === (expr.operator === '&&') ? goOn() : left;
    const where = (outcome: boolean, options: Options): Options =>
      under(guardOf(file, expr.left, frame, outcome), options);
    return expr.operator === '&&'
      ? [...where(true, goOn()), ...where(false, literalValue(false))]
      : [...where(true, left), ...where(false, goOn())];
  });
}

/** The values of `then` where all the tests hold. */
export function whereAll(
  values: Values,
  file: SourceFile,
  tests: readonly ExprId[] | undefined,
  frame: Frame | undefined,
  then: () => Options,
  otherwise: () => Options,
): Options {
  const [first, ...rest] = tests ?? [];
  return first === undefined
    ? then()
    : branch(values, file, first, frame, () => whereAll(values, file, rest, frame, then, otherwise), otherwise);
}

/** The first of a function's returns that applies. Running off the end counts only if nothing else does. */
export function firstReturn(
  values: Values,
  file: SourceFile,
  returns: readonly Guarded[],
  frame: Frame | undefined,
): Options {
  const results: Options[] = [];
  let reached: Options = ABSENT;
  for (const { expr, when } of returns) {
    const outcomes = whereAll(
      values,
      file,
      when,
      frame,
      () => literalValue(true),
      () => literalValue(false),
    );
    const where = (outcome: boolean): Options =>
      each(reached, () => outcomes.filter(({ value }) => truthOf(value) === outcome));
    results.push(each(where(true), () => values.evaluate(file, expr, frame)));
    reached = where(false);
    if (reached.length === 0) break;
  }
  const all = distinct(results.flat());
  return all.length > 0 ? all : ABSENT;
}
