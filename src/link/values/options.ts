// Sets of alternative values. Alternatives that need one test to go both ways are never combined.
import { type Guard, type Option, type Options, type TextPart, UNKNOWN_VALUE, type Value } from './value';

export const MOST_OPTIONS = 48;
const MOST_GUARDS = 6;
const MOST_UNKNOWNS = 3;
/** Guards pair a URL with its method, so only what can hold those needs them. */
const KEEPS_GUARDS = new Set<Value['kind']>(['text', 'constant', 'object', 'array']);

function isSameTest(a: Guard, b: Guard): boolean {
  return a.test === b.test && a.frame === b.frame;
}

/** Undefined where they contradict each other. */
export function bothGuards(a: readonly Guard[] = [], b: readonly Guard[] = []): readonly Guard[] | undefined {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  const merged = [...a];
  for (const guard of b) {
    const twin = a.find((other) => isSameTest(guard, other));
    if (twin && twin.outcome !== guard.outcome) return undefined;
    if (!twin && merged.length < MOST_GUARDS) merged.push(guard);
  }
  return merged;
}

function isSamePart(a: TextPart, b: TextPart | undefined): boolean {
  return typeof a === 'string' || typeof b !== 'object'
    ? a === b
    : a.origin === b.origin && a.home === b.home && a.name === b.name && a.mayBeAbsent === b.mayBeAbsent;
}

function isSameValue(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (a.kind === 'text' && b.kind === 'text')
    return a.parts.length === b.parts.length && a.parts.every((part, i) => isSamePart(part, b.parts[i]));
  if (a.kind === 'constant' && b.kind === 'constant') return a.value === b.value;
  if (a.kind === 'unknown' || b.kind === 'unknown')
    return a.kind === 'unknown' && b.kind === 'unknown' && isSamePart(a, b);
  if (a.kind === 'library' && b.kind === 'library')
    return (
      a.path === b.path &&
      a.module === b.module &&
      a.from === b.from &&
      a.call?.expr === b.call?.expr &&
      a.returnedBy === b.returnedBy
    );
  return (
    a.kind === b.kind &&
    'expr' in a &&
    'expr' in b &&
    a.expr === b.expr &&
    a.frame === b.frame &&
    !('self' in a || 'self' in b || 'args' in a || 'args' in b)
  );
}

/** Equal values become one, under the guards that they share. */
export function distinct(options: Options): Options {
  if (options.length < 2) return options;
  const kept: Option[] = [];
  let unknowns = 0;
  for (const option of options) {
    if (option.value.kind === 'unknown' && unknowns >= MOST_UNKNOWNS) continue;
    const at = kept.findIndex(
      ({ value, place }) => isSameValue(value, option.value) && place?.slot === option.place?.slot,
    );
    const twin = kept[at];
    if (!twin && option.value.kind === 'unknown') unknowns++;
    if (twin)
      kept[at] = {
        ...twin,
        when: twin.when?.filter((guard) =>
          option.when?.some((other) => isSameTest(guard, other) && guard.outcome === other.outcome),
        ),
      };
    else if (kept.length < MOST_OPTIONS) kept.push(option);
    else return [...kept, ...UNKNOWN_VALUE];
  }
  return kept;
}

export function under(when: readonly Guard[] | undefined, options: Options): Options {
  if (!when?.length) return options;
  const kept: Option[] = [];
  for (const option of options) {
    const merged = bothGuards(when, option.when);
    if (!KEEPS_GUARDS.has(option.value.kind)) kept.push(option);
    else if (merged) kept.push({ value: option.value, when: merged, place: option.place });
  }
  return kept;
}

/** Goes on from each alternative. */
export function each(options: Options, next: (value: Value, option: Option) => Options): Options {
  const [first] = options;
  if (first && options.length === 1) return under(first.when, next(first.value, first));
  return distinct(options.flatMap((option) => under(option.when, next(option.value, option))));
}
