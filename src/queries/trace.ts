// The way down from a node: to the endpoints and tables that it reaches, or to one given node.
import type { Graph } from '../graph/graph';
import { withContents } from '../graph/structure';
import type { Move, Place } from '../graph/places';
import type { Visit } from '../graph/walker';
import { append, unique } from '../model/collections';
import type { GraphEdge, GraphNode, Unresolved } from '../model/graph';
import { compareSources, compareUnresolved } from '../model/order';
import { dependenciesWalker, type Reach } from './dependency-rules';
import { doubtfulSites, openSitesIn } from './doubts';
import { chainBuilder, spread } from './impact';
import { refOf, stepOf, type NodeRef, type Step } from './results';

export interface TraceStep {
  /** In the direction of the flow, which runs against an `overrides` edge. */
  from: NodeRef;
  to: NodeRef;
  edge: Step;
}

export interface Trace {
  from: NodeRef;
  to?: NodeRef;
  /** No way leads from `from` to `to`; the steps show the way back. */
  reversed: boolean;
  /** Depth first: each step starts at the start, or where an earlier one ended. */
  steps: TraceStep[];
  /** Nearest first. */
  endpoints: NodeRef[];
  tables: NodeRef[];
  /** The sites that could hide a further way. */
  unresolved: Unresolved[];
}

const isLandmark = ({ type }: GraphNode): boolean => type === 'api' || type === 'entity';

/** The places from which some way leads to an endpoint or a table. */
function placesOnTheWay(visits: Visit<Reach>[]): Set<Place<Reach>> {
  const comingFrom = new Map<Place<Reach>, Place<Reach>[]>();
  for (const { place } of visits) for (const { to } of place.moves ?? []) append(comingFrom, to, place);
  const onTheWay = new Set(visits.map(({ place }) => place).filter(({ node }) => isLandmark(node)));
  for (const place of onTheWay) for (const earlier of comingFrom.get(place) ?? []) onTheWay.add(earlier);
  return onTheWay;
}

/**
 * Each place is unfolded once, on a shortest way to it. A second way into it is shown where it tells something:
 * into a landmark, or behind an endpoint, so that every endpoint can be followed to its tables.
 */
function stepsDown(visits: Visit<Reach>[]): TraceStep[] {
  const onTheWay = placesOnTheWay(visits);
  const pending: { from: Place<Reach>; move: Move<Reach>; onServer: boolean }[] = [];
  const unfold = (from: Place<Reach>, behindEndpoint: boolean): void => {
    const moves = (from.moves ?? []).filter(({ to }) => onTheWay.has(to));
    // Last first, for the stack. A page comes before its layouts and a handler before its guards, then source order.
    const rank = ({ edge }: Move<Reach>): number =>
      Number(edge.source.file !== from.node.file) + Number(edge.kind !== 'routes_to');
    moves.sort((a, b) => rank(b) - rank(a) || compareSources(b.edge.source, a.edge.source));
    for (const move of moves) pending.push({ from, move, onServer: behindEndpoint || from.node.type === 'api' });
  };
  for (const { place } of visits.filter(({ depth }) => depth === 0).reverse()) unfold(place, false);
  const steps: TraceStep[] = [];
  const shown = new Set<GraphEdge>();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { from, move, onServer } = next;
    const { edge, previous } = move.to.visit!;
    const isShortestWay = edge === move.edge && previous?.place === from;
    if (!shown.has(move.edge) && (isShortestWay || onServer || isLandmark(move.to.node))) {
      shown.add(move.edge);
      steps.push({ from: refOf(from.node), to: refOf(move.to.node), edge: stepOf(move.edge) });
    }
    if (isShortestWay) unfold(move.to, onServer);
  }
  return steps;
}

/** Found by impact's own walk, so that the two never disagree. */
function stepsBetween(graph: Graph, from: GraphNode, to: GraphNode): { steps: TraceStep[]; doubts: Unresolved[] } {
  const { targets, visits, affected } = spread(graph, to);
  const starts = new Set(withContents(graph, from));
  const nearest = visits.find(({ place }) => starts.has(place.node));
  if (!nearest) return { steps: [], doubts: [...doubtfulSites(graph, targets, affected)].flat() };
  let at = nearest.place.node;
  const steps = chainBuilder()(nearest).map((edge) => {
    const start = at;
    at = graph.node(edge.from === at.id ? edge.to : edge.from)!;
    return { from: refOf(start), to: refOf(at), edge };
  });
  return { steps, doubts: [] };
}

export function trace(graph: Graph, from: GraphNode, to?: GraphNode): Trace {
  const visits = dependenciesWalker(graph).walk(withContents(graph, from), 'any');
  const reached = new Set(visits.map(({ place }) => place.node.id));
  let steps: TraceStep[];
  let unresolved: Unresolved[];
  let reversed = false;
  if (to) {
    const forward = stepsBetween(graph, from, to);
    steps = forward.steps.length > 0 ? forward.steps : stepsBetween(graph, to, from).steps;
    reversed = steps.length > forward.steps.length;
    unresolved = forward.doubts.filter((site) => reached.has(site.from));
  } else {
    steps = stepsDown(visits);
    unresolved = openSitesIn(graph, reached);
  }
  const ends = unique(
    to
      ? steps.map((step) => graph.node(step.to.id)!)
      : visits.flatMap(({ place, depth }) => (depth > 0 ? place.node : [])),
  );
  return {
    from: refOf(from),
    to: to && refOf(to),
    reversed,
    steps,
    endpoints: ends.filter(({ type }) => type === 'api').map(refOf),
    tables: ends.filter(({ type }) => type === 'entity').map(refOf),
    unresolved: unresolved.sort(compareUnresolved),
  };
}
