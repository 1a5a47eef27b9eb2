// What a walk reached, in layers. Whole chains are chosen, so that a folded picture still reads from end to end.
import type { Graph } from '../../graph/graph';
import type { Visit } from '../../graph/walker';
import { groupBy } from '../../model/collections';
import type { GraphEdge, GraphNode } from '../../model/graph';
import { isRuntimeDependency } from '../dependency-rules';
import { cardOf, inTurns, keptFirst, limitOf } from './cards';
import { passesFilter } from './filters';
import { LAYERS, layerOf, withRoomFor } from './layers';
import type { Layer } from './layers';
import { chainLink, evidenceOf, linksAmong } from './links';
import type { Band, Link, Picture, View } from './picture';

export interface Reach {
  start: GraphNode;
  /** Nearest first, each node once. */
  visits: Visit<unknown>[];
  /** Whether the walk ran from a node to what depends on it. */
  isUpwards: boolean;
  isClient(visit: Visit<unknown>): boolean;
}

/** The layers in which lines end. One whose chains do not fit still shows a few cards, and any other layer one. */
const ENDS: Layer[] = ['Screens', 'Tables', 'Endpoints'];
const FEWEST_ENDS = 3;
/** Their names are long and they stand side by side, so fewer of them fit. */
const BROAD: Layer[] = ['Endpoints', 'Handlers', 'Tests'];
/** Up to this many, the links beside the chains are drawn at rest too, unless something is folded. */
const MOST_SIDE_LINKS = 10;

const idOf = (visit: Visit<unknown>): string => visit.place.node.id;

/** The visit and those before it, without the start. */
export function wayBack(visit: Visit<unknown>): Visit<unknown>[] {
  const way: Visit<unknown>[] = [];
  for (let at = visit; at.previous; at = at.previous) way.push(at);
  return way;
}

/** Every endpoint shares its guards, so what they reach says least about a flow. */
function isBehindGuard(visit: Visit<unknown>): boolean {
  return wayBack(visit).some(
    ({ edge, previous }) => previous!.place.node.type === 'api' && edge!.kind === 'references',
  );
}

/** Of those equally near, the ones through which most is reached come first. */
function busiestFirst(visits: Visit<unknown>[]): Visit<unknown>[] {
  const beyond = new Map<Visit<unknown>, number>();
  for (const visit of visits)
    for (let at = visit.previous; at; at = at.previous) beyond.set(at, (beyond.get(at) ?? 0) + 1);
  return visits.toSorted((a, b) => a.depth - b.depth || (beyond.get(b) ?? 0) - (beyond.get(a) ?? 0));
}

function choose(view: View, layers: Map<Layer, Visit<unknown>[]>, visits: Visit<unknown>[]): Set<string> {
  const layerOfId = new Map<string, Layer>();
  for (const [layer, members] of layers) for (const visit of members) layerOfId.set(idOf(visit), layer);
  const broad = { ...view, cap: Math.max(FEWEST_ENDS, Math.ceil(view.cap / 2)) };
  const limits = new Map(
    [...layers].map(([layer, { length }]) => [layer, limitOf(BROAD.includes(layer) ? broad : view, layer, length)]),
  );
  const room = new Map(limits);
  const chosen = new Set<string>();
  const take = (ids: string[]): void => {
    const needs = [...groupBy(new Set(ids.filter((id) => !chosen.has(id))), (id) => layerOfId.get(id)!)];
    if (needs.some(([layer, { length }]) => length > room.get(layer)!)) return;
    for (const [layer, { length }] of needs) room.set(layer, room.get(layer)! - length);
    for (const id of ids) chosen.add(id);
  };
  for (const id of view.kept ?? []) if (layerOfId.has(id)) take([id]);

  // The ends of the lines take turns, and what is nearest fills the room that they leave.
  const ends = ENDS.map((layer) => {
    const byGuard = groupBy(layers.get(layer) ?? [], isBehindGuard);
    return [...(byGuard.get(false) ?? []), ...(byGuard.get(true) ?? [])];
  });
  for (const visit of [...inTurns(ends), ...visits]) {
    if (room.get(layerOfId.get(idOf(visit))!) === 0) continue;
    take(wayBack(visit).flatMap((stop) => (layerOfId.has(idOf(stop)) ? idOf(stop) : [])));
  }
  for (const [layer, members] of layers) {
    const limit = limits.get(layer)!;
    const spare =
      view.unfolded[layer] || limit === members.length
        ? 0
        : Math.max(0, limit - (ENDS.includes(layer) ? FEWEST_ENDS : 1));
    for (const visit of members) if (room.get(layer)! > spare) take([idOf(visit)]);
  }
  return chosen;
}

/** `graph` is the one that was walked. */
export function reachBands(graph: Graph, view: View, reach: Reach): Pick<Picture, 'bands' | 'links'> {
  const { start, isUpwards } = reach;
  const visits = busiestFirst(reach.visits).filter(({ place }) => passesFilter(view, place.node));
  const layers = groupBy(visits, (visit) => layerOf(graph, visit.place.node, () => reach.isClient(visit)));
  const shown = choose(withRoomFor(layers.size, view), layers, visits).add(start.id);
  const edgesOf = (way: Visit<unknown>[]): GraphEdge[] => (isUpwards ? way : way.toReversed()).map(({ edge }) => edge!);

  const chains: Link[] = [];
  const bands = LAYERS.filter((layer) => layers.has(layer)).map((layer): Band => {
    const members = layers.get(layer)!;
    const chosen = members.filter((visit) => shown.has(idOf(visit)));
    const cards = keptFirst(view, chosen, idOf).map((visit) => {
      // To the first shown node on the way back, so that a filter or a fold leaves no card adrift.
      const way = wayBack(visit);
      const stop = way.findIndex((earlier) => idOf(earlier) !== idOf(visit) && shown.has(idOf(earlier)));
      const [near, edges] = stop < 0 ? [start.id, edgesOf(way)] : [idOf(way[stop]!), edgesOf(way.slice(0, stop))];
      chains.push(isUpwards ? chainLink(graph, idOf(visit), near, edges) : chainLink(graph, near, idOf(visit), edges));
      return {
        ...cardOf(visit.place.node),
        lead: chains.at(-1)!.id,
        chain: edgesOf(way).map((edge) => evidenceOf(graph, edge)),
      };
    });
    return { key: layer, title: layer, cards, more: members.length - cards.length };
  });

  const drawn = new Set(chains.map((link) => link.id));
  const edges = [...shown].flatMap((from) => graph.outgoing(from)).filter(isRuntimeDependency);
  const side = linksAmong(graph, edges, shown).filter((link) => !drawn.has(link.id));
  const isCrowded = side.length > MOST_SIDE_LINKS || bands.some((band) => band.more > 0);
  return { bands, links: [...chains, ...side.map((link) => ({ ...link, minor: isCrowded }))] };
}
