// The way down from a node: to the endpoints and tables that it reaches, or to one given node.
import type { Graph } from '../graph/graph';
import { withContents } from '../graph/structure';
import type { Move, Place } from '../graph/places';
import type { Visit } from '../graph/walker';
import { append, groupBy, unique } from '../model/collections';
import type { GraphEdge, GraphNode, Unresolved } from '../model/graph';
import { compareSources, compareUnresolved } from '../model/order';
import { dependenciesWalker, type Reach } from './dependency-rules';
import { allDoubtfulSites, openSitesIn } from './doubts';
import { spreader, wholeChain, type Spread } from './impact';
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
function stepsBetween(graph: Graph, from: GraphNode, { visits }: Spread): TraceStep[] {
  const starts = new Set(withContents(graph, from));
  const nearest = visits.find(({ place }) => starts.has(place.node));
  if (!nearest) return [];
  let at = nearest.place.node;
  return wholeChain(nearest).map((edge) => {
    const start = at;
    at = graph.node(edge.from === at.id ? edge.to : edge.from)!;
    return { from: refOf(start), to: refOf(at), edge };
  });
}

/** File by file, since comparing thousands of long paths would be most of a trace's time. */
function sortedSites(sites: Unresolved[]): Unresolved[] {
  const byFile = groupBy(sites, ({ file }) => file);
  const inFile = (a: Unresolved, b: Unresolved): number => a.line - b.line || compareUnresolved(a, b);
  return [...byFile.keys()].sort().flatMap((file) => byFile.get(file)!.sort(inFile));
}

/** A shortest chain from one node to another, or else the other way. */
export function chainBetween(
  graph: Graph,
  from: GraphNode,
  to: GraphNode,
  spreadOf: (node: GraphNode) => Spread,
): Pick<Trace, 'steps' | 'reversed'> {
  const forward = stepsBetween(graph, from, spreadOf(to));
  const steps = forward.length > 0 ? forward : stepsBetween(graph, to, spreadOf(from));
  return { steps, reversed: steps.length > forward.length };
}

export function trace(graph: Graph, from: GraphNode, to?: GraphNode): Trace {
  const spreadOf = spreader(graph);
  const above = to && spreadOf(to);
  const chain = to && chainBetween(graph, from, to, spreadOf);
  const isFound = chain && chain.steps.length > 0 && !chain.reversed;
  const visits = isFound ? [] : dependenciesWalker(graph).walk(withContents(graph, from), 'any');
  const { steps, reversed } = chain ?? { steps: stepsDown(visits), reversed: false };
  const reached = new Set(visits.map(({ place }) => place.node.id));
  let unresolved: Unresolved[] = [];
  if (!above) unresolved = openSitesIn(graph, reached);
  else if (!isFound)
    unresolved = allDoubtfulSites(graph, above.targets, above.affected).filter((site) => reached.has(site.from));
  const ends = unique(
    to
      ? steps.map((step) => graph.node(step.to.id)!)
      : visits.filter(({ place, depth }) => depth > 0 && isLandmark(place.node)).map(({ place }) => place.node),
  );
  return {
    from: refOf(from),
    to: to && refOf(to),
    reversed,
    steps,
    endpoints: ends.filter(({ type }) => type === 'api').map(refOf),
    tables: ends.filter(({ type }) => type === 'entity').map(refOf),
    unresolved: sortedSites(unresolved),
  };
}
