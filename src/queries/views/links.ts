// Bundles edges into the links of a picture: one for each pair of cards.
import type { Graph } from '../../graph/graph';
import { append, groupBy } from '../../model/collections';
import type { GraphEdge } from '../../model/graph';
import { compareEdges } from '../../model/order';
import type { Evidence, Link } from './picture';

const MOST_EVIDENCE = 12;

export function isContainment(edge: Pick<GraphEdge, 'kind'>): boolean {
  return edge.kind === 'defines' || edge.kind === 'has_member';
}

export function evidenceOf(graph: Graph, { from, to, kind, source, confidence, reason }: GraphEdge): Evidence {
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
  const evidence = edges.map((edge) => evidenceOf(graph, edge));
  const link: Link = { id: JSON.stringify([from, to]), from, to, count: edges.length, evidence };
  if (confidence < 1) link.confidence = confidence;
  return link;
}

/** Edges side by side: the link is as sure as the surest of them. */
export function bundleLink(graph: Graph, from: string, to: string, edges: GraphEdge[]): Link {
  // Two folders may have a hundred thousand edges between them, and only the first few are worth sorting.
  const compare = (a: GraphEdge, b: GraphEdge): number =>
    (b.confidence ?? 1) - (a.confidence ?? 1) || compareEdges(a, b);
  const first: GraphEdge[] = [];
  for (const edge of edges) {
    if (first.length === MOST_EVIDENCE && compare(edge, first.at(-1)!) >= 0) continue;
    first.splice(first.findLastIndex((other) => compare(other, edge) <= 0) + 1, 0, edge);
    first.length = Math.min(first.length, MOST_EVIDENCE);
  }
  return { ...linkOf(graph, from, to, first, first[0]!.confidence ?? 1), count: edges.length };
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

/**
 * So that a dense picture shows its backbone, this leaves each card its heaviest outgoing link, and the `extra`
 * heaviest of the rest. A link that would close a loop of heavier ones is left out, so that all run one way.
 */
export function keepBackbone(links: Link[], extra: number): Link[] {
  const kept = new Map<string, string[]>();
  const leadsTo = (start: string, goal: string): boolean => {
    const reached = new Set([start]);
    for (const id of reached) for (const next of kept.get(id) ?? []) reached.add(next);
    return reached.has(goal);
  };
  for (const link of links.toSorted((a, b) => b.count - a.count)) {
    link.minor ||= leadsTo(link.to, link.from) || (kept.has(link.from) && extra-- <= 0);
    if (!link.minor) append(kept, link.from, link.to);
  }
  return links;
}
