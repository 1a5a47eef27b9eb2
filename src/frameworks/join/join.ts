// Joins the claims of all files into the routes and endpoints of the graph, and the edges at them.
import { HANDLER_PREFIX, type LinkedFile } from '../../link/file-output';
import { append } from '../../model/collections';
import {
  emptyPart,
  type GraphEdge,
  type GraphNode,
  type GraphPart,
  ROLE_OF_TYPE,
  type Unresolved,
} from '../../model/graph';
import { limitSite } from '../../model/limits';
import { mergeEdges } from '../../model/merge-edges';
import { type Claim, claimsOf, type Endpoint, type Interceptor, type Route } from '../claims';
import type { Framework } from '../framework';
import { isUnder, joinPaths } from '../paths';
import { pathOf } from '../requests/address';
import { TRPC } from '../routers/assemble';
import { attribute, type Outcome } from './attribution';
import { Matcher } from './matcher';
import { idOf } from './reach';
import { Topics } from './topics';

const DEEPEST_DESCENDANT = 5;
const MOST_PLACES_OF_A_ROUTE = 64;

/** Routes that a component declares lie below the wildcard route that mounts it, and layouts wrap those in their scope. */
function placeRoutes(claims: readonly Claim[], cut: Set<Route>): Route[] {
  const routes = claimsOf(claims, 'route');
  const mounting = new Map<string, Route[]>();
  for (const route of routes)
    if (route.path.endsWith('*'))
      for (const { id } of route.targets) if (id !== route.declaredIn) append(mounting, id, route);
  const place = (route: Route, depth: number): Route[] => {
    const parents: Route[] = [];
    for (const parent of mounting.get(route.declaredIn ?? '') ?? []) {
      if (depth < DEEPEST_DESCENDANT && parents.length < MOST_PLACES_OF_A_ROUTE)
        parents.push(...place(parent, depth + 1));
      else cut.add(route);
    }
    const below = parents.map((parent) => ({
      ...route,
      app: parent.app,
      path: joinPaths(parent.path.replace(/[^/]*$/, ''), route.path),
    }));
    return below.length > 0 ? below : [route];
  };
  const layouts = claimsOf(claims, 'layout');
  return routes
    .flatMap((route) => place(route, 0))
    .map((route) => {
      const around = layouts.filter(
        ({ app, scope }) => app.id === route.app.id && route.scope?.startsWith(`${scope}/`),
      );
      return around.length > 0
        ? { ...route, targets: [...route.targets, ...around.flatMap(({ targets }) => targets)] }
        : route;
    });
}

function nodeOf(id: string, served?: Endpoint | Route): GraphNode {
  const type = id.startsWith('api:') ? 'api' : 'route';
  const node: GraphNode = { id, type, name: id.slice(type.length + 1), role: ROLE_OF_TYPE[type] };
  if (served)
    Object.assign(node, {
      file: served.source.file,
      line: served.source.line,
      endLine: served.source.line,
      framework: served.framework,
    });
  if (served?.kind === 'endpoint') node.declared = true;
  return node;
}

class Join {
  readonly nodes = new Map<string, GraphNode>();
  readonly edges: GraphEdge[] = [];
  readonly unresolved: Unresolved[] = [];
  private readonly handled = new Map<string, Endpoint[]>();

  constructor(
    private readonly topics: Topics,
    private readonly interceptors: readonly Interceptor[],
  ) {}

  serve(served: Endpoint | Route): void {
    const id = idOf(served);
    const apps = [served.app.id];
    if (!this.nodes.has(id)) this.nodes.set(id, nodeOf(id, served));
    const { app, path } = served;
    const before = this.interceptors.filter(
      (one) =>
        one.app === app.id && isUnder(one.path, path, true) && !one.excluded.some((start) => path.startsWith(start)),
    );
    const doubt =
      served.kind === 'endpoint' && served.mayHavePrefix
        ? { confidence: 0.6, reason: 'the start of its path is not known' }
        : undefined;
    for (const { id: target, source, isHelper } of [...served.targets, ...before.map((one) => one.target)]) {
      for (const to of this.topics.resolve(target, source.file))
        this.edges.push({ from: id, to, kind: isHelper ? 'references' : 'routes_to', source, apps, ...doubt });
    }
    if (served.kind === 'route') return;
    this.edges.push({ from: served.source.file, to: id, kind: 'defines', source: served.source, apps, ...doubt });
    for (const handler of served.handlers ?? []) append(this.handled, handler, served);
  }

