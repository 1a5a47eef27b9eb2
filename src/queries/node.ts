// One node at a glance: what it holds, and what is one edge away.
import type { Graph } from '../graph/graph';
import { isAddress, ownerOf, withContents } from '../graph/structure';
import type { GraphEdge, GraphNode, Unresolved } from '../model/graph';
import { compareSources } from '../model/order';
import { isDependency } from './dependency-rules';
import { allDoubtfulSites, openSitesIn } from './doubts';
import { refOf, stepOf, type NodeRef, type Step } from './results';

export interface NodeDetails {
  node: GraphNode;
  owner?: NodeRef;
  /** Its declarations or members, in the order of the source. */
  outline: GraphNode[];
  /** Edges across its boundary: those of its members count, those among them do not. */
  callers: Step[];
  callees: Step[];
  /** Of its file. */
  imports: Step[];
  importers: Step[];
  /** Could hide further callers, and further callees. */
  unresolvedCallers: Unresolved[];
  unresolvedCallees: Unresolved[];
}

export function nodeDetails(graph: Graph, node: GraphNode): NodeDetails {
  const contents = withContents(graph, node);
  const inside = new Set(contents.map(({ id }) => id));
  const inOrder = (edges: readonly GraphEdge[]): Step[] =>
    edges.map(stepOf).sort((a, b) => compareSources(a.source, b.source));
  const crosses = (edge: GraphEdge): boolean =>
    (isDependency(edge) || edge.kind === 'overrides' || edge.kind === 'navigates_to') &&
    !(inside.has(edge.from) && inside.has(edge.to));
  const isImport = ({ kind }: GraphEdge): boolean => kind === 'imports';
  const file = isAddress(node) ? '' : (node.file ?? '');
  const owner = ownerOf(graph, node.id);
  return {
    node,
    owner: owner && refOf(owner),
    outline: contents.slice(1).sort((a, b) => a.line! - b.line!),
    callers: inOrder(contents.flatMap(({ id }) => graph.incoming(id).filter(crosses))),
    callees: inOrder(contents.flatMap(({ id }) => graph.outgoing(id).filter(crosses))),
    imports: inOrder(graph.outgoing(file).filter(isImport)),
    importers: inOrder(graph.incoming(file).filter(isImport)),
    unresolvedCallers: allDoubtfulSites(graph, contents, []),
    unresolvedCallees: openSitesIn(graph, inside).sort(compareSources),
  };
}
