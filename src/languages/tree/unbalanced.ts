// In a language whose members stand in braces, an unclosed bracket would swallow the members that follow it.

export interface BracedSyntax {
  commentOrText: RegExp;
  /** What stands before the brace of a declaration that holds others. */
  containerHeader: RegExp;
  /** For a declaration whose brackets match, where the parser may still run past its end. */
  isBroken?: (declaration: string) => boolean;
}

const DEEPEST_CONTAINER = 8;
const DECLARATION_START = '[\\w@<[]';

export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

export function isBalanced(code: string): boolean {
  const open: string[] = [];
  for (const [bracket] of code.matchAll(/[(){}]/g)) {
    if (bracket === '(' || bracket === '{') open.push(bracket);
    else if (open.pop() !== (bracket === ')' ? '(' : '{')) return false;
  }
  return open.length === 0;
}

function withoutUnbalanced(syntax: BracedSyntax, text: string, code: string, depth: number): string {
  const indent = new RegExp(`^[ \\t]*(?=${DECLARATION_START})`, 'm').exec(code)?.[0] ?? '';
  let start = 0;
  const pieces = code.split(new RegExp(`^(?=${indent}${DECLARATION_START})`, 'm')).map((piece) => {
    const written = text.slice(start, (start += piece.length));
    if (isBalanced(piece) && !(/\}\s*$/.test(piece) && syntax.isBroken?.(written))) return written;
    const open = piece.indexOf('{') + 1;
    const header = piece.slice(0, open);
    if (open === 0 || open === piece.length || !isBalanced(`${header}}`)) return blank(written);
    const isContainer = syntax.containerHeader.test(header) && depth < DEEPEST_CONTAINER;
    const last = piece.lastIndexOf(`\n${indent}}`);
    // Where no brace closes it, one is added, which moves no line.
    const close = last >= open ? last + 1 + indent.length : piece.length;
    const body = written.slice(open, close);
    const kept = isContainer ? withoutUnbalanced(syntax, body, piece.slice(open, close), depth + 1) : blank(body);
    return `${written.slice(0, open)}${kept}}${blank(written.slice(close + 1))}`;
  });
  return pieces.join('');
}

/** Cuts the declarations by their indentation, and empties those whose brackets do not match. Lines keep their numbers. */
export function withoutBrokenMembers(syntax: BracedSyntax, text: string): string {
  return withoutUnbalanced(syntax, text, text.replace(syntax.commentOrText, blank), 0);
}
