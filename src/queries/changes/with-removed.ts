// The new graph with the removed nodes put back, so that one walk also finds what still depends on those.
import { Graph } from '../../graph/graph';
import { nodesThatMayDiffer } from '../../graph/unshared';
import { emptyPart, type GraphEdge } from '../../model/graph';

/** `lost` are old edges that the change broke, whose ends may both remain. */
export function withRemoved(old: Graph, now: Graph, lost: GraphEdge[]): Graph {
  const removed = nodesThatMayDiffer(old, now).filter(({ id }) => !now.node(id));
  if (removed.length + lost.length === 0) return now;
  const edges = [...removed.flatMap(({ id }) => old.incoming(id)), ...lost.filter(({ to }) => now.node(to))];
  const graph = new Graph();
  graph.replace(new Map([...now.partsByKey(), ['\0removed', { ...emptyPart(), nodes: removed, edges }]]));
  return graph;
}
