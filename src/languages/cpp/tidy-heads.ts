// The words that begin a declaration are a type and a name. Any further ones are macros, and are dropped.
import type { TokenList } from './token-list';
import { KEYWORDS, looksLikeMacro, PRIMITIVES, SPECIFIERS, TAGS } from './tokens';

interface Part {
  from: number;
  to: number;
  /** How likely it is to be no type. */
  doubt: Doubt;
}

const enum Doubt {
  None,
  Word,
  Macro,
  Attribute,
}

const ATTRIBUTE = /^__|API|EXPORT|EXTERN|INLINE|CALL|DECL|ATTR|UNUSED|DEPRECATED|CONSTEXPR|STATIC|^(IN|OUT|FAR|CONST)$/;
const PLAIN_TEMPLATE_PARAMETER = /^(template |[\w .:]*$|[\w ]* = [\w :]+$|[\w :]+ < [\w :,]+ > \w+$)/;
export const AFTER_PARAMETERS = /^(const|volatile|override|final|noexcept|throw|try|requires|mutable)$/;

function pastName(list: TokenList, start: number): number {
  for (let at = start; ; at++) {
    if (list.text(at) === '::' || list.text(at) === '~') continue;
    if (!list.isWord(at)) return at;
    if (list.text(at) === 'operator') {
      for (at += 2; at < list.tokens.length && !/^[(;}]$/.test(list.text(at));) at++;
      return at;
    }
    at = list.text(at) === 'decltype' ? list.pastCall(at) : list.pastAngles(at + 1);
    if (list.text(at) !== '::') return at;
  }
}

function partAt(list: TokenList, from: number, owner: string | undefined): Part {
  const text = list.text(from);
  const to = pastName(list, from);
  if (to > from + 1 || TAGS.has(list.text(from - 1)) || text === owner) return { from, to, doubt: Doubt.None };
  if (!looksLikeMacro(text)) return { from, to, doubt: Doubt.Word };
  const end = list.pastCall(from);
  const goesOn = list.isWord(end) ? !AFTER_PARAMETERS.test(list.text(end)) : list.text(end) === '*';
  if (end > to && goesOn && list.text(to + 1) !== '*') return { from, to: end, doubt: Doubt.Attribute };
  return { from, to, doubt: ATTRIBUTE.test(text) ? Doubt.Attribute : Doubt.Macro };
}

/** As in `int (WINAPI *name)(…)`, where the name is not among the leading words. */
function hasInnerName(list: TokenList, at: number): boolean {
  if (list.text(at) !== '(' || !/^[([]$/.test(list.text(list.next(at)))) return false;
  if (list.isWord(at + 1) && (list.isWord(at + 2) || list.text(at + 2) === '*')) list.drop(at + 1, at + 2);
  return true;
}

function needsNoType(list: TokenList, { from, to }: Part, owner: string | undefined): boolean {
  if (list.text(to) !== '(') return false;
  const last = list.text(to - 1);
  for (let at = from; at < to - 1; at++) {
    if (list.text(at) === 'operator') return list.isWord(at + 1) && !/^(new|delete)$/.test(list.text(at + 1));
    if (list.text(at) === last && list.pastAngles(at + 1) === to - 2) return true;
  }
  return last === owner || list.text(to - 2) === '~';
}

/** Yields where the words end. `owner` is the name of the class that they stand in. */
export function tidyHead(list: TokenList, start: number, end: number, owner?: string): number {
  const parts: Part[] = [];
  let hasPrimitive = false;
  let at = start;
  while (at < end) {
    const text = list.text(at);
    if (PRIMITIVES.has(text)) {
      if (!hasPrimitive) parts.push({ from: at, to: at + 1, doubt: Doubt.None });
      hasPrimitive = true;
      at++;
    } else if (text === '*' || text === '&' || text === '&&') {
      if (parts.length > 0 && parts.every(({ doubt }) => doubt > Doubt.Word)) parts.at(-1)!.doubt = Doubt.Word;
      // The type stands before the star, and a further word behind it is a macro.
      else if (parts.length === 1 && parts[0]!.to === parts[0]!.from + 1) parts[0]!.doubt = Doubt.None;
      at++;
    } else if (text === '' || SPECIFIERS.has(text) || TAGS.has(text)) at++;
    else if (KEYWORDS.has(text) && text !== 'operator' && text !== 'decltype') break;
    else if (list.isWord(at) || text === '::' || text === '~') {
      parts.push(partAt(list, at, owner));
      at = parts.at(-1)!.to;
    } else break;
  }
  let wanted = hasInnerName(list, at) ? 1 : 2;
  const isTrailing = ([before, last]: Part[]): boolean => last!.doubt > Doubt.Word && before!.doubt === Doubt.Word;
  while (wanted === 2 && parts.length > 2 && isTrailing(parts.slice(-2)) && parts[0]!.doubt < Doubt.Attribute) {
    const { from } = parts.pop()!;
    at = Math.max(at, list.pastCall(from));
    list.drop(from, at);
  }
  const name = wanted === 2 ? parts.pop() : undefined;
  wanted = name && needsNoType(list, name, owner) ? 0 : 1;
  parts.sort((a, b) => b.doubt - a.doubt);
  parts.forEach(({ from, to, doubt }, index) => {
    if (doubt !== Doubt.None && index < parts.length - wanted) list.drop(from, to);
    // A macro that makes a type: `TAILQ_ENTRY(job) link`.
    else if (doubt !== Doubt.None) list.drop(from + 1, to);
  });
  return at;
}

export function tidyParameters(list: TokenList, opener: number): void {
  for (const [from, to] of list.items(opener)) {
    tidyHead(list, from, to);
    for (let at = from; at < to; at = list.next(at)) {
      // The grammar cannot read `Job * = nullptr`.
      if (list.text(at) === '=' && /^[*&]$/.test(list.text(at - 1))) list.tokens[at]!.prefix += ' _ ';
      if (list.text(at - 2) === '...' && looksLikeMacro(list.text(at))) list.drop(at, at + 1);
    }
  }
}

/** Yields the end of the angle brackets after `template`. Of conditions and defaults, only a plain type is kept. */
export function tidyTemplateParameters(list: TokenList, opener: number): number {
  const end = list.pastAngles(opener);
  let from = opener + 1;
  for (let at = from; at < end; at = list.text(at) === '<' ? Math.max(at + 1, list.pastAngles(at)) : list.next(at)) {
    if (list.text(at) !== ',' && list.next(at) < end && list.pastAngles(at) < end) continue;
    const to = list.text(at) === ',' ? at : end - 1;
    const words = list.tokens.slice(from, to).map(({ text }) => text);
    if (!PLAIN_TEMPLATE_PARAMETER.test(words.join(' '))) {
      const name = /^(?:typename|class) (\w+) =/.exec(words.join(' '))?.[1];
      list.drop(from, to);
      list.tokens[from]!.prefix += name ? `class ${name}` : 'int';
      if (to === end - 1) list.tokens[to]!.text = '>';
    }
    from = to + 1;
  }
  return end;
}
