// Rewrites the uses of macros in statements and expressions into what the grammar reads.
import { tidyHead } from './tidy-heads';
import type { TokenList } from './token-list';
import { beginsLine, isReserved, KEYWORDS, looksLikeMacro, PRIMITIVES, TAGS } from './tokens';

const BUILT_INTO_GRAMMAR = /^(u?int(\d+|ptr)|s?size|ptrdiff|char\d+)_t$/;
const BEFORE_STATEMENT = /^([;{}:)]|else|do)$/;

function isType(list: TokenList, from: number, to: number): boolean {
  const first = list.text(from);
  if (TAGS.has(first) || first === 'const') return true;
  if (PRIMITIVES.has(first) || BUILT_INTO_GRAMMAR.test(first)) return !/^[({]$/.test(list.text(from + 1));
  return list.isWord(from) && /^[*&]$/.test(list.text(to - 1));
}

/** As `Job (*make)()` does, which would be read as a call. */
function declaresPointer(list: TokenList, at: number): boolean {
  return (
    list.text(at + 1) === '(' &&
    list.text(at + 2) === '*' &&
    list.text(at + 4) === ')' &&
    /^[([]$/.test(list.text(at + 5))
  );
}

/** Whether only a type stands before this token in its statement, as in `const Job &next(first);`. */
function beginsStatement(list: TokenList, end: number): boolean {
  let at = end - 1;
  while (list.text(at) === '::' || (list.isWord(at) && !KEYWORDS.has(list.text(at)))) at--;
  return at < end - 1 && /^[;{}]$/.test(list.text(at)) && list.text(list.pastCall(end + 1)) === ';';
}

/** Forms that begin with a word, and that the grammar misreads. */
function tidyWord(list: TokenList, at: number, isFirst: boolean): void {
  const token = list.tokens[at]!;
  const [before, text, after] = [list.text(at - 1), token.text, list.text(at + 1)];
  if (isFirst && after === '{' && list.text(list.next(at + 1)) === 'catch') token.text = 'try';
  else if (isFirst && !isReserved(text) && declaresPointer(list, at)) token.prefix += 'const ';
  else if (text === 'operator' && !/^(\.|->|::)$/.test(before) && !list.isWord(at + 1)) token.prefix += 'this->';
  else if (after === '(' && /^(unsigned|long|short)$/.test(text) && !list.isWord(at - 1)) token.text = 'int';
  else if (before === '&' && after === '(' && beginsStatement(list, at - 1)) token.suffix += '=';
  else if (before === 'new' && text === 'const') token.text = '';
  else if (before === '(' && PRIMITIVES.has(after) && looksLikeMacro(text)) token.text = '';
  else if (after === '(' && /^(EXPECT|ON)_CALL$/.test(text)) {
    // Google's mocks name an object and then its method.
    const [object, method] = list.items(at + 1);
    if (!object || !method || object[0] === object[1]) return;
    list.wrap(...object, '(', ')');
    list.tokens[object[1]]!.text = '.';
  } else if (after === '(' && /^(foreach|(Q|BOOST)_FOREACH)$/.test(text)) {
    const items = list.items(at + 1);
    if (items.length !== 2 || items[0]![1] - items[0]![0] < 2) return;
    token.text = 'for';
    list.tokens[items[0]![1]]!.text = ':';
  }
}

/** A macro may be given a type, an operator, a block or nothing. */
function tidyArguments(list: TokenList, opener: number): void {
  // `Job (*)()` is a type.
  if (list.text(opener + 1) === '*' && list.text(opener + 2) === ')') return;
  for (const [from, to] of list.items(opener)) {
    if (from === to) list.tokens[to]!.prefix += '0';
    else if (to === from + 1 && (list.tokens[from]!.kind === 'sign' || KEYWORDS.has(list.text(from))))
      list.tokens[from]!.text = '0';
    else if (list.text(to - 1) === ';') list.wrap(from, to, '({', '})');
    else if (isType(list, from, to)) list.wrap(from, to, 'sizeof(', ')');
  }
}

/** `Lock guard(mutex);` would be read as the prototype of a function. */
function markAsArguments(list: TokenList, opener: number): void {
  const [from, to] = list.items(opener)[0] ?? [];
  if (from === undefined || !list.isWord(from) || isReserved(list.text(from)) || list.isWord(from + 1)) return;
  for (let at = from; at < to!; at = list.next(at)) if (list.text(at) === '<') return;
  list.wrap(from, to!, '(', ')');
}

/** A macro that stands for a loop's head or for whole statements has no semicolon. */
function lacksSemicolon(list: TokenList, at: number): boolean {
  const end = list.pastCall(at);
  const isCall = end > at + 1;
  if (list.tokens[end - 1]!.suffix === ',') return false;
  if (!isCall && !looksLikeMacro(list.text(at)) && list.text(at) !== 'forever') return false;
  if (list.text(end) === '{') return isCall || !/^[;,.)]$/.test(list.text(list.next(end)));
  if (list.text(end) === '}') return /^[;}]$/.test(list.text(at - 1));
  if (!list.isWord(end) || /^(and|or|xor)$/.test(list.text(end))) return false;
  return isCall || (beginsLine(list.tokens[end]!) && !/^[;,]$/.test(list.text(end + 1)));
}

/** A macro that lists items of an initializer brings its own commas. */
function separateItems(list: TokenList, opener: number): void {
  for (let at = opener + 1; at < list.next(opener); at = list.next(at)) {
    const end = list.pastCall(at);
    if (looksLikeMacro(list.text(at)) && (list.isWord(end) || list.text(end) === '{') && beginsLine(list.tokens[end]!))
      list.wrap(at, end, '', ',');
  }
}

/** Steps over a class that is declared in a function, by way of `tidyClass`. */
export function tidyCode(
  list: TokenList,
  from: number,
  to: number,
  isC: boolean,
  tidyClass: (at: number) => number | undefined,
): void {
  for (let at = from; at < to; at++) {
    const text = list.text(at);
    // The grammar cannot read `new Job*[count]`.
    if (text === '*' && list.text(at + 1) === '[') list.drop(at, at + 1);
    if (text === '{' && list.text(at - 1) === '=') separateItems(list, at);
    if (!list.isWord(at) || text === '') continue;
    if ((text === 'if' || text === 'while') && list.isWord(at + 1) && !isReserved(list.text(at + 1)))
      list.wrap(at + 1, list.pastCall(at + 1), '(', ')');
    const before = list.text(at - 1);
    if (TAGS.has(text)) {
      const end = tidyClass(at);
      if (end !== undefined) at = end - 1;
      if (end !== undefined) continue;
    }
    const isFirst = BEFORE_STATEMENT.test(before) || list.tokens[at - 1]?.suffix === ';';
    tidyWord(list, at, isFirst);
    if (list.text(at) !== text) continue;
    if (isFirst && !isReserved(text) && lacksSemicolon(list, at)) list.wrap(at, list.pastCall(at), '', ';');
    else if (isFirst && before !== ')' && list.isWord(at + 1) && !KEYWORDS.has(text)) tidyHead(list, at, to);
    if (list.text(at + 1) !== '(' || isReserved(text)) continue;
    const isDeclared = (list.isWord(at - 1) && !KEYWORDS.has(before)) || before === '>';
    const mayBeDeclared = isDeclared || (before === ',' && list.text(at - 2) === ')');
    if (!isDeclared && (before !== '*' || isC) && before !== '<') tidyArguments(list, at + 1);
    if (mayBeDeclared && !isC && before !== 'void') markAsArguments(list, at + 1);
  }
}
