// The way down from a node to the endpoints and tables that it reaches; where it reaches none, all that it runs.
import type { Graph } from '../../graph/graph';
import { withContents } from '../../graph/structure';
import { dependenciesWalker } from '../dependency-rules';
import { sortedProblems } from '../doubts';
import { counted } from '../results';
import { trace } from '../trace';
import { caveatOf, countTypes, focusBand, requireNode } from './cards';
import { thinned } from './filters';
import type { Picture, View } from './picture';
import { reachBands, wayBack } from './reach';
import { countedIfAny } from './wording';

export function flowPicture(graph: Graph, view: View, id: string): Picture {
  const start = requireNode(graph, id);
  const { steps, endpoints, tables, unresolved } = trace(graph, start);
  const onTheWay = new Set(steps.map((step) => step.to.id));
  const visitsIn = (walked: Graph): ReturnType<ReturnType<typeof dependenciesWalker>['reach']> =>
    dependenciesWalker(walked)
      .reach(withContents(graph, start), 'any')
      .filter(({ place }) => steps.length === 0 || onTheWay.has(place.node.id));
  const all = visitsIn(graph);
  const walked = thinned(graph, view);
  // Server code that reads tables and also asks another host is no client.
  const startsInClient =
    start.type !== 'api' && endpoints.some(({ id }) => graph.outgoing(id).length > 0 || tables.length === 0);
  const { bands, links } = reachBands(walked, view, {
    start,
    visits: walked === graph ? all : visitsIn(walked),
    isUpwards: false,
    isClient: (visit) => startsInClient && !wayBack(visit).some(({ place }) => place.node.type === 'api'),
  });
  const ends = countedIfAny({ endpoint: endpoints.length, table: tables.length });
  return {
    title: `Flow from ${start.name}`,
    summary:
      ends.length > 0
        ? `reaches ${ends.join(' · ')}`
        : `no endpoint or table found · runs ${counted(all.length, 'declaration')}`,
    caveat: caveatOf(unresolved, sortedProblems(graph)),
    bands: [focusBand('Starts here', start), ...bands],
    links,
    typeCounts: countTypes(all.map(({ place }) => place.node)),
  };
}
