// The layers of a full-stack app, from the screen to the table, and which of them a node is in.
import type { Graph } from '../../graph/graph';
import { groupBy } from '../../model/collections';
import type { GraphNode, NodeType } from '../../model/graph';
import { isTestFile } from '../../model/test-files';
import { cardOf, fold } from './cards';
import type { Band, View } from './picture';

const LAYERS = [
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
type Layer = (typeof LAYERS)[number];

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

function layerOf(graph: Graph, node: GraphNode, isClient: boolean): Layer {
  if (node.file !== undefined && isTestFile(node.file)) return 'Tests';
  if (isClient && node.type === 'file') return 'Client code';
  const own = LAYER_OF_TYPE[node.type];
  if (own) return own;
  for (const edge of graph.incoming(node.id)) {
    const fromType = graph.node(edge.from)!.type;
    if (edge.kind === 'routes_to' && fromType === 'api') return 'Handlers';
    if (edge.kind === 'has_member' && LAYER_OF_TYPE[fromType]) return LAYER_OF_TYPE[fromType];
  }
  return isClient ? 'Client code' : 'Code';
}

/** `nodes` come most important first. `clients` is the plain code that is known to stand in front of an endpoint. */
export function layeredBands(graph: Graph, view: View, nodes: GraphNode[], clients?: ReadonlySet<string>): Band[] {
  const byLayer = groupBy(nodes, (node) => layerOf(graph, node, clients?.has(node.id) ?? false));
  // A picture of few layers has room for more of each.
  const roomy = { ...view, cap: view.cap * Math.max(1, Math.floor(4 / byLayer.size)) };
  return LAYERS.filter((layer) => byLayer.has(layer)).map((layer) =>
    fold(roomy, layer, layer, byLayer.get(layer)!, cardOf),
  );
}
