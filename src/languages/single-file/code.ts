// Stretches of JavaScript inside markup: where they end, and their parts, found without parsing them.

export interface Code {
  text: string;
  /** The line of the file on which it starts. */
  line: number;
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

export function partOf({ text, line }: Code, start: number, end?: number): Code {
  return { text: text.slice(start, end), line: line + countLineBreaks(text.slice(0, start)) };
}

/** A bracket, a comment, a string or a pattern. A slash starts a pattern only behind an operator or a keyword. */
const IN_CODE =
  /[()[\]{}`]|\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?|\/(?<=(?:[(,=:[{&|?;]|[^\w$)\]]!|=>|\b(?:if|return))\s{0,40}\/)(?:\\.|\[(?:\\.|[^\]\\\n])*\]?|[^/\\\n])*\/?/g;
const IN_TEMPLATE = /`|\$\{|\\[^]/g;

/** The position behind the bracket or the backtick that closes the one at `start`, or -1. */
export function endOfGroup(text: string, start: number): number {
  const open: string[] = [];
  let at = start;
  do {
    const isInTemplate = open.at(-1) === '`';
    const tokens = isInTemplate ? IN_TEMPLATE : IN_CODE;
    tokens.lastIndex = at;
    const token = tokens.exec(text)?.[0];
    if (token === undefined) return -1;
    at = tokens.lastIndex;
    if (token === '`' ? isInTemplate : ')]}'.includes(token)) open.pop();
    else if (token === '${' || '([{`'.includes(token)) open.push(token);
  } while (open.length > 0);
  return at;
}

/** The text with `_` for all that lies inside brackets and strings, so that a pattern sees only its outermost level. */
export function outlineOf(text: string): string {
  let outline = '';
  for (;;) {
    IN_CODE.lastIndex = outline.length;
    const match = IN_CODE.exec(text);
    if (!match) return outline + text.slice(outline.length);
    const { 0: token, index } = match;
    const end = '([{`'.includes(token) ? endOfGroup(text, index) : index + token.length;
    outline += text.slice(outline.length, index + 1) + '_'.repeat((end < 0 ? text.length : end) - index - 1);
  }
}
