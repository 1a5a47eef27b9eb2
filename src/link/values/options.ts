// Sets of alternative values. Alternatives that need one test to go both ways are never combined.
import { NONE } from '../../model/collections';
import {
  type Constant,
  type FunctionValue,
  type Guard,
  type LibraryValue,
  type Option,
  optionOf,
  type Options,
  partsOf,
  type TextPart,
  type Unknown,
  UNKNOWN_VALUE,
  type Value,
} from './value';

export const MOST_OPTIONS = 48;
const MOST_GUARDS = 6;
const MOST_UNKNOWNS = 3;

/** Guards pair a URL with its method, so only what can hold those needs them. */
function keepsGuards({ kind }: Value): boolean {
  return kind === 'text' || kind === 'constant' || kind === 'object' || kind === 'array';
}

function twinOf(guard: Guard, among: readonly Guard[]): Guard | undefined {
  for (const other of among) if (other.test === guard.test && other.frame === guard.frame) return other;
  return undefined;
}

/** Undefined where they contradict each other. */
export function bothGuards(a: readonly Guard[] = NONE, b: readonly Guard[] = NONE): readonly Guard[] | undefined {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  let merged: Guard[] | undefined;
  for (const guard of b) {
    const twin = twinOf(guard, a);
    if (twin && twin.outcome !== guard.outcome) return undefined;
    if (!twin && (merged ?? a).length < MOST_GUARDS) (merged ??= a.slice()).push(guard);
  }
  return merged ?? a;
}

function sharedGuards(a: readonly Guard[], b: readonly Guard[] | undefined): readonly Guard[] | undefined {
  return b && a.filter((guard) => twinOf(guard, b)?.outcome === guard.outcome);
}

function isSamePart(a: TextPart, b: TextPart | undefined): boolean {
  return typeof a === 'string' || typeof b !== 'object'
    ? a === b
    : a.origin === b.origin && a.home === b.home && a.name === b.name && a.mayBeAbsent === b.mayBeAbsent;
}

export function isSameText(a: readonly TextPart[], b: readonly TextPart[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (!isSamePart(a[i]!, b[i])) return false;
  return true;
}

/** Equal for equal values, and mostly not for others. */
function sketchOf(value: Value): number {
  if (value.kind !== 'text') return value.kind === 'library' ? -value.path.length : value.kind.length;
  let sketch = 0;
  for (const part of value.parts) sketch = (sketch * 31 + (typeof part === 'string' ? part.length : 97)) & 0xfffffff;
  return sketch;
}

function isSameValue(a: Value, b: Value): boolean {
  if (a.kind !== b.kind) return false;
  switch (a.kind) {
    case 'text':
      return isSameText(a.parts, partsOf(b));
    case 'constant':
      return a.value === (b as Constant).value;
    case 'unknown':
      return isSamePart(a, b as Unknown);
    case 'library':
      return isSameLibraryValue(a, b as LibraryValue);
    case 'function':
    case 'class':
    case 'instance':
    case 'object':
    case 'element':
      return isSameWritten(a as FunctionValue, b as FunctionValue);
    default:
      return false;
  }
}

function isSameLibraryValue(a: LibraryValue, b: LibraryValue): boolean {
  return (
    a.from === b.from &&
    a.call?.expr === b.call?.expr &&
    a.returnedBy === b.returnedBy &&
    a.module === b.module &&
    a.path === b.path
  );
}

function isSameWritten(a: FunctionValue, b: FunctionValue): boolean {
  return a.expr === b.expr && a.frame === b.frame && !(a.self ?? b.self ?? a.args ?? b.args);
}

/** Equal values become one, under the guards that they share. */
export function distinct(options: Options): Options {
  if (options.length < 2) return options;
  const kept: Option[] = [];
  const sketches: number[] = [];
  let unknowns = 0;
  for (const option of options) {
    const { value, place } = option;
    const { kind } = value;
    if (kind === 'unknown' && unknowns >= MOST_UNKNOWNS) continue;
    const sketch = sketchOf(value);
    let at = 0;
    for (; at < kept.length; at++) {
      if (sketches[at] !== sketch) continue;
      const other = kept[at]!;
      if (other.place?.slot === place?.slot && (other.value === value || isSameValue(other.value, value))) break;
    }
    if (at < kept.length) {
      const twin = kept[at]!;
      if (twin.when?.length) kept[at] = optionOf(twin.value, twin.place, sharedGuards(twin.when, option.when));
    } else if (kept.length < MOST_OPTIONS) {
      kept.push(option);
      sketches.push(sketch);
      if (kind === 'unknown') unknowns++;
    } else return kept.concat(UNKNOWN_VALUE);
  }
  return kept;
}

/** Adds to `list` those of the options that can hold under the guards. */
export function addUnder(list: Option[], when: readonly Guard[] | undefined, options: Options): Option[] {
  for (const option of options) {
    if (!when?.length || !keepsGuards(option.value)) list.push(option);
    else {
      const merged = bothGuards(when, option.when);
      if (merged) list.push(optionOf(option.value, option.place, merged));
    }
  }
  return list;
}

export function under(when: readonly Guard[] | undefined, options: Options): Options {
  return when?.length ? addUnder([], when, options) : options;
}

/** Goes on from each alternative. */
export function each(options: Options, next: (value: Value, option: Option) => Options): Options {
  if (options.length === 1) {
    const option = options[0]!;
    return under(option.when, next(option.value, option));
  }
  const all: Option[] = [];
  for (const option of options) addUnder(all, option.when, next(option.value, option));
  return distinct(all);
}

export function areAllUnknown(options: Options): boolean {
  for (const { value } of options) if (value.kind !== 'unknown') return false;
  return true;
}
