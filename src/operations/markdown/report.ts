// An answer as a summary and lists, and how it is cut to a budget. The summary and the totals are never cut.
import * as z from 'zod';

const DEFAULT_BUDGET_TOKENS = 2000;
/** Paths and identifiers take more tokens than prose. */
const CHARACTERS_PER_TOKEN = 3.5;
/** Room for the headings' counts and the closing note. */
const RESERVED_CHARACTERS = 250;

export const paging = z.object({
  budgetTokens: z.int().min(1).optional().describe(`Size of the answer (default ${DEFAULT_BUDGET_TOKENS})`),
  offset: z.int().min(0).optional().describe('Entries to skip in each list'),
});
export type Paging = z.infer<typeof paging>;

export function charactersFor(budgetTokens = DEFAULT_BUDGET_TOKENS): number {
  return budgetTokens * CHARACTERS_PER_TOKEN;
}

export interface List {
  title: string;
  length: number;
  /** Called in order, and only for as many entries as may fit. */
  line(index: number): string;
  /** Lines around the entries. */
  frame?: [string, string];
}

export interface Report {
  /** Paragraphs. */
  summary: string[];
  lists: List[];
}

export function list<Item>(title: string, items: readonly Item[], render: (item: Item) => string): List {
  return { title, length: items.length, line: (index) => `- ${render(items[index]!)}` };
}

function section({ title, length, frame }: List, lines: string[], offset: number): string {
  const range = lines.length === length ? length : `${offset + 1} to ${offset + lines.length} of ${length}`;
  return [`## ${title} (${range})`, '', ...(frame ? [frame[0], ...lines, frame[1]] : lines)].join('\n');
}

/** Takes an entry from each list in turn, so that a long list cannot crowd out a short one. */
export function renderReport(report: Report, { budgetTokens, offset = 0 }: Paging): string {
  const lists = report.lists.filter(({ length }) => length > offset);
  const longest = Math.max(0, ...report.lists.map(({ length }) => length));
  const fixed = [...report.summary, ...lists.map((entries) => section(entries, [], offset))].join('\n\n');
  let room = charactersFor(budgetTokens) - fixed.length - RESERVED_CHARACTERS;
  const shown = lists.map((): string[] => []);
  let end = offset;
  for (; end < longest; end++) {
    const round = lists.map((entries) => (end < entries.length ? entries.line(end) : undefined));
    room -= round.reduce((sum, line) => sum + (line === undefined ? 0 : line.length + 1), 0);
    if (room < 0 && end > offset) break;
    round.forEach((line, i) => line === undefined || shown[i]!.push(line));
  }
  const parts = [...report.summary, ...lists.map((entries, i) => section(entries, shown[i]!, offset))];
  if (end < longest) {
    parts.push(
      `For the rest, ask again with \`offset\` ${end} or a larger \`budgetTokens\` (CLI: \`--offset ${end}\`, \`--budget-tokens\`; \`--json\` is uncut).`,
    );
  } else if (offset > 0 && lists.length === 0) {
    parts.push(`No list has more than ${longest} entries, so offset ${offset} is past the end.`);
  }
  return parts.join('\n\n');
}
