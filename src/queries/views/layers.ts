// The layers of a full-stack app, from the screen to the table, and which of them a node is in.
import type { Graph } from '../../graph/graph';
import { isInTest } from '../../graph/structure';
import { groupBy } from '../../model/collections';
import type { GraphNode, NodeType } from '../../model/graph';
import { cardOf, fold } from './cards';
import type { Band, View } from './picture';

export const LAYERS = [
  'Screens',
  'Components',
  'Hooks and state',
  'Client code',
  'Endpoints',
  'Modules',
  'Handlers',
  'Services',
  'Code',
  'Files',
  'Tables',
  'Tests',
] as const;
export type Layer = (typeof LAYERS)[number];

const LAYER_OF_TYPE: Partial<Record<NodeType, Layer>> = {
  route: 'Screens',
  component: 'Components',
  hook: 'Hooks and state',
  context: 'Hooks and state',
  api: 'Endpoints',
  module: 'Modules',
  controller: 'Handlers',
  service: 'Services',
  entity: 'Tables',
  file: 'Files',
};

/** `isClient` says whether plain code stands in front of an endpoint. */
export function layerOf(graph: Graph, node: GraphNode, isClient: () => boolean): Layer {
  if (isInTest(node)) return 'Tests';
  if (node.type === 'file' && isClient()) return 'Client code';
  const own = LAYER_OF_TYPE[node.type];
  if (own) return own;
  for (const edge of graph.incoming(node.id)) {
    const fromType = graph.node(edge.from)!.type;
    if (edge.kind === 'routes_to' && fromType === 'api') return 'Handlers';
    // The methods of a model are code like any other.
    if (fromType === 'entity' && node.type === 'method') continue;
    if (edge.kind === 'has_member' && LAYER_OF_TYPE[fromType]) return LAYER_OF_TYPE[fromType];
  }
  return isClient() ? 'Client code' : 'Code';
}

/** A picture of few layers has room for more of each. */
export function withRoomFor(layers: number, view: View): View {
  return { ...view, cap: view.cap * Math.max(1, Math.floor(4 / Math.max(1, layers))) };
}

/** `nodes` come most important first. */
export function layeredBands(graph: Graph, view: View, nodes: GraphNode[]): Band[] {
  const byLayer = groupBy(nodes, (node) => layerOf(graph, node, () => false));
  return LAYERS.filter((layer) => byLayer.has(layer)).map((layer) =>
    fold(withRoomFor(byLayer.size, view), layer, layer, byLayer.get(layer)!, cardOf),
  );
}
