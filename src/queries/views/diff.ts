// What changed since an older graph, with the links that explain it.
import type { Graph } from '../../graph/graph';
import type { GraphDiff } from '../diff-parts/types';
import { unreadBefore } from '../diff-parts/wording';
import { counted, type Step } from '../results';
import { countTypes, shownIds } from './cards';
import { calledEndpoints, diffBands, SIDES } from './diff-bands';
import { passesEdge } from './filters';
import { keptDiff } from './kept-diff';
import { bundleLink, isContainment, linksAmong } from './links';
import { MOST_CAVEAT_SITES } from './picture';
import type { Band, Link, Picture, View } from './picture';
import { countedIfAny, diffTitle } from './wording';

function summaryOf(diff: GraphDiff): string {
  const { cycles, packageDependencies, moves, nodes, edges } = diff;
  const tallies = Object.entries({ nodes, edges }).flatMap(([noun, { added, removed }]) =>
    added.length + removed.length > 0 ? `${noun} +${added.length} −${removed.length}` : [],
  );
  const parts = [
    ...countedIfAny({ endpoint: calledEndpoints(diff).length }).map((text) => `${text} changed and still called`),
    ...countedIfAny({ 'new cycle': cycles.length, 'new package link': packageDependencies.length, move: moves.length }),
    ...tallies,
  ];
  return parts.join(' · ') || 'no change in structure';
}

function caveatOf(before: Graph, after: Graph): Picture['caveat'] {
  const unread = unreadBefore(before, after);
  if (unread.length === 0) return undefined;
  const files = counted(new Set(unread.map(({ file }) => file)).size, 'file');
  const sites = unread
    .slice(0, MOST_CAVEAT_SITES)
    .map(({ file, line = 1, message }) => ({ text: message, source: { file, line, isOld: true } }));
  return { text: `The older graph lacks parts of ${files}, which may look added`, sites };
}

/** At rest only a few links are drawn, and none between a finding and the lists, where it would cross the picture. */
function thin(links: Link[], bands: Band[], most: number): void {
  const sideOf = new Map(bands.flatMap(({ key, cards }) => cards.map(({ id }) => [id, SIDES.includes(key)] as const)));
  for (const link of links) link.minor ||= sideOf.get(link.from) !== sideOf.get(link.to) || most-- <= 0;
}

export function diffPicture(before: Graph, after: Graph, view: View, label: string, packages: string[]): Picture {
  const diff = keptDiff(before, after, packages);
  const { bands, nodes } = diffBands(before, after, diff, view);
  const shown = shownIds(bands);
  const linksOf = (graph: Graph, steps: Step[], change?: Link['change']): Link[] =>
    linksAmong(
      graph,
      steps.filter((step) => passesEdge(view, step)),
      shown,
    ).map((link) => ({
      ...link,
      id: `${change} ${link.id}`,
      change,
      minor: link.evidence.every(isContainment),
      evidence: link.evidence.map((edge) => ({ ...edge, source: { ...edge.source, isOld: change === 'removed' } })),
    }));
  const pairOf = ({ from, to }: Link): string => `${from}\0${to}`;
  const calls = diff.endpoints.flatMap(({ id, calls }) => calls.map((call) => ({ ...call, to: id })));
  const found = linksOf(after, [...calls, ...diff.cycles.flatMap(({ loop }) => loop)]);
  const changed = [...linksOf(before, diff.edges.removed, 'removed'), ...linksOf(after, diff.edges.added, 'added')];
  const [isFound, isChanged] = [new Set(found.map(pairOf)), new Set(changed.map(pairOf))];
  const others = changed.filter((link) => !isFound.has(pairOf(link)));
  thin(others, bands, view.cap * 2);
  const betweenPackages = diff.packageDependencies
    .filter(({ from, to }) => shown.has(`${from}/`) && shown.has(`${to}/`))
    .map(({ from, to, imports }): Link => ({ ...bundleLink(after, `${from}/`, `${to}/`, imports), change: 'added' }));
  return {
    title: diffTitle(label),
    summary: summaryOf(diff),
    caveat: caveatOf(before, after),
    bands,
    links: [...found.filter((link) => !isChanged.has(pairOf(link))), ...betweenPackages, ...changed],
    typeCounts: countTypes(nodes),
  };
}
