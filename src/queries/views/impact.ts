// What a change reaches, in layers from the screen down, each card linked along its chain of evidence.
import type { Graph } from '../../graph/graph';
import { impact, spread } from '../impact';
import { caveatOf, countTypes, focusBand, requireNode } from './cards';
import { thinned } from './filters';
import type { Picture, View } from './picture';
import { reachBands, wayBack } from './reach';
import { impactSummary } from './wording';

export function impactPicture(graph: Graph, view: View, id: string): Picture {
  const start = requireNode(graph, id);
  const { summary, risk, affected, unresolved, problems } = impact(graph, start);
  const walked = thinned(graph, view);
  const { bands, links } = reachBands(walked, view, {
    start,
    visits: spread(walked, start).visits,
    isUpwards: true,
    isClient: (visit) => start.type === 'api' || wayBack(visit).some(({ edge }) => edge!.kind === 'calls'),
  });
  const tests = bands.findIndex((band) => band.key === 'Tests');
  bands.splice(tests < 0 ? bands.length : tests, 0, focusBand('If this changes', start));
  return {
    title: `Impact of ${start.name}`,
    summary: impactSummary(summary),
    risk,
    caveat: caveatOf(unresolved, problems),
    bands,
    links,
    typeCounts: countTypes(affected),
  };
}
