// Makes a file that does not parse fit the grammar, keeping every line.

/** A letter to the grammar, which knows no qualified name in a record pattern. */
export const DOT_IN_PATTERN = '\u01c3';

const COMMENT_OR_TEXT = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'/g;
const RECORD_PATTERN = /\b(?:case|instanceof)\s+[\w.]+\([\w\s.,<>?[\]()]*/g;
/** Valid Java that the grammar lacks and that no edge needs. */
const UNKNOWN_TO_GRAMMAR =
  /@[\w.]+(?=\s*\.\.\.)|(?<=\bcase\s)final\b|(?<=\s_),\s*[\w.]+\s+_\b|^import\s+module\s+[\w.]+;|\b\w+\.(?=super\()|(?<=[;}]\s{1,200})(?:super|this)(?=\()/gm;
const TYPE_HEADER = /(?<![\w.])(class|interface|enum|record)\s+\w/;
const DEEPEST_TYPE = 8;

function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

function isBalanced(code: string): boolean {
  const open: string[] = [];
  for (const [bracket] of code.matchAll(/[(){}]/g)) {
    if (bracket === '(' || bracket === '{') open.push(bracket);
    else if (open.pop() !== (bracket === ')' ? '(' : '{')) return false;
  }
  return open.length === 0;
}

/** Cuts a run of declarations by their indentation, and empties those whose brackets do not match. */
function withoutUnbalanced(text: string, code: string, depth: number): string {
  const indent = /^[ \t]*(?=[\w@<])/m.exec(code)?.[0] ?? '';
  let start = 0;
  const pieces = code.split(new RegExp(`^(?=${indent}[\\w@<])`, 'm')).map((piece) => {
    const written = text.slice(start, (start += piece.length));
    if (isBalanced(piece)) return written;
    const open = piece.indexOf('{') + 1;
    const header = piece.slice(0, open);
    if (open === 0 || open === piece.length || !isBalanced(`${header}}`)) return blank(written);
    const isType = TYPE_HEADER.test(header) && depth < DEEPEST_TYPE;
    const last = piece.lastIndexOf(`\n${indent}}`);
    // Where no brace closes it, one is added, which moves no line.
    const close = last >= open ? last + 1 + indent.length : piece.length;
    const body = written.slice(open, close);
    const kept = isType ? withoutUnbalanced(body, piece.slice(open, close), depth + 1) : blank(body);
    return `${written.slice(0, open)}${kept}}${blank(written.slice(close + 1))}`;
  });
  return pieces.join('');
}

export function withoutGaps(text: string): string {
  return text
    .replace(UNKNOWN_TO_GRAMMAR, blank)
    .replace(RECORD_PATTERN, (pattern) =>
      pattern.replace(/(?<![\w.])[\w.]+\.[A-Z]\w*\(/g, (name) => name.replaceAll('.', DOT_IN_PATTERN)),
    );
}

/** An unclosed bracket would swallow the members that follow it. */
export function withoutBrokenMembers(text: string): string {
  return withoutUnbalanced(text, text.replace(COMMENT_OR_TEXT, blank), 0);
}
