// The project at a glance: its screens with what they show and ask for, and the backend that answers.
import type { Graph } from '../graph/graph';
import { endsOf, nodesWhere, productNodes, withContents } from '../graph/structure';
import { unique } from '../model/collections';
import { NODE_TYPES, type GraphNode, type NodeType } from '../model/graph';
import { compareNodes } from '../model/order';
import { isTestFile } from '../model/test-files';
import { dependenciesWalker } from './dependency-rules';
import { refOf, type NodeRef } from './results';
import { countBy } from './status';

export interface Screen extends NodeRef {
  /** Where several apps share the path, each has its own screen. */
  app?: string;
  /** All that it reaches: what the fewest screens share comes first, then the nearest. */
  components: NodeRef[];
  endpoints: NodeRef[];
}

export interface Controller extends NodeRef {
  endpoints: NodeRef[];
}

export interface BackendModule extends NodeRef {
  imports: NodeRef[];
  /** Its controllers and providers. */
  contains: NodeRef[];
}

export interface ProjectMap {
  nodesByType: Partial<Record<NodeType, number>>;
  frameworks: string[];
  screens: Screen[];
  modules: BackendModule[];
  controllers: Controller[];
  /** Declared, but by no controller. */
  otherEndpoints: NodeRef[];
  /** Called, but not served by the project. */
  undeclaredEndpoints: NodeRef[];
  entities: NodeRef[];
}

function screensOf(graph: Graph, route: GraphNode): Screen[] {
  const mounts = graph.outgoing(route.id).filter((edge) => edge.kind === 'routes_to');
  const apps = unique(mounts.flatMap((edge) => edge.apps ?? [])).sort();
  return (apps.length > 1 ? apps : [undefined]).map((app) => {
    const options = { apps: app === undefined ? undefined : [app], endsAt: (node: GraphNode) => node.type === 'api' };
    const visits = dependenciesWalker(graph).walk([route], 'any', options);
    const reached = unique(visits.map(({ place }) => place.node));
    const ofType = (type: NodeType): NodeRef[] => reached.filter((node) => node.type === type).map(refOf);
    const place = app === undefined ? {} : { ...mounts.find((edge) => edge.apps?.includes(app))!.source, app };
    return { ...refOf(route), ...place, components: ofType('component'), endpoints: ofType('api') };
  });
}

/** What a layout brings is on every screen, and says the least about any one. */
function distinctiveFirst(screens: Screen[]): Screen[] {
  const shares = new Map<string, number>();
  const lists = screens.flatMap(({ components, endpoints }) => [components, endpoints]);
  for (const nodes of lists) for (const { id } of nodes) shares.set(id, (shares.get(id) ?? 0) + 1);
  for (const nodes of lists) nodes.sort((a, b) => shares.get(a.id)! - shares.get(b.id)!);
  return screens;
}

function endpointsOf(graph: Graph, controller: GraphNode): NodeRef[] {
  const edges = withContents(graph, controller).flatMap(({ id }) => graph.incoming(id));
  const endpoints = edges.flatMap((edge) => (edge.kind === 'routes_to' && graph.node(edge.from)) || []);
  return unique(endpoints).sort(compareNodes).map(refOf);
}

export function projectMap(graph: Graph): ProjectMap {
  const controllers = productNodes(graph, 'controller').map((node) => ({
    ...refOf(node),
    endpoints: endpointsOf(graph, node),
  }));
  const inControllers = new Set(controllers.flatMap(({ endpoints }) => endpoints.map(({ id }) => id)));
  const endpoints = productNodes(graph, 'api');
  const isCalledOutsideTests = ({ id }: GraphNode): boolean =>
    graph.incoming(id).some(({ source }) => !isTestFile(source.file));
  return {
    nodesByType: countBy(graph.nodes(), NODE_TYPES, (node) => node.type),
    frameworks: unique(nodesWhere(graph, (node) => node.framework !== undefined).map((node) => node.framework!)).sort(),
    screens: distinctiveFirst(
      productNodes(graph, 'route').flatMap((route) => (route.file ? screensOf(graph, route) : [])),
    ),
    modules: productNodes(graph, 'module').map((node) => ({
      ...refOf(node),
      imports: endsOf(graph, node.id, 'imports').map(refOf),
      contains: endsOf(graph, node.id, 'contains').map(refOf),
    })),
    controllers,
    otherEndpoints: endpoints.filter((node) => node.declared && !inControllers.has(node.id)).map(refOf),
    undeclaredEndpoints: endpoints.filter((node) => !node.declared && isCalledOutsideTests(node)).map(refOf),
    entities: productNodes(graph, 'entity').map(refOf),
  };
}
