// Numbered source lines in a fence that the source cannot close.
import type { ExcerptLine } from '../../queries/context/excerpt';
import { printable } from './text';

/** Each line begins with its number, so none can be taken for the closing fence. A gap in the numbers is left-out code. */
export function fenced(lines: readonly ExcerptLine[]): string {
  return ['```', ...lines.map(({ line, text }) => `${line} ${printable(text.replaceAll('\t', '  '))}`), '```'].join(
    '\n',
  );
}
