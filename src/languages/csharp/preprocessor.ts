// Blanks out directives. No symbols are known, so every branch of an `#if` is kept where the code allows it, and else the first.
import { isBalanced } from '../tree/unbalanced';
import { COMMENT_OR_TEXT } from './newer-syntax';

const DIRECTIVE = /^\s*#\s*(if|elif|else|endif|region|endregion|pragma|nullable|define|undef|line|warning|error|[:!])/;
const NEVER = /^\s*#\s*(el)?if\s+false\s*(\/\/.*)?$/;

interface Branch {
  /** The index of its first line. */
  start: number;
  isNever: boolean;
}

function codeOf(text: string): string {
  return text.replace(COMMENT_OR_TEXT, (found) => (found.startsWith('/') ? '' : '0')).trim();
}

/** Whether it is a run of whole statements, members, attributes or items of a list. */
function isWhole(lines: readonly string[]): boolean {
  const code = codeOf(lines.join('\n'));
  return /(^|[;},\]])$/.test(code) && isBalanced(code);
}

function followsWhole(lines: readonly string[], index: number): boolean {
  let code = '';
  while (index > 0 && !code) code = codeOf(lines[--index]!);
  return /(^|[;{},\]])$/.test(code);
}

function choose(lines: string[], branches: readonly Branch[], end: number): void {
  const ranges = branches.map(({ start, isNever }, at) => ({ start, isNever, end: branches[at + 1]?.start ?? end }));
  const possible = ranges.filter(({ isNever }) => !isNever);
  const mayKeepAll =
    possible.length < 2 ||
    (followsWhole(lines, branches[0]!.start) && possible.every(({ start, end }) => isWhole(lines.slice(start, end))));
  for (const range of ranges)
    if (range.isNever || (!mayKeepAll && range !== possible[0])) lines.fill('', range.start, range.end);
}

/** Lines keep their numbers. */
export function withoutDirectives(text: string): string {
  if (!/^[ \t]*#/m.test(text)) return text;
  const lines = text.split('\n');
  const open: Branch[][] = [];
  lines.forEach((line, start) => {
    const directive = DIRECTIVE.exec(line)?.[1];
    if (!directive) return;
    lines[start] = '';
    if (directive === 'if') open.push([]);
    if (/^(if|elif|else)$/.test(directive)) open.at(-1)?.push({ start, isNever: NEVER.test(line) });
    else if (directive === 'endif' && open.length > 0) choose(lines, open.pop()!, start);
  });
  return lines.join('\n');
}
