// A node's neighbours as a reader sees them: an endpoint, an alias or an interface's method is passed through.
import type { Graph } from '../../graph/graph';
import { withContents } from '../../graph/structure';
import type { GraphEdge, GraphNode } from '../../model/graph';
import { isDependency, isRuntimeDependency } from '../dependency-rules';

export interface Link {
  node: GraphNode;
  /** In the order in which they were crossed. */
  edges: GraphEdge[];
}

const LONGEST_LINK = 4;

/** It has no code of its own to read. */
export function isRelay(graph: Graph, node: GraphNode): boolean {
  const leaves = (test: (edge: GraphEdge) => boolean): boolean => graph.outgoing(node.id).some(test);
  if (node.type === 'api') return leaves(({ kind }) => kind === 'routes_to');
  if ((node.type !== 'property' && node.type !== 'method') || node.line !== node.endLine) return false;
  if (graph.incoming(node.id).some(({ kind }) => kind === 'overrides')) return true;
  return (
    node.type === 'property' && leaves((edge) => isRuntimeDependency(edge) && graph.node(edge.to)?.type === 'function')
  );
}

function crossings(graph: Graph, node: GraphNode, upwards: boolean, withTypes: boolean): [GraphEdge, string][] {
  const [along, against] = upwards
    ? [graph.incoming(node.id), graph.outgoing(node.id)]
    : [graph.outgoing(node.id), graph.incoming(node.id)];
  return [
    ...along.filter(withTypes ? isDependency : isRuntimeDependency),
    ...against.filter(({ kind }) => kind === 'overrides'),
  ].map((edge) => [edge, edge.from === node.id ? edge.to : edge.from]);
}

/** With `asWhole`, a class or a file stands for its members, and mentions of a type count. */
export function linksOf(graph: Graph, start: GraphNode, side: 'callers' | 'callees', asWhole = false): Link[] {
  const starts = asWhole ? withContents(graph, start) : [start];
  const seen = new Set(starts);
  const links: Link[] = [];
  const open = starts.map((node): Link => ({ node, edges: [] }));
  for (const { node, edges } of open) {
    for (const [edge, id] of crossings(graph, node, side === 'callers', asWhole)) {
      const next = graph.node(id)!;
      const before = edges.at(-1)?.apps;
      if (seen.has(next) || (before && edge.apps && !edge.apps.some((app) => before.includes(app)))) continue;
      seen.add(next);
      const link = { node: next, edges: [...edges, edge] };
      const passes = isRelay(graph, next) && link.edges.length < LONGEST_LINK;
      if (passes) open.push(link);
      // An endpoint is worth naming, even where nothing is beyond it.
      if (!passes || (asWhole && next.type === 'api')) links.push(link);
    }
  }
  return links;
}
