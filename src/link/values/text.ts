// Strings with unknown parts: joining them, and the methods that URL builders use.
import { verdict } from './conditions';
import { each, MOST_OPTIONS } from './options';
import {
  literalValue,
  only,
  type Options,
  partsOf,
  stringOf,
  type TextPart,
  textValue,
  type Unknown,
  UNKNOWN_VALUE,
  unknownValue,
  type Value,
} from './value';

const LONGEST_TEXT = 600;
const MOST_TEXT_PARTS = 40;
/** Unknown parts are written as characters of this private range while a string method runs. */
const FIRST_PLACEHOLDER = 0xe000;
const PLACEHOLDER = /([\ue000-\ue0ff])/;

/** What follows a URL's `?` names no endpoint, so it is not worked out. */
function hasQuery(parts: readonly TextPart[]): boolean {
  for (const part of parts) if (typeof part === 'string' && part.includes('?') && /\?($|\w+=)/.test(part)) return true;
  return false;
}

function joinedText(left: readonly TextPart[], right: readonly TextPart[]): Options {
  let size = 0;
  for (const part of left) size += typeof part === 'string' ? part.length : 1;
  for (const part of right) size += typeof part === 'string' ? part.length : 1;
  const isTooLong = size > LONGEST_TEXT || left.length + right.length > MOST_TEXT_PARTS;
  return isTooLong ? UNKNOWN_VALUE : only(textValue(left, right));
}

export function concatenate(pieces: readonly (() => Options)[]): Options {
  let texts = literalValue('');
  for (const piece of pieces) {
    let next: Options | undefined;
    const count = texts.length;
    texts = each(texts, (left) => {
      const start = partsOf(left);
      if (hasQuery(start)) return only(typeof start.at(-1) === 'string' ? textValue(start, [unknownValue()]) : left);
      next ??= piece();
      return each(count * next.length > MOST_OPTIONS ? UNKNOWN_VALUE : next, (right) =>
        joinedText(start, partsOf(right)),
      );
    });
  }
  return texts;
}

/** Nested or numerous repetitions and choices could take a project's pattern exponential time. */
function safePattern(value: Value | undefined): RegExp | string | undefined {
  if (value?.kind !== 'pattern') return value && stringOf(value);
  const count = (signs: RegExp): number => value.source.match(signs)?.length ?? 0;
  const repetitions = count(/[*+{]/g) - count(/\\\{/g);
  const choices = count(/(?<![\\(*+])\?|\|/g);
  if (/\)[*+{]/.test(value.source) || value.source.length > 80 || repetitions > 2 || choices > 12 - 4 * repetitions)
    return undefined;
  try {
    return new RegExp(value.source, value.flags);
  } catch {
    return undefined;
  }
}

class Encoding {
  private readonly unknowns: Unknown[] = [];

  encode(parts: readonly TextPart[]): string {
    return parts
      .map((part) =>
        typeof part === 'string' ? part : String.fromCharCode(FIRST_PLACEHOLDER + this.unknowns.push(part) - 1),
      )
      .join('');
  }

  decode(text: string): Options {
    if (text.length > LONGEST_TEXT) return UNKNOWN_VALUE;
    const parts = text
      .split(PLACEHOLDER)
      .map((part, i) => (i % 2 === 0 ? part : (this.unknowns[part.charCodeAt(0) - FIRST_PLACEHOLDER] ?? part)));
    return only(textValue(parts));
  }
}

function startsWith(text: string, start: string): boolean | undefined {
  const [known = '', unknown] = text.split(PLACEHOLDER);
  return known.startsWith(start) || (unknown !== undefined && start.startsWith(known) ? undefined : false);
}

/** Undefined for a method that strings do not have or that is not followed. */
export function callOnText(parts: readonly TextPart[], method: string, args: readonly Value[]): Options | undefined {
  const encoding = new Encoding();
  const text = encoding.encode(parts);
  const isWhole = !PLACEHOLDER.test(text);
  const [first, second] = args;
  const needle = first && stringOf(first);
  const reversed = (forward: string): string => [...forward].reverse().join('');
  switch (method) {
    case 'toString':
    case 'normalize':
      return encoding.decode(text);
    case 'trim':
    case 'toLowerCase':
    case 'toUpperCase':
      return encoding.decode(text[method]());
    case 'concat':
      return encoding.decode(text + args.map((argument) => encoding.encode(partsOf(argument))).join(''));
    case 'startsWith':
      return verdict(needle === undefined ? undefined : startsWith(text, needle));
    case 'endsWith':
      return verdict(needle === undefined ? undefined : startsWith(reversed(text), reversed(needle)));
    case 'includes':
      return verdict(needle === undefined ? undefined : text.includes(needle) || (isWhole ? false : undefined));
    case 'slice':
    case 'substring': {
      const bounds = args.map((argument) => (argument.kind === 'constant' ? Number(argument.value) : NaN));
      // An unknown part has no known length, so a cut into one leaves it whole.
      const cut = text[method](bounds[0] ?? 0, bounds[1]);
      const keepsUnknowns = cut.split(PLACEHOLDER).length === text.split(PLACEHOLDER).length;
      return bounds.some(Number.isNaN) ? UNKNOWN_VALUE : encoding.decode(keepsUnknowns ? cut : text);
    }
    case 'split':
      return needle
        ? only({ kind: 'array', items: text.split(needle).map((piece) => encoding.decode(piece)) })
        : UNKNOWN_VALUE;
    case 'replace':
    case 'replaceAll': {
      const pattern = safePattern(first);
      // Where it is not known what is replaced, placeholders such as `{id}` stay and are read as parameters.
      if (pattern === undefined || !second) return encoding.decode(text);
      const replacement = encoding.encode(partsOf(second));
      return encoding.decode(
        typeof pattern === 'string' ? text[method](pattern, replacement) : text.replace(pattern, replacement),
      );
    }
    default:
      return undefined;
  }
}

/** `/^https?:/.test(text)`, where the known start of the text settles it. */
export function testPattern(pattern: Value, subject: Value): Options {
  const regex = safePattern(pattern);
  const [start] = subject.kind === 'text' ? subject.parts : [];
  if (!(regex instanceof RegExp) || typeof start !== 'string') return UNKNOWN_VALUE;
  const isSettled = stringOf(subject) !== undefined || (regex.source.startsWith('^') && !regex.source.endsWith('$'));
  return verdict(isSettled ? regex.test(start) : undefined);
}
