// Two graphs of one project mostly hold the very same parts. Only the others need comparing.
import type { GraphNode } from '../model/graph';
import type { Graph } from './graph';

/** The nodes of `graph` that `other` may lack, or have otherwise or with other outgoing edges. In no fixed order. */
export function nodesThatMayDiffer(graph: Graph, other: Graph): GraphNode[] {
  const unshared = new Set(graph.allParts());
  for (const part of other.allParts()) if (!unshared.delete(part)) unshared.add(part);
  // As with a snapshot.
  if (unshared.size === graph.partsByKey().size + other.partsByKey().size) return [...graph.nodes()];
  const ids = new Set<string>();
  for (const { nodes, edges } of unshared) {
    for (const { id } of nodes) ids.add(id);
    for (const { from } of edges) ids.add(from);
  }
  return Array.from(ids, (id) => graph.node(id)).filter((node) => node !== undefined);
}
