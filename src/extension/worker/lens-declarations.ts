// Which declarations of a file get a lens.
import type { Graph } from '../../graph/graph';
import { endsOf, isAddress, ownerOf, withContents } from '../../graph/structure';
import type { GraphNode } from '../../model/graph';
import type { Declaration } from '../../operations/protocol';

export function lensDeclarations(graph: Graph, file: string): Declaration[] {
  const fileNode = graph.node(file);
  if (!fileNode) return [];
  // Members on their owner's line, as in `type Point = { x: number; y: number }`, would only crowd its lens.
  const hasOwnLine = (node: GraphNode): boolean => ownerOf(graph, node.id)?.line !== node.line;
  // An endpoint with a handler is covered by the handler's lens.
  const isInline = (node: GraphNode): boolean =>
    isAddress(node) && !graph.outgoing(node.id).some((edge) => edge.kind === 'routes_to');
  return [
    ...withContents(graph, fileNode).slice(1).filter(hasOwnLine),
    ...endsOf(graph, file, 'defines').filter(isInline),
  ]
    .filter((node) => node.file === file && node.line !== undefined)
    .map(({ id, type, line }) => ({ id, type, line: line! }));
}
