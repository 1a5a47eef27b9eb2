// Follows lines from one version of a text to another.
import { diffArrays } from 'diff';

/** Past this many changed lines the texts have too little in common to place anything. */
const MOST_EDITS = 1000;

export function linesOf(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}

/** A line that was rewritten keeps its place; one that was deleted has none. */
export function lineMap(from: string, to: string): (line: number) => number | undefined {
  const changes = diffArrays(linesOf(from), linesOf(to), { maxEditLength: MOST_EDITS }) ?? [];
  const places: (number | undefined)[] = [];
  let written = 0;
  for (const [index, { added, removed, count }] of changes.entries()) {
    const next = changes[index + 1];
    const kept = !removed ? count : next?.added ? next.count : 0;
    if (!added) for (let i = 0; i < count; i++) places.push(i < kept ? written + i + 1 : undefined);
    if (!removed) written += count;
  }
  return (line) => places[line - 1];
}
