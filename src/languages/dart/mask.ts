// Hides comments and the text of strings, so that a search of what is left finds only code. Nothing moves.

const IN_CODE = /\/\/.*|\/\*|(\br)?('''|"""|'|")/g;
const IN_HOLE = new RegExp(`${IN_CODE.source}|[{}]`, 'g');
const IN_COMMENT = /\/\*|\*\//g;
const IN_STRING = /\\.|\$(?:\{|[A-Za-z_]\w*)|['"\n]/g;
const IN_RAW_STRING = /['"\n]/g;

export function search(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

/** A text in which stretches are written over, from its start to its end. */
export class Overwritten {
  private readonly pieces: string[] = [];
  private copied = 0;

  constructor(readonly text: string) {}

  put(at: number, replacement: string): void {
    this.pieces.push(this.text.slice(this.copied, at), replacement);
    this.copied = at + replacement.length;
  }

  fill(start: number, end: number, filler = ' '): void {
    this.put(start, filler.repeat(end - start));
  }

  toString(): string {
    return this.pieces.join('') + this.text.slice(this.copied);
  }
}

// Each of these yields where it ends.

function maskComment(out: Overwritten, start: number): number {
  let at = start + 2;
  for (let depth = 1; depth > 0; at += 2) {
    const next = search(IN_COMMENT, out.text, at);
    if (!next) return out.text.length;
    depth += next[0] === '/*' ? 1 : -1;
    at = next.index;
  }
  out.fill(start, at);
  return at;
}

function maskString(out: Overwritten, start: number, quote: string, isRaw: boolean): number {
  const { text } = out;
  for (let at = start, next; (next = search(isRaw ? IN_RAW_STRING : IN_STRING, text, at));) {
    const { 0: token, index } = next;
    at = index + token.length;
    if (token === '\n' && quote.length === 1) return at;
    const isEnd = text.startsWith(quote, index);
    if (!isEnd && !token.startsWith('$')) continue;
    out.fill(start, index, '-');
    if (isEnd) return index + quote.length;
    start = at = token === '${' ? maskCode(out, at, IN_HOLE) : at;
  }
  return text.length;
}

function maskCode(out: Overwritten, at: number, tokens: RegExp): number {
  for (let depth = 0, next; (next = search(tokens, out.text, at));) {
    const { 0: token, 1: raw, 2: quote, index } = next;
    at = index + token.length;
    if (quote) at = maskString(out, at, quote, raw !== undefined);
    else if (token === '/*') at = maskComment(out, index);
    else if (token === '{') depth++;
    else if (token !== '}') out.fill(index, at);
    else if (depth-- === 0) return at;
  }
  return out.text.length;
}

export function mask(text: string): string {
  const out = new Overwritten(text);
  maskCode(out, 0, IN_CODE);
  return out.toString();
}