  /** An edge from a handler starts at each endpoint that it handles. False if there is none. */
  addFromHandler(edge: GraphEdge): boolean {
    const endpoints = this.handled.get(edge.from) ?? [];
    for (const endpoint of endpoints) {
      const isRoutedTo = edge.kind === 'references' && endpoint.targets.some(({ id }) => id === edge.to);
      // Between two endpoints, `apps` could hold for either end, so it is left open.
      const apps = edge.apps || edge.kind === 'calls' ? undefined : [endpoint.app.id];
      if (!isRoutedTo && idOf(endpoint) !== edge.to) this.edges.push({ ...edge, from: idOf(endpoint), apps });
    }
    return endpoints.length > 0;
  }

  request(outcome: Outcome, matcher: Matcher): void {
    const { from, owner, source, method, address, channel } = outcome.request;
    const path = method === TRPC ? address.segments![0]! : pathOf(address);
    if (!outcome.reaches && channel === 'http')
      this.unresolved.push({
        kind: 'request',
        name: address.segments ? `${method ?? '?'} ${path}` : (method ?? '?'),
        from: owner,
        ...source,
        server: matcher.serverOf(outcome.request),
      });
    for (const { id, kind, app, confidence, reason } of outcome.reaches ?? []) {
      if (!this.nodes.has(id)) this.nodes.set(id, nodeOf(id));
      const edge: GraphEdge = {
        from,
        to: id,
        kind,
        source: kind === 'calls' ? { ...source, method: method ?? 'ROUTE', path } : source,
      };
      if (confidence < 1) Object.assign(edge, { confidence, reason });
      if (app !== undefined) edge.apps = [app];
      if (!this.addFromHandler(edge))
        this.edges.push({ ...edge, from: from.startsWith(HANDLER_PREFIX) ? owner : from });
    }
  }
}

export interface Joined {
  part: GraphPart;
  /** Edges between declarations, of which the file that holds the start may have drawn some already. */
  looseEdges: GraphEdge[];
}

/** `files` must come in a fixed order. */
export function join(files: readonly LinkedFile<Claim>[], frameworks: readonly Framework[]): Joined {
  const claims = files.flatMap((file) => file.claims);
  const assembled = frameworks.flatMap((framework) => framework.assemble?.(claims) ?? []);
  const endpoints = [...claimsOf(claims, 'endpoint'), ...assembled.flatMap((part) => part.endpoints)];
  const cutRoutes = new Set<Route>();
  const routes = placeRoutes(claims, cutRoutes);
  const topics = new Topics(claimsOf(claims, 'subscriber'));
  const result = new Join(topics, claimsOf(claims, 'interceptor'));
  for (const served of [...endpoints, ...routes]) result.serve(served);
  const matcher = new Matcher(endpoints, routes, claimsOf(claims, 'rewrite'));
  for (const outcome of attribute(claimsOf(claims, 'request'), matcher)) result.request(outcome, matcher);
  const loose = files.flatMap(({ handlerEdges, handlerOwners, foreignEdges }) => {
    const owners = new Map(handlerOwners);
    const unhandled = handlerEdges.filter((edge) => !result.addFromHandler(edge));
    return [
      ...unhandled.map((edge) => ({ ...edge, from: owners.get(edge.from)! })),
      ...foreignEdges.flatMap((edge) => topics.resolve(edge.to, edge.source.file).map((to) => ({ ...edge, to }))),
    ];
  });
  const { nodes, edges } = result;
  const unresolved = [
    ...result.unresolved,
    ...assembled.flatMap((part) => part.unresolved ?? []),
    ...[...cutRoutes].map(({ source }) => limitSite('routes', source)),
  ];
  return {
    part: { ...emptyPart(), nodes: [...nodes.values()], edges: mergeEdges(edges), unresolved },
    looseEdges: mergeEdges(
      [...loose, ...assembled.flatMap((part) => part.edges ?? [])].filter(({ from, to }) => from !== to),
    ),
  };
}
