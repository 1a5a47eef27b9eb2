// Does ahead of time what a first question would have to do. Each yield is a chance to pause, and the graph may change there.
import type { Graph } from '../graph/graph';
import { nodesWhere } from '../graph/structure';
import { dependentsWalker } from './dependency-rules';

/** The large impacts overlap, and all pass through some node with this many edges. */
const MUCH_USED = 20;

export function* warmUpImpact(graph: Graph): Generator<void> {
  for (const { id } of nodesWhere(graph, ({ type }) => type !== 'file')) {
    const start = graph.incoming(id).length >= MUCH_USED && dependentsWalker(graph).places.at(id, 'target');
    const open = start ? [start] : [];
    for (const place of open) {
      if (!place.moves)
        for (const { to } of dependentsWalker(graph).places.movesOf(place)) if (!to.moves) open.push(to);
      yield;
    }
    yield;
  }
}
