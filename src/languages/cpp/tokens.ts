// The tokens of a file. The grammar knows no macros, so it is given these after they have been tidied.

export interface Token {
  /** Empty once it is dropped. */
  text: string;
  readonly line: number;
  readonly kind: 'word' | 'string' | 'number' | 'sign';
  /** What stands before it: nothing, space, the indent of a line, or a line's very start. */
  readonly after: 'token' | 'space' | 'indent' | 'margin';
  /** Code that is written before and after it. */
  prefix: string;
  suffix: string;
}

const COMMENT = /\/\/(?:[^\n]*\\\n)*[^\n]*|\/\*[^]*?(?:\*\/|$)/y;
const STRING =
  /(?:u8|[uUL])?(?:R"([^(\s]{0,16})\([^]*?(?:\)\1"|$)|"[^"\\\n]*(?:\\[^][^"\\\n]*)*"|'(?:[^'\\\n]|\\.){1,12}')/y;
const WORD = /[A-Za-z_$\x80-\uffff][\w$\x80-\uffff]*/y;
const NUMBER = /\.?\d(?:[eEpP][+-]|'\w|[\w.])*/y;
const SIGN = /::|->\*?|##|\.\.\.|<=>|<<=?|>>=?|&&|\|\||\+\+|--|[-+*/%&|^!=<>]=|[^]/y;

function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  let after: Token['after'] = 'margin';
  for (let at = 0, end: number; at < text.length; at = end) {
    const first = text[at]!;
    let kind: Token['kind'] | undefined;
    if (first <= ' ') end = at + 1;
    else if (first === '\\' && text[at + 1] === '\n') end = at + 2;
    else if (first === '/' && (end = endOf(COMMENT, text, at))) kind = undefined;
    else if ('"\'uULR'.includes(first) && (end = endOf(STRING, text, at))) kind = 'string';
    else if ((end = endOf(WORD, text, at))) kind = 'word';
    else if ((end = endOf(NUMBER, text, at))) kind = 'number';
    else [kind, end] = ['sign', endOf(SIGN, text, at)];
    if (kind) tokens.push({ text: text.slice(at, end), line, kind, after, prefix: '', suffix: '' });
    if (kind) after = 'token';
    else if (first === '\n') after = 'margin';
    else after = after === 'margin' || after === 'indent' ? 'indent' : 'space';
    if (!kind || kind === 'string') for (let i = at; i < end; i++) if (text.charCodeAt(i) === 10) line++;
  }
  return tokens;
}

/** A token that is put in on the line of another. */
export function tokenAt({ line }: Token, text: string): Token {
  return { text, line, kind: /^\w/.test(text) ? 'word' : 'sign', after: 'space', prefix: '', suffix: '' };
}

export function beginsLine({ after }: Token): boolean {
  return after === 'margin' || after === 'indent';
}

/** By convention, since its definition may be in any file. */
export function looksLikeMacro(word: string): boolean {
  return /^(_*[A-Z][A-Z\d_]+|__\w+|_[A-Z]\w*_)$/.test(word);
}

function words(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}

export const PRIMITIVES = words('void char short int long float double signed unsigned bool _Bool auto');
export const TAGS = words('struct class union enum');
export const SPECIFIERS = words(
  `static extern inline const volatile register typedef virtual explicit friend mutable constexpr consteval constinit
  thread_local typename`,
);
/** Those that begin or join statements and expressions. */
export const KEYWORDS = words(
  `if else for while do switch case default return goto break continue sizeof alignof offsetof decltype new delete throw
  try catch using namespace template operator static_assert noexcept requires concept co_await co_return co_yield and or
  not xor typeid _Generic __try __except __finally __leave`,
);
/** C may use these as names. */
export const CPP_ONLY = words(
  `class new delete this template typename namespace using operator private protected public virtual friend explicit
  mutable try catch throw concept requires final override and or not xor compl export import module`,
);

export function isReserved(word: string): boolean {
  return KEYWORDS.has(word) || PRIMITIVES.has(word) || SPECIFIERS.has(word) || TAGS.has(word);
}
