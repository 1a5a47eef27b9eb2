// One node and everything an edge away from it.
import type { Graph } from '../../graph/graph';
import { unique } from '../../model/collections';
import type { GraphEdge, GraphNode } from '../../model/graph';
import { cardOf, countTypes, focusBand, fold, requireNode, shownIds, tellingFirst } from './cards';
import { passesEdge, passesFilter } from './filters';
import { isContainment, linksAmong } from './links';
import type { Band, Filters, Picture, View } from './picture';

export function neighbourhoodPicture(graph: Graph, view: View, id: string): Picture {
  const focus = requireNode(graph, id);
  const incoming = graph.incoming(id);
  const outgoing = graph.outgoing(id);
  const ends = (edges: readonly GraphEdge[], end: 'from' | 'to', filters: Filters): string[] =>
    unique(edges.filter((edge) => !isContainment(edge) && passesEdge(filters, edge)).map((edge) => edge[end]));
  const owners = incoming.filter(isContainment).map((edge) => edge.from);
  const members = outgoing.filter(isContainment).map((edge) => edge.to);

  const placed = new Map<string, GraphNode>();
  const roomy = { ...view, cap: Math.round(view.cap * 1.5) };
  const band = (title: string, ids: string[]): Band => {
    const nodes = ids.filter((other) => other !== id && !placed.has(other)).map((other) => graph.node(other)!);
    for (const node of nodes) placed.set(node.id, node);
    const kept = tellingFirst(nodes.filter((node) => passesFilter(view, node)));
    return fold(roomy, title, title, kept, cardOf);
  };
  const bands = [
    band('Used by', ends(incoming, 'from', view)),
    focusBand('Focus', focus),
    band('Depends on', ends(outgoing, 'to', view)),
    band(focus.type === 'file' ? 'Declares' : 'Members', members),
    band('Declared in', owners),
  ].filter(({ cards }) => cards.length > 0);

  const links = linksAmong(
    graph,
    [...incoming, ...outgoing].filter((edge) => passesEdge(view, edge)),
    shownIds(bands),
  );
  for (const link of links) {
    link.minor = link.evidence.every((edge) => isContainment(edge)) && owners.includes(link.from);
  }
  return {
    title: `Around ${focus.name}`,
    summary: `used by ${ends(incoming, 'from', {}).length} · depends on ${ends(outgoing, 'to', {}).length}`,
    bands,
    links,
    typeCounts: countTypes(placed.values()),
  };
}
