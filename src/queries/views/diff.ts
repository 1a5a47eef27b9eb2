// What changed since an older graph: the findings first, then what was added, removed, moved and rewired.
import type { Graph } from '../../graph/graph';
import { groupBy } from '../../model/collections';
import { diffGraphs } from '../diff';
import type { Degree, GraphDiff, PackageDependency } from '../diff-parts/types';
import type { NodeRef, Step } from '../results';
import { cardOf, countTypes, fold, shownIds, tellingFirst } from './cards';
import { passesEdge, passesFilter } from './filters';
import { bundleLink, isContainment, linksAmong } from './links';
import type { Band, Card, Link, Picture, View } from './picture';
import { countedIfAny } from './wording';

/** Past this many, links are drawn only at the card that is pointed at. */
const MOST_LINKS_AT_REST = 40;

function degreeBadge(before: Degree, after: Degree): string {
  const sides = (['in', 'out'] as const).filter((side) => before[side] !== after[side]);
  return sides.map((side) => `${side} ${before[side]}→${after[side]}`).join(' ');
}

function summaryOf({ endpoints, cycles, packageDependencies, moves, nodes, edges }: GraphDiff): string {
  const tallies = Object.entries({ nodes, edges }).flatMap(([noun, { added, removed }]) =>
    added.length + removed.length > 0 ? `${noun} +${added.length} −${removed.length}` : [],
  );
  const parts = [
    ...countedIfAny({ endpoint: endpoints.length }).map((text) => `${text} changed and still called`),
    ...countedIfAny({ 'new cycle': cycles.length, 'new package link': packageDependencies.length, move: moves.length }),
    ...tallies,
  ];
  return parts.join(' · ') || 'no change in structure';
}

function packageBand(view: View, dependencies: PackageDependency[]): Band {
  const folders = new Set(dependencies.flatMap(({ from, to }) => [from, to]));
  const cards = [...folders].map((folder): Card => {
    const opens = { kind: 'overview', path: folder === '.' ? '' : `${folder}/` } as const;
    return { id: `${folder}/`, type: 'package', label: folder, opens };
  });
  return fold(view, 'packages', 'Packages newly linked', cards, (card) => card);
}

export function diffPicture(before: Graph, after: Graph, view: View, label: string, packages: string[]): Picture {
  const diff = diffGraphs(before, after, packages);
  const { endpoints, cycles, packageDependencies, moves, nodes, edges, degrees } = diff;
  const placed = new Map<string, NodeRef>();
  const roomy = { ...view, cap: Math.round(view.cap * 1.5) };
  const band = <Node extends NodeRef>(title: string, all: Node[], extra?: (node: Node) => Partial<Card>): Band => {
    const fresh = all.filter((node) => !placed.has(node.id) && placed.set(node.id, node));
    const kept = fresh.filter((node) => passesFilter(view, node));
    return fold(roomy, title, title, kept, (node) => ({ ...cardOf(node), ...extra?.(node) }));
  };
  const present = (ids: string[]): NodeRef[] => ids.flatMap((id) => after.node(id) ?? []);
  const removed = (node: NodeRef): Partial<Card> => {
    const { source } = cardOf(node);
    return { change: 'removed', source: source && { ...source, isOld: true } };
  };
  const added = new Set(nodes.added.map(({ id }) => id));
  const addedOrNot = ({ id }: NodeRef): Partial<Card> => (added.has(id) ? { change: 'added' } : {});
  const calls = endpoints.flatMap((endpoint) => endpoint.calls.map((call) => ({ ...call, to: endpoint.id })));
  const loops = cycles.flatMap((cycle) => cycle.loop);
  const retyped = nodes.added.filter(({ id, type }) => (before.node(id)?.type ?? type) !== type);
  const degreeOf = new Map(degrees.map((node) => [node.id, degreeBadge(node.before, node.after)]));
  const ends = [...edges.added, ...edges.removed].flatMap(({ from, to }) => [from, to]);
  const bands = [
    band('Callers', present(calls.map((call) => call.from)), addedOrNot),
    band('Endpoints still called', endpoints, (node) => ({
      ...(node.change === 'removed' ? removed(node) : { change: 'changed' }),
      note: node.reasons.join('; '),
    })),
    band('New import cycles', present(loops.map((step) => step.from)), addedOrNot),
    packageBand(roomy, packageDependencies),
    band('Type changed', retyped, ({ id }) => ({ change: 'changed', badge: `was ${before.node(id)!.type}` })),
    band('Added', tellingFirst(nodes.added), addedOrNot),
    band('Removed', tellingFirst(nodes.removed), removed),
    band('Moved or renamed', moves, ({ how, before: old }) => ({
      change: 'changed',
      badge: how === 'moved' ? 'moved' : 'renamed',
      note: `${how} from ${old.id}`,
    })),
    band('Edges changed', tellingFirst(present([...degreeOf.keys(), ...ends])), ({ id }) => ({
      change: 'changed',
      badge: degreeOf.get(id),
    })),
  ].filter(({ cards }) => cards.length > 0);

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
  const changed = [...linksOf(after, edges.added, 'added'), ...linksOf(before, edges.removed, 'removed')];
  const isDrawn = groupBy(changed, ({ from, to }) => `${from}\0${to}`);
  const standing = linksOf(after, [...calls, ...loops]).filter(({ from, to }) => !isDrawn.has(`${from}\0${to}`));
  for (const link of changed.filter(({ minor }) => !minor).slice(MOST_LINKS_AT_REST)) link.minor = true;
  const betweenPackages = packageDependencies
    .filter(({ from, to }) => shown.has(`${from}/`) && shown.has(`${to}/`))
    .map(({ from, to, imports }): Link => ({ ...bundleLink(after, `${from}/`, `${to}/`, imports), change: 'added' }));
  return {
    title: `Changes since ${label}`,
    summary: summaryOf(diff),
    bands,
    links: [...standing, ...betweenPackages, ...changed],
    typeCounts: countTypes(placed.values()),
  };
}
