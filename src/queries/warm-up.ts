// Does ahead of time what a first question would have to do. Each yield is a chance to pause, and the graph may change there.
import type { Graph } from '../graph/graph';
import { nodesWhere } from '../graph/structure';
import type { Walker } from '../graph/walker';
import { textIndex, type VersionedSources } from './context/text-index';
import { dependenciesWalker, dependentsWalker } from './dependency-rules';
import { allDoubtfulSites, openSitesIn } from './doubts';
import { keepNames } from './name-filter';

/** The large walks overlap, and all pass through some node with this many edges. */
const MUCH_USED = 20;

function* warmUpWalks<Mode>(graph: Graph, walkerOf: (graph: Graph) => Walker<Mode>, mode: Mode): Generator<void> {
  for (const { id } of nodesWhere(graph, ({ type }) => type !== 'file')) {
    const start = graph.incoming(id).length >= MUCH_USED && walkerOf(graph).places.at(id, mode);
    const open = start ? [start] : [];
    for (const place of open) {
      if (!place.moves) for (const { to } of walkerOf(graph).places.movesOf(place)) if (!to.moves) open.push(to);
      yield;
    }
    yield;
  }
}

/** For impact, look-ups by name, and flows. */
export function* warmUp(graph: Graph): Generator<void> {
  yield* graph.warmUp();
  yield* warmUpWalks(graph, dependentsWalker, 'target');
  // With no node to ask about, this builds the indexes and no more.
  yield void allDoubtfulSites(graph, [], []);
  yield* keepNames(graph);
  yield void openSitesIn(graph, []);
  yield* warmUpWalks(graph, dependenciesWalker, 'any');
}

/** For context. It keeps all sources as tokens, which only an engine that serves agents should pay for. */
export function* warmUpQuestions(graph: Graph, sources: VersionedSources): Generator<void> {
  yield* textIndex(graph).keepAll(sources);
}
