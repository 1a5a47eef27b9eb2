// Tokens with their brackets paired, and the edits that tidying makes.
import type { Token } from './tokens';

const LONGEST_TEMPLATE_ARGUMENTS = 1000;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

function opensNamespace(tokens: Token[], brace: number): boolean {
  let at = brace - 1;
  if (tokens[at]?.kind === 'string') return true;
  while (at >= 0 && tokens[at]!.text !== 'namespace' && (tokens[at]!.kind === 'word' || tokens[at]!.text === '::'))
    at--;
  return tokens[at]?.text === 'namespace';
}

/** Closes what is left open, and drops what closes nothing. With `atMargins`, a word at the margin begins a declaration. */
function balanced(given: Token[], atMargins: boolean): { tokens: Token[]; errorLine?: number } {
  const tokens: Token[] = [];
  const open: { opener: Token; isNamespace: boolean }[] = [];
  let errorLine: number | undefined;
  const closeWhile = (isOpen: (top: (typeof open)[number]) => boolean): void => {
    while (open.length > 0 && isOpen(open.at(-1)!)) {
      const { opener } = open.pop()!;
      errorLine ??= opener.line;
      tokens.push({ ...opener, text: CLOSERS[opener.text]!, line: tokens.at(-1)!.line, after: 'space' });
    }
  };
  given.forEach((token, at) => {
    const { text, kind } = token;
    if (atMargins && kind === 'word' && token.after === 'margin' && given[at + 1]?.text !== ':') {
      const { length } = tokens;
      closeWhile(({ isNamespace }) => !isNamespace);
      if (tokens.length > length) tokens.push({ ...tokens.at(-1)!, text: ';' });
    }
    if (kind === 'sign' && ')]}'.includes(text)) {
      if (text === '}') closeWhile(({ opener }) => opener.text !== '{');
      if (CLOSERS[open.at(-1)?.opener.text ?? ''] !== text) return void (errorLine ??= token.line);
      open.pop();
    } else if (kind === 'sign' && '([{'.includes(text))
      open.push({ opener: token, isNamespace: text === '{' && opensNamespace(given, at) });
    tokens.push(token);
  });
  closeWhile(() => true);
  return { tokens, errorLine };
}

export class TokenList {
  readonly tokens: Token[];
  /** Where a bracket has no partner. */
  readonly errorLine: number | undefined;
  /** For each token the one that follows it, or follows the brackets that it opens. */
  private readonly ends: Int32Array;

  constructor(given: Token[]) {
    const plain = balanced(given, false);
    const { tokens, errorLine } = plain.errorLine === undefined ? plain : balanced(given, true);
    this.tokens = tokens;
    this.errorLine = errorLine;
    this.ends = new Int32Array(tokens.length);
    const open: number[] = [];
    tokens.forEach(({ text, kind }, at) => {
      this.ends[at] = at + 1;
      if (kind === 'sign' && '([{'.includes(text)) open.push(at);
      else if (kind === 'sign' && ')]}'.includes(text)) this.ends[open.pop()!] = at + 1;
    });
  }

  text(at: number): string {
    return this.tokens[at]?.text ?? '';
  }

  isWord(at: number): boolean {
    return this.tokens[at]?.kind === 'word';
  }

  /** Steps over a token, or over the brackets that it opens. */
  next(at: number): number {
    return this.ends[at] ?? at + 1;
  }

  /** Steps over a word and its arguments, if it has any. */
  pastCall(at: number): number {
    return this.text(at + 1) === '(' ? this.next(at + 1) : at + 1;
  }

  /** Steps over template arguments, or stays where there are none. */
  pastAngles(start: number): number {
    if (this.text(start) !== '<') return start;
    const limit = Math.min(this.tokens.length, start + LONGEST_TEMPLATE_ARGUMENTS);
    for (let at = start, depth = 0; at < limit && !/^[;{})\]]$/.test(this.text(at)); at = this.next(at)) {
      const text = this.text(at);
      depth += text === '<' ? 1 : text === '>' ? -1 : text === '>>' ? -2 : 0;
      if (depth <= 0) return at + 1;
    }
    return start;
  }

  /** The stretches between the commas of the brackets at `opener`. */
  items(opener: number): [from: number, to: number][] {
    const items: [number, number][] = [];
    const end = this.next(opener) - 1;
    let from = opener + 1;
    for (let at = from; at < end; at = Math.max(this.next(at), this.pastAngles(at))) {
      if (this.text(at) !== ',') continue;
      items.push([from, at]);
      from = at + 1;
    }
    return end > opener + 1 ? [...items, [from, end]] : items;
  }

  drop(from: number, to: number): void {
    for (let at = from; at < to; at++) this.tokens[at]!.text = '';
  }

  /** Yields `to`. */
  wrap(from: number, to: number, prefix: string, suffix: string): number {
    this.tokens[from]!.prefix += prefix;
    this.tokens[to - 1]!.suffix = suffix + this.tokens[to - 1]!.suffix;
    return to;
  }
}
