// The bands of a diff: the findings first, then what moved, went, changed and came.
import type { Graph } from '../../graph/graph';
import { groupBy, unique } from '../../model/collections';
import type { DegreeChange, EndpointChange, GraphDiff, Move, PackageDependency } from '../diff-parts/types';
import type { NodeRef } from '../results';
import { cardOf, fold, inTurns, tellingFirst, tellingRank } from './cards';
import { passesFilter } from './filters';
import { LAYERS, layerOf } from './layers';
import type { Band, Card, View } from './picture';

/** In this order, so that all links between them join neighbours. */
export const SIDES = ['Removed', 'Edges changed', 'Added'];

function degreeNote({ before, after }: DegreeChange): string {
  const sides = (['in', 'out'] as const).filter((side) => before[side] !== after[side]);
  return sides.map((side) => `${side} ${before[side]}→${after[side]}`).join(', ');
}

/** The folder goes last, since a card has room only for the start of its note. */
function moveNote({ how, before: { name, file = '' } }: Move): string {
  if (how === 'renamed') return `renamed from ${name}`;
  const slash = file.lastIndexOf('/');
  const place = file.slice(slash + 1) + (slash < 0 ? '' : ` in ${file.slice(0, slash)}`);
  return how === 'moved' ? `moved from ${place}` : `was ${name} of ${place}`;
}

function packageBand(view: View, dependencies: PackageDependency[]): Band {
  const folders = unique(dependencies.flatMap(({ from, to }) => [from, to]));
  const cards = folders.map((folder): Card => {
    const opens = { kind: 'overview', path: folder === '.' ? '' : `${folder}/` } as const;
    return { id: `${folder}/`, type: 'package', label: folder, opens };
  });
  return fold(view, 'packages', 'Packages newly linked', cards, (card) => card);
}

/** Those with a change of their own, then those that only share one with many others. */
export function calledEndpoints({ endpoints, commonChanges }: GraphDiff): EndpointChange[] {
  const byId = new Map(endpoints.map((endpoint) => [endpoint.id, endpoint]));
  for (const { reason, endpoints: sharing } of commonChanges) {
    for (const node of sharing) {
      const known = byId.get(node.id) ?? { ...node, change: 'changed', reasons: [], calls: [] };
      byId.set(node.id, { ...known, reasons: [...known.reasons, reason] });
    }
  }
  return [...byId.values()];
}

/** A fold shows a few of every type, and not the first type alone. */
function varied(nodes: NodeRef[]): NodeRef[] {
  const ranks = groupBy(tellingFirst(nodes), tellingRank);
  return [...ranks.values()].flatMap((peers) => inTurns([...groupBy(peers, ({ type }) => type).values()]));
}

/** What was itself rewired, the most first. A much-used helper that only gained callers says least. */
function rewired(after: Graph, { edges, degrees }: GraphDiff): NodeRef[] {
  const steps = [...edges.added, ...edges.removed];
  const starts = [...groupBy(steps, ({ from }) => from)].sort(([, a], [, b]) => b.length - a.length);
  const present = (ids: string[]): NodeRef[] => tellingFirst(ids.flatMap((id) => after.node(id) ?? []));
  return [
    ...present(starts.map(([id]) => id)),
    ...present(unique([...degrees.map(({ id }) => id), ...steps.map(({ to }) => to)])),
  ];
}

function removedCard(node: NodeRef): Partial<Card> {
  const { source } = cardOf(node);
  return { change: 'removed', source: source && { ...source, isOld: true } };
}

/** `nodes` are all that the bands stand for, folded or not. */
export function diffBands(
  before: Graph,
  after: Graph,
  diff: GraphDiff,
  view: View,
): { bands: Band[]; nodes: NodeRef[] } {
  const placed = new Map<string, NodeRef>();
  const roomy = { ...view, cap: Math.round(view.cap * 1.5) };
  const band = <Node extends NodeRef>(
    title: string,
    all: Node[],
    extra: (node: Node) => Partial<Card>,
    room = roomy,
  ): Band => {
    const fresh = all.filter((node) => !placed.has(node.id) && placed.set(node.id, node));
    const kept = fresh.filter((node) => passesFilter(view, node));
    return fold(room, title, title, kept, (node) => ({ ...cardOf(node), ...extra(node) }));
  };
  const inLayers = (graph: Graph, made: Band): Band => {
    const depth = ({ id }: Card): number => LAYERS.indexOf(layerOf(graph, graph.node(id)!, () => false));
    return { ...made, cards: made.cards.toSorted((a, b) => depth(a) - depth(b)) };
  };
  const present = (ids: string[]): NodeRef[] => ids.flatMap((id) => after.node(id) ?? []);
  const added = new Set(diff.nodes.added.map(({ id }) => id));
  const addedOrNot = ({ id }: NodeRef): Partial<Card> => (added.has(id) ? { change: 'added' } : {});
  const degreeOf = new Map(diff.degrees.map((node) => [node.id, degreeNote(node)]));
  const retyped = diff.nodes.added.filter(({ id, type }) => (before.node(id)?.type ?? type) !== type);
  const tight = { ...view, cap: Math.ceil(view.cap * 0.7) };

  const endpoints = calledEndpoints(diff);
  const findings = [
    band(
      'Endpoints still called',
      endpoints,
      (node) => ({
        ...(node.change === 'removed' ? removedCard(node) : { change: 'changed' }),
        note: node.reasons.join('; ') || 'no longer declared',
      }),
      tight,
    ),
    band(
      'Their callers',
      present(inTurns(endpoints.map(({ calls }) => calls.map(({ from }) => from)))),
      addedOrNot,
      tight,
    ),
    band('New import cycles', present(diff.cycles.flatMap(({ loop }) => loop.map(({ from }) => from))), addedOrNot),
    packageBand(roomy, diff.packageDependencies),
    band('Type changed', retyped, ({ id }) => ({ change: 'changed', badge: `was ${before.node(id)!.type}` })),
    band('Moved or renamed', diff.moves, (move) => ({ change: 'changed', note: moveNote(move) }), tight),
  ];
  // What came or went is placed first, since its edges changed too.
  const came = inLayers(after, band('Added', varied(diff.nodes.added), addedOrNot));
  const went = inLayers(before, band('Removed', varied(diff.nodes.removed), removedCard));
  const changed = band(
    'Edges changed',
    rewired(after, diff),
    ({ id }) => ({ change: 'changed', note: degreeOf.get(id) ?? 'as many as before' }),
    view,
  );
  const bands = [...findings, went, inLayers(after, changed), came].filter(({ cards }) => cards.length > 0);
  return { bands, nodes: [...placed.values()] };
}
