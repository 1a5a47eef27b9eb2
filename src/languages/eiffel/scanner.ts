// Cuts Eiffel text into tokens, and drops its comments.

export interface Token {
  /** A `sign` is a keyword or punctuation. A `fault` is text that is no Eiffel. */
  kind: 'name' | 'sign' | 'operator' | 'string' | 'character' | 'integer' | 'real' | 'fault' | 'end';
  /** In lower case for a word, since Eiffel ignores letter case. */
  text: string;
  start: number;
  end: number;
  line: number;
  /** How far it is indented, if it is the first on its line, and else -1. */
  indent: number;
}

/** Without the words that have a meaning in one place only, such as `assign` and `is`. */
const KEYWORDS = new Set(
  `across agent alias all and as attached attribute check class convert create creation current debug deferred
  detachable do else elseif end ensure expanded export external false feature from frozen if implies indexing inherit
  inspect invariant like local loop not note obsolete old once or precursor redefine rename require rescue result retry
  select separate some then true undefine until variant void when xor`.split(/\s+/),
);

const BLANKS = /(?:[^\S\n]|--.*)*/y;
const WORD = /[a-z]\w*/iy;
const VERBATIM_OPENER = /"([^"\s%]*)([[{])[ \t]*\n/y;
const PATTERNS: [Token['kind'], RegExp][] = [
  ['sign', /:=|\?=|->|\.\.|<<|>>|\.(?!\d)|[:;,()[\]{}$?!∀∃¦⟳⟲]/y],
  ['string', /"(?:[^"%\n]+(?=["%])|%[ \t]*\n\s*%|%[^\n])*"/y],
  ['character', /'(?:%\/\w+\/|%.|.)'/uy],
  ['real', /(?:\d[\d_]*\.(?![.a-df-z]|e[a-z_])|\.(?=\d))[\d_]*(?:e[+-]?\d+)?/iy],
  ['integer', /\d\w*/y],
  ['operator', /[@#|&](?:[@#|&<>=+*/\\^~]|-(?!-)|\.+(?=\|))*|[<>/]=|\/[~/]|\\\\|[-+*/\\^<>=~]|[^\0-\x7f\s\ufffd]/uy],
];

function endOf(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

/** It ends at a line that holds only its closer. One that is never closed takes the rest of the text. */
function verbatimAt(text: string, start: number): [Token['kind'], number] | undefined {
  VERBATIM_OPENER.lastIndex = start;
  const opener = VERBATIM_OPENER.exec(text);
  if (!opener) return undefined;
  const closer = `${opener[2] === '[' ? ']' : '}'}${opener[1]}"`;
  for (let at = text.indexOf(closer, start + 1); at >= 0; at = text.indexOf(closer, at + 1)) {
    let before = at - 1;
    while (text[before] === ' ' || text[before] === '\t') before--;
    if (text[before] === '\n') return ['string', at + closer.length];
  }
  return ['fault', text.length];
}

function symbolAt(text: string, start: number): [Token['kind'], number] {
  const verbatim = text[start] === '"' && verbatimAt(text, start);
  if (verbatim) return verbatim;
  for (const [kind, pattern] of PATTERNS) {
    const end = endOf(pattern, text, start);
    if (end > start) return [kind, end];
  }
  return ['fault', endOf(/[^\n]+/y, text, start)];
}

/** The last token is of the kind `end`. */
export function scan(text: string): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  /** Negative once the line has a token. */
  let lineStart = 0;
  for (let start = 0; (start = endOf(BLANKS, text, start)) < text.length;) {
    if (text[start] === '\n') {
      line++;
      lineStart = ++start;
      continue;
    }
    const indent = lineStart < 0 ? -1 : start - lineStart;
    const wordEnd = endOf(WORD, text, start);
    lineStart = -1;
    if (wordEnd > start) {
      const word = text.slice(start, wordEnd).toLowerCase();
      tokens.push({ kind: KEYWORDS.has(word) ? 'sign' : 'name', text: word, start, end: wordEnd, line, indent });
      start = wordEnd;
    } else {
      const [kind, end] = symbolAt(text, start);
      tokens.push({ kind, text: text.slice(start, end), start, end, line, indent });
      for (; start < end; start++) if (text[start] === '\n') line++;
    }
  }
  tokens.push({
    kind: 'end',
    text: '',
    start: text.length,
    end: text.length,
    line: tokens.at(-1)?.line ?? 1,
    indent: 0,
  });
  return tokens;
}
