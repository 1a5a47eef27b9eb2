// The new graph with the removed nodes put back, so that one walk also finds what still depends on those.
import { Graph } from '../../graph/graph';

export function withRemoved(old: Graph, now: Graph): Graph {
  const removed = [...old.nodes()].filter(({ id }) => !now.node(id));
  if (removed.length === 0) return now;
  const edges = removed.flatMap(({ id }) => old.incoming(id));
  const rest = { unresolved: now.unresolved(), problems: now.problems() };
  return Graph.of([...now.nodes(), ...removed], [...now.edges(), ...edges], rest);
}
