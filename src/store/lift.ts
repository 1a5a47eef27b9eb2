// Version 2's edge table, and how an edge between finer nodes is shown to a reader that knows only that table.
import type { EdgeKind, GraphEdge, GraphNode, NodeType } from '../model/graph';

type Row = [from: NodeType[], to: NodeType[]];

const VERSION_2_EDGES: Partial<Record<EdgeKind, Row[]>> = {
  imports: [
    [['file'], ['file']],
    [['module'], ['module']],
  ],
  defines: [[['file'], ['component', 'hook', 'context', 'controller', 'service', 'module', 'entity', 'api']]],
  renders: [[['component', 'file'], ['component']]],
  routes_to: [
    [['route'], ['component', 'file']],
    [['api'], ['controller']],
  ],
  navigates_to: [[['component', 'hook', 'file'], ['route']]],
  uses: [
    [
      ['component', 'hook', 'file', 'service'],
      ['hook', 'context', 'entity'],
    ],
  ],
  calls: [[['component', 'hook', 'file'], ['api']]],
  injects: [[['controller', 'service', 'module'], ['service']]],
  contains: [[['module'], ['controller', 'service']]],
};

export interface Ownership {
  nodes: ReadonlyMap<string, GraphNode>;
  /** From a member to what has it. */
  owners: ReadonlyMap<string, string>;
}

/** The node itself, else its nearest owner, of one of the types. */
function nearest(id: string, types: NodeType[], { nodes, owners }: Ownership): GraphNode | undefined {
  for (let at: string | undefined = id; at !== undefined; at = owners.get(at)) {
    const node = nodes.get(at);
    if (node && types.includes(node.type)) return node;
  }
  const file = nodes.get(id)?.file;
  return file !== undefined && types.includes('file') ? nodes.get(file) : undefined;
}

/** The edge itself if the table has it, else its lifted copy, else undefined. */
export function asVersion2(edge: GraphEdge, ownership: Ownership): GraphEdge | undefined {
  const rows = VERSION_2_EDGES[edge.kind];
  if (!rows) return undefined;
  const fromType = ownership.nodes.get(edge.from)!.type;
  // A start that has a row of its own keeps to it: what a Nest module imports is not what its file imports.
  const [fromTypes, toTypes] = rows.find(([types]) => types.includes(fromType)) ?? rows[0]!;
  const from = nearest(edge.from, fromTypes, ownership)?.id;
  const to = nearest(edge.to, toTypes, ownership)?.id;
  if (from === undefined || to === undefined) return undefined;
  if (from === edge.from && to === edge.to) return edge;
  return { ...edge, from, to, via: from === edge.from ? edge.to : edge.from };
}
