// Gold queries: questions whose answers the user knows, and by which they hold the graph to account.
import * as z from 'zod';
import type { Graph } from '../graph/graph';
import { UserError } from '../model/errors';
import type { GraphNode } from '../model/graph';
import { impact } from './impact';
import { resolveTarget } from './resolve-target';
import { search } from './search';
import { trace } from './trace';

const text = z.string().min(1);

export const goldQuery = z.strictObject({
  query: z
    .enum(['impact', 'trace', 'search'])
    .describe('impact: what depends on the target. trace: its ways to endpoints and tables. search: what matches it.'),
  target: text.describe('A name, Class.method, file, /route, "GET /path" or node id; for search, its words.'),
  includes: z.array(text).optional().describe('Targets that must be in the answer.'),
  excludes: z.array(text).optional().describe('Targets that must exist, and not be in the answer.'),
});
export type GoldQuery = z.infer<typeof goldQuery>;

function nodeCalled(graph: Graph, target: string): GraphNode {
  const resolution = resolveTarget(graph, target);
  if (resolution.status === 'found') return resolution.node;
  throw new UserError(
    resolution.status === 'unknown'
      ? `nothing is called ${target}`
      : `${target} could be any of ${resolution.candidates.length} nodes, such as ${resolution.candidates[0]!.id}`,
  );
}

function answerTo(graph: Graph, { query, target }: GoldQuery): { id: string; file?: string }[] {
  if (query === 'search') return search(graph, target).matches;
  const node = nodeCalled(graph, target);
  return query === 'impact' ? impact(graph, node).affected : trace(graph, node).steps.map(({ to }) => to);
}

/** Why it fails; empty if it passes. A file is in an answer if anything that it declares is. */
export function goldFailures(graph: Graph, gold: GoldQuery): string[] {
  const { query, target, includes = [], excludes = [] } = gold;
  const reasonsOf = (check: () => string[]): string[] => {
    try {
      return check();
    } catch (error) {
      if (error instanceof UserError) return [error.message];
      throw error;
    }
  };
  return reasonsOf(() => {
    const answer = new Set(answerTo(graph, gold).flatMap(({ id, file }) => [id, file]));
    const has = (name: string): boolean => answer.has(nodeCalled(graph, name).id);
    if (includes.length + excludes.length === 0) return answer.size > 0 ? [] : ['the answer is empty'];
    return [
      ...includes.flatMap((name) => reasonsOf(() => (has(name) ? [] : [`the answer lacks ${name}`]))),
      ...excludes.flatMap((name) => reasonsOf(() => (has(name) ? [`the answer holds ${name}`] : []))),
    ];
  }).map((reason) => `${query} ${target}: ${reason}.`);
}
