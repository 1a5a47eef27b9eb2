// Declarations that both depend on much and have much depend on them. A button that is merely used everywhere is none.
import type { Graph } from '../../graph/graph';
import { endsOf, isInTest, productNodes, withContents } from '../../graph/structure';
import type { GraphNode } from '../../model/graph';
import { isRuntimeDependency } from '../dependency-rules';
import { refOf, type NodeRef } from '../results';

/** The number of other files, in each direction. */
export const GOD_NODE_FILES = 10;

export interface GodNode extends NodeRef {
  /** The other files that use it or its members at run time, and those that it uses; tests aside. */
  usedBy: string[];
  uses: string[];
}

function linkedFiles(graph: Graph, parts: GraphNode[], end: 'from' | 'to'): string[] {
  const files = new Set<string | undefined>();
  for (const { id } of parts) {
    for (const edge of end === 'from' ? graph.incoming(id) : graph.outgoing(id)) {
      // A layout is mounted by every route below it, which is its job.
      const other = isRuntimeDependency(edge) && edge.kind !== 'routes_to' && graph.node(edge[end]);
      if (other && !isInTest(other)) files.add(other.file);
    }
  }
  files.delete(parts[0]!.file);
  return [...files].filter((file): file is string => file !== undefined).sort();
}

export function godNodes(graph: Graph): GodNode[] {
  const found: GodNode[] = [];
  for (const file of productNodes(graph, 'file')) {
    for (const node of endsOf(graph, file.id, 'defines')) {
      if (node.file !== file.id) continue;
      const parts = withContents(graph, node);
      const usedBy = linkedFiles(graph, parts, 'from');
      const uses = usedBy.length >= GOD_NODE_FILES ? linkedFiles(graph, parts, 'to') : [];
      if (uses.length >= GOD_NODE_FILES) found.push({ ...refOf(node), usedBy, uses });
    }
  }
  return found.sort((a, b) => b.usedBy.length * b.uses.length - a.usedBy.length * a.uses.length);
}
