// Which declarations of a file can have a lens.
import type { Graph } from '../../graph/graph';
import { ownerOf, withContents } from '../../graph/structure';
import type { GraphNode } from '../../model/graph';
import type { Declaration } from '../../operations/protocol';
import { inlineHandlers, servedBy } from '../../queries/endpoints';

export function lensDeclarations(graph: Graph, file: string): Declaration[] {
  const fileNode = graph.node(file);
  if (!fileNode) return [];
  // Members on their owner's line, as in `type Point = { x: number; y: number }`, would only crowd its lens.
  const hasOwnLine = (node: GraphNode): boolean => ownerOf(graph, node.id)?.line !== node.line;
  return [...withContents(graph, fileNode).slice(1).filter(hasOwnLine), ...inlineHandlers(graph, file)]
    .filter((node) => node.file === file && node.line !== undefined)
    .map((node) => {
      const { id, type, name, line } = node;
      return { id, type, name, line: line!, isHandler: servedBy(graph, node, file).length > 0 };
    });
}
