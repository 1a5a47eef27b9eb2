// Bundles edges into the links of a picture: one for each pair of cards.
import type { Graph } from '../../graph/graph';
import { groupBy } from '../../model/collections';
import type { GraphEdge } from '../../model/graph';
import { compareEdges } from '../../model/order';
import type { Evidence, Link } from './picture';

const MOST_EVIDENCE = 12;

export function isContainment(edge: Pick<GraphEdge, 'kind'>): boolean {
  return edge.kind === 'defines' || edge.kind === 'has_member';
}

function evidenceOf(graph: Graph, { from, to, kind, source, confidence, reason }: GraphEdge): Evidence {
  const nameOf = (id: string): string => graph.node(id)?.name ?? id;
  return {
    from: nameOf(from),
    kind,
    to: nameOf(to),
    source: { file: source.file, line: source.line },
    confidence,
    reason,
  };
}

function linkOf(graph: Graph, from: string, to: string, edges: GraphEdge[], confidence: number): Link {
  const evidence = edges.slice(0, MOST_EVIDENCE).map((edge) => evidenceOf(graph, edge));
  const link: Link = { id: JSON.stringify([from, to]), from, to, count: edges.length, evidence };
  if (confidence < 1) link.confidence = confidence;
  return link;
}

/** Edges side by side: the link is as sure as the surest of them. */
export function bundleLink(graph: Graph, from: string, to: string, edges: GraphEdge[]): Link {
  const sorted = edges.toSorted((a, b) => (b.confidence ?? 1) - (a.confidence ?? 1) || compareEdges(a, b));
  return linkOf(graph, from, to, sorted, sorted[0]!.confidence ?? 1);
}

/** Edges end to end. */
export function chainLink(graph: Graph, from: string, to: string, chain: GraphEdge[]): Link {
  const link = linkOf(graph, from, to, chain, Math.min(...chain.map((edge) => edge.confidence ?? 1)));
  if (chain.length > 1) link.indirect = true;
  return link;
}

/** The links for those of `edges` that join two different shown nodes. */
export function linksAmong(graph: Graph, edges: readonly GraphEdge[], shown: ReadonlySet<string>): Link[] {
  const drawn = edges.filter((edge) => edge.from !== edge.to && shown.has(edge.from) && shown.has(edge.to));
  const pairs = groupBy(drawn, (edge) => `${edge.from}\0${edge.to}`);
  return [...pairs.values()].map((twins) => bundleLink(graph, twins[0]!.from, twins[0]!.to, twins));
}

/** Leaves each card its heaviest outgoing link, so that a dense picture shows its backbone. */
export function keepBackbone(links: Link[]): Link[] {
  for (const outgoing of groupBy(links, (link) => link.from).values()) {
    for (const link of outgoing.sort((a, b) => b.count - a.count).slice(1)) link.minor = true;
  }
  return links;
}
