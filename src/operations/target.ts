// A target as an operation takes it: one node, or an error that helps to name one.
import * as z from 'zod';
import { UserError } from '../model/errors';
import type { GraphNode } from '../model/graph';
import { sortedProblems } from '../queries/doubts';
import { splitLines } from '../queries/line-owners';
import { resolveTarget, type Resolution } from '../queries/resolve-target';
import { counted } from '../queries/results';
import { problemList } from './markdown/gaps';
import { renderReport } from './markdown/report';
import { code } from './markdown/text';
import type { GraphContext } from './operation';
import { sourceReader } from './source';

/** The search for near names takes time that grows with the square of this. */
const LONGEST_TARGET = 1000;
export const targetText = z
  .string()
  .trim()
  .min(1)
  // Not `max`, which every tool's schema would spell out.
  .refine(({ length }) => length <= LONGEST_TARGET, `It is longer than ${LONGEST_TARGET} characters.`);
export const TARGET_FORMS = 'A name, Class.method, file, file:line, /route, "GET /path" or node id';
const SHOWN_CANDIDATES = 20;

/** Its message is Markdown. */
export class TargetError extends UserError {
  constructor(
    message: string,
    readonly resolution: Exclude<Resolution, { status: 'found' }>,
  ) {
    super(message);
  }
}

/** The graph does not know how long a file is, and gives it every line that no declaration has. */
function checkLine({ graph, root }: GraphContext, text: string, node: GraphNode): void {
  const line = Number(/:(\d+)(:\d+)?$/.exec(text)?.[1]);
  const source = root && line && node.type === 'file' ? sourceReader(graph, root)(node.id) : undefined;
  if (source === undefined) return;
  // An editor shows an empty line after the last line break.
  const lines = splitLines(source);
  if (line <= lines.length) return;
  const count = lines.length - Number(lines.at(-1) === '');
  throw new UserError(`${code(node.id)} has ${counted(count, 'line')}, and so no line ${line}.`);
}

export function requireTarget({ graph, root, projectPath }: GraphContext, text: string): GraphNode {
  const asSpelled = resolveTarget(graph, text, root);
  const [, path, place] = /^(.*?)((?:#.*|(?::\d+)*))$/s.exec(text)!;
  // The disk knows where a link leads, and on Windows and macOS which file a name in other letter case means.
  const onDisk = asSpelled.status === 'unknown' && projectPath?.(path!);
  const resolution = onDisk && graph.node(onDisk) ? resolveTarget(graph, onDisk + place) : asSpelled;
  if (resolution.status === 'found') {
    checkLine({ graph, root }, text, resolution.node);
    return resolution.node;
  }
  const isAmbiguous = resolution.status === 'ambiguous';
  const nodes = isAmbiguous ? resolution.candidates : resolution.nearest;
  const lead = isAmbiguous
    ? `${code(text)} could be any of ${nodes.length} nodes. Ask again with one of these ids, or as \`file#name\`.`
    : `Nothing in the graph is called ${code(text)}.${nodes.length > 0 ? ' The nearest names:' : ` Targets: ${TARGET_FORMS}.`}`;
  const lines = nodes.slice(0, SHOWN_CANDIDATES).map(({ id, type }) => `- ${code(id)} (${type})`);
  if (nodes.length > lines.length) lines.push(`- and ${nodes.length - lines.length} more, which a search lists`);
  // The declaration that was asked for may be the very one that a syntax error cost.
  const lists = isAmbiguous ? [] : [problemList(sortedProblems(graph))];
  throw new TargetError(renderReport({ summary: [lead, lines.join('\n')].filter(Boolean), lists }, {}), resolution);
}
