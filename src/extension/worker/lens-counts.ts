// The counts on lenses. The editor asks for the same ones after every keystroke, so each is worked out once per graph.
import type { Graph } from '../../graph/graph';
import { perRevision } from '../../graph/per-revision';
import { SETS_PER_SWEEP } from '../../graph/sweep';
import type { GraphNode } from '../../model/graph';
import type { Declaration, LensView } from '../../operations/protocol';
import { impactCounts, type ImpactCounts } from '../../queries/impact';
import { lensDeclarations } from './lens-declarations';

/** Once a file's list of lenses has waited so long for counts, no further pass is begun. */
const BUDGET_MS = 50;

const knownCounts = perRevision(() => new Map<string, ImpactCounts>());

/** As many of the unknown ones as share one pass over the graph. False if there is none. */
function countNext(graph: Graph, wanted: readonly { id: string }[]): boolean {
  const known = knownCounts(graph);
  const next = wanted.filter(({ id }) => !known.has(id)).slice(0, SETS_PER_SWEEP);
  const nodes = next.map(({ id }) => graph.node(id)!);
  impactCounts(graph, nodes).forEach((counts, i) => known.set(nodes[i]!.id, counts));
  return next.length > 0;
}

/** The lenses below it will be asked for next, and come with it at little cost. */
export function countsOf(graph: Graph, node: GraphNode): ImpactCounts {
  const known = knownCounts(graph);
  if (!known.has(node.id)) {
    const below = lensDeclarations(graph, node.file ?? '').filter(({ line }) => line > (node.line ?? 0));
    countNext(graph, [node, ...below.sort((a, b) => a.line - b.line)]);
  }
  return known.get(node.id)!;
}

/**
 * Adds the counts that are known or quickly had, from the first line in view on. The editor draws such a lens at once,
 * while any other costs it a pause and a round trip.
 */
export function withCounts(
  graph: Graph,
  declarations: Declaration[],
  { kinds, firstLine }: LensView,
  budget = BUDGET_MS,
): Declaration[] {
  const deadline = performance.now() + budget;
  const wanted = declarations.filter(({ type, line }) => kinds.includes(type) && line >= firstLine);
  wanted.sort((a, b) => a.line - b.line);
  while (performance.now() < deadline && countNext(graph, wanted));
  const known = knownCounts(graph);
  return declarations.map((declaration) => ({ ...declaration, counts: known.get(declaration.id) }));
}
