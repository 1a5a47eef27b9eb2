// The lines of a declaration that are worth their room: all of a short one, and of a long one its head and the telling lines.
import type { GraphNode } from '../../model/graph';

export interface ExcerptLine {
  line: number;
  text: string;
}

const LONGEST_LINE = 200;
const HEAD_LINES = 8;
/** What a line passes on to the one after it and the one before it. */
const GLOW = { after: 0.6, before: 0.4 };

/** `worth` rates a line by its number and text. */
export function excerptOf(
  node: GraphNode,
  lines: readonly string[],
  characters: number,
  worth: (line: number, text: string) => number,
): ExcerptLine[] {
  const first = node.line ?? 1;
  const span = lines.slice(first - 1, node.type === 'file' ? undefined : (node.endLine ?? first));
  const indent = /^\s*/.exec(span[0] ?? '')![0];
  const all = span.map((full, i) => {
    const text = (full.startsWith(indent) ? full.slice(indent.length) : full).trimEnd();
    return { line: first + i, text: text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text };
  });
  const scores = all.map(({ line, text }) => worth(line, text));
  // The signature follows any decorators.
  const head = all.slice(0, HEAD_LINES).findIndex(({ text }) => /^[^@\s)}]/.test(text));
  if (node.type !== 'file') scores[Math.max(0, head)] = Math.max(0.1, ...new Set(scores)) * 1.01;
  for (let i = 1; i < all.length; i++) scores[i] = Math.max(scores[i]!, scores[i - 1]! * GLOW.after);
  for (let i = all.length - 2; i >= 0; i--) scores[i] = Math.max(scores[i]!, scores[i + 1]! * GLOW.before);
  const chosen: ExcerptLine[] = [];
  let room = characters;
  for (const i of [...all.keys()].sort((a, b) => scores[b]! - scores[a]! || a - b)) {
    if (all[i]!.text === '') continue;
    room -= all[i]!.text.length + String(all[i]!.line).length + 2;
    if (room < 0 && chosen.length > 0) break;
    chosen.push(all[i]!);
  }
  return chosen.sort((a, b) => a.line - b.line);
}
