// How much the graph holds, and how much of the code it could not follow.
import type { Graph } from '../graph/graph';
import { groupBy } from '../model/collections';
import { EDGE_KINDS, NODE_TYPES, type EdgeKind, type NodeType, type Unresolved } from '../model/graph';
import { compareUnresolved } from '../model/order';
import { openSites } from './doubts';

export interface Status {
  nodes: number;
  edges: number;
  nodesByType: Partial<Record<NodeType, number>>;
  edgesByKind: Partial<Record<EdgeKind, number>>;
  /** Call sites. `resolvedShare` is of those that are not external, and absent where there are none. */
  calls: { resolved: number; unresolved: number; external: number; resolvedShare?: number };
  unresolvedRequests: Unresolved[];
  unresolvedImports: Unresolved[];
  /** The lines at which the linker met a limit. */
  pastLimits: Unresolved[];
}

/** In the order of `keys`, without those that nothing has. */
export function countBy<Item, Key extends string>(
  items: Iterable<Item>,
  keys: readonly Key[],
  keyOf: (item: Item) => Key,
): Partial<Record<Key, number>> {
  const groups = groupBy(items, keyOf);
  const counts: Partial<Record<Key, number>> = {};
  for (const key of keys) if (groups.has(key)) counts[key] = groups.get(key)!.length;
  return counts;
}

export function status(graph: Graph): Status {
  const sites = groupBy(openSites(graph), (site) => site.kind);
  const sorted = (kind: Unresolved['kind']): Unresolved[] => (sites.get(kind) ?? []).sort(compareUnresolved);
  const unresolved = sites.get('call')?.length ?? 0;
  const { resolved, external } = graph.callCounts();
  return {
    nodes: graph.nodeCount,
    edges: graph.edgeCount,
    nodesByType: countBy(graph.nodes(), NODE_TYPES, (node) => node.type),
    edgesByKind: countBy(graph.edges(), EDGE_KINDS, (edge) => edge.kind),
    calls: {
      resolved,
      unresolved,
      external: external + graph.unresolved().filter(({ kind }) => kind === 'call').length - unresolved,
      resolvedShare: resolved + unresolved > 0 ? resolved / (resolved + unresolved) : undefined,
    },
    unresolvedRequests: sorted('request'),
    unresolvedImports: sorted('import'),
    pastLimits: [...graph.unresolvedOf('limit')],
  };
}
