// Both ends of an HTTP call: who calls a handler, and what serves a call. Apps that share an address stay apart.
import type { Graph } from '../graph/graph';
import { perRevision } from '../graph/per-revision';
import { nodesWhere } from '../graph/structure';
import { groupBy, unique } from '../model/collections';
import type { EdgeSite, GraphEdge, GraphNode, Source } from '../model/graph';
import { compareSources } from '../model/order';
import { isTestFile } from '../model/test-files';
import { refOf, type NodeRef } from './results';

export interface CallSite {
  edge: GraphEdge;
  site: EdgeSite;
}

export interface ClientCalls {
  endpoints: string[];
  /** The names of the code that calls, tests last. */
  callers: string[];
  sites: Source[];
}

function sitesOf(edge: GraphEdge): CallSite[] {
  return [edge.source, ...(edge.sites ?? [])].map((site) => ({ edge, site }));
}

function callsOf(graph: Graph, endpoint: string): GraphEdge[] {
  return graph.incoming(endpoint).filter(({ kind }) => kind === 'calls');
}

function shareApp(a: GraphEdge, b: GraphEdge): boolean {
  return !a.apps || !b.apps || a.apps.some((app) => b.apps!.includes(app));
}

/** The `routes_to` edge that leads from an endpoint to each of its handlers, else the `defines` of its inline code. */
function servingEdges(graph: Graph, endpoint: string): GraphEdge[] {
  const routed = graph.outgoing(endpoint).filter(({ kind }) => kind === 'routes_to');
  const isInline = (edge: GraphEdge): boolean => edge.kind === 'defines' && !routed.some((to) => shareApp(to, edge));
  return [...routed, ...graph.incoming(endpoint).filter(isInline)];
}

/** An endpoint whose code is inline stands for its own handler. */
export function handlersOf(graph: Graph, call: GraphEdge): NodeRef[] {
  return servingEdges(graph, call.to)
    .filter((edge) => shareApp(edge, call))
    .map((edge) => ({ ...refOf(graph.node(edge.to)!), ...(edge.kind === 'defines' && edge.source) }));
}

/** The endpoints that a file serves with inline code, each at its place in that file. */
export function inlineHandlers(graph: Graph, file: string): NodeRef[] {
  return graph
    .outgoing(file)
    .filter((edge) => edge.kind === 'defines' && graph.node(edge.to)?.type === 'api')
    .filter((edge) => servingEdges(graph, edge.to).includes(edge))
    .map((edge) => ({ ...refOf(graph.node(edge.to)!), ...edge.source }));
}

/** The edges by which a declaration of a file serves endpoints. Empty unless it is a handler. */
export function servedBy(graph: Graph, { id, type }: Pick<GraphNode, 'id' | 'type'>, file: string): GraphEdge[] {
  return graph
    .incoming(id)
    .filter(({ kind, from }) =>
      type === 'api' ? kind === 'defines' && from === file : kind === 'routes_to' && graph.node(from)?.type === 'api',
    );
}

export function clientCalls(graph: Graph, handler: GraphNode, file: string): ClientCalls {
  const served = servedBy(graph, handler, file);
  const endpointOf = (edge: GraphEdge): string => (edge.kind === 'defines' ? edge.to : edge.from);
  const inTest = ({ site }: CallSite): number => Number(isTestFile(site.file));
  const calls = served
    .flatMap((edge) => callsOf(graph, endpointOf(edge)).filter((call) => shareApp(call, edge)))
    .flatMap(sitesOf)
    .sort((a, b) => inTest(a) - inTest(b) || compareSources(a.site, b.site));
  const nameOf = (id: string): string => graph.node(id)!.name;
  const places = new Map(calls.map(({ site: { file, line } }) => [`${line} ${file}`, { file, line }]));
  return {
    endpoints: served.map(endpointOf).map(nameOf),
    callers: unique(calls.map(({ edge }) => edge.from)).map(nameOf),
    sites: [...places.values()],
  };
}

/** By the file that a call is written in, which for middleware is not that of the endpoint it is credited to. */
export const callSitesByFile = perRevision((graph) =>
  groupBy(
    nodesWhere(graph, ({ type }) => type === 'api').flatMap(({ id }) => callsOf(graph, id).flatMap(sitesOf)),
    ({ site }) => site.file,
  ),
);
