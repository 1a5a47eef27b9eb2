// Decides which endpoint a request reaches; a link may reach a route instead.
import { posix } from 'node:path';
import { isTestFile } from '../../model/test-files';
import type { Endpoint, RequestClaim, Rewrite, Route } from '../claims';
import { segmentsOf } from '../paths';
import { type Address, pathOf, UNKNOWN_SEGMENT } from '../requests/address';
import { TRPC } from '../routers/assemble';
import { type Match, PathIndex } from './path-index';
import { bestPerApp, certainty, doubtsOf, idOf, isSettled, type Reach, type Served } from './reach';
import { RouteMatcher } from './route-matcher';

/** A server whose code asks an unknown host for a path that it serves too means another server. */
function isOwnServer({ source: { file } }: RequestClaim, { app, framework }: Served): boolean {
  const folder = `${posix.dirname(app.id)}/`;
  const isClientCode = /x$|\/(client|frontend|web|public|ui)\//.test(file.slice(folder.length - 1)) || isTestFile(file);
  return /^(nestjs|express|fastify|hono)$/.test(framework) && file.startsWith(folder) && !isClientCode;
}

export class Matcher {
  private readonly endpoints = new PathIndex<Served>();
  private readonly routes: RouteMatcher;
  private readonly procedures = new PathIndex<Served>();
  /** One endpoint of each app. */
  private readonly servers: Endpoint[];
  private readonly rewrites: Rewrite[];
  private readonly intercepted: Rewrite[];
  /** The endpoints whose prefix is not known. */
  private readonly unanchored: Set<string>;

  constructor(endpoints: readonly Endpoint[], routes: readonly Route[], rewrites: readonly Rewrite[]) {
    for (const endpoint of endpoints)
      (endpoint.method === TRPC ? this.procedures : this.endpoints).add(
        endpoint.path,
        endpoint,
        endpoint.framework === 'aspnet',
      );
    this.routes = new RouteMatcher(routes);
    this.servers = [...new Map(endpoints.map((endpoint) => [endpoint.app.id, endpoint])).values()];
    this.unanchored = new Set(endpoints.filter(({ mayHavePrefix }) => mayHavePrefix).map(idOf));
    this.intercepted = rewrites.filter(({ folder }) => folder !== undefined);
    this.rewrites = rewrites.filter(({ folder }) => folder === undefined).sort((a, b) => b.from.length - a.from.length);
  }

  /** The app whose server-side code makes the request. */
  serverOf(request: RequestClaim): string | undefined {
    return this.servers.find((endpoint) => isOwnServer(request, endpoint))?.app.id;
  }

  /** Empty where it leads nowhere; undefined where it cannot be told. */
  reach(request: RequestClaim): Reach[] | undefined {
    const { channel, address } = request;
    if (channel === 'http') return address.segments && this.request({ ...request, address: this.rewritten(address) });
    if (!address.segments || address.origin || address.base === 'unknown') return [];
    const routes = this.routes.reach(request);
    if (routes.some(isSettled)) return routes;
    const calls = (this.call({ ...request, address: this.rewritten(address) }) ?? []).filter(isSettled);
    return calls.length > 0 ? calls : channel === 'link' ? [] : routes;
  }

  /** As written, or else with a prefix that an interceptor adds, or without one that the server is not known to have. */
  private request(request: RequestClaim): Reach[] | undefined {
    const { address, folder } = request;
    const asWritten = this.call(request);
    if (address.origin || asWritten?.some(isSettled)) return asWritten;
    const segments = address.segments!;
    const added = this.intercepted
      .filter((rewrite) => rewrite.folder === folder)
      .map(({ to }) => [...segmentsOf(to), ...segments]);
    const shortened =
      this.unanchored.size > 0
        ? [1, 2, 3].filter((count) => count < segments.length).map((count) => segments.slice(count))
        : [];
    for (const other of [...added, ...shortened]) {
      const reaches = this.call({ ...request, address: { ...address, segments: other } }) ?? [];
      const settled = reaches.filter(
        (reach) => isSettled(reach) && (added.includes(other) || this.unanchored.has(reach.id)),
      );
      if (settled.length > 0)
        return settled.map((reach) => ({
          ...reach,
          ...certainty([added.includes(other) ? 'interceptor' : 'unanchored']),
        }));
    }
    return asWritten;
  }

  private rewritten(address: Address): Address {
    const url = pathOf(address);
    const rewrite = this.rewrites.find(({ from }) => `${url}/`.startsWith(from.replace(/\/?$/, '/')));
    if (!rewrite) return address;
    return {
      ...address,
      origin: undefined,
      segments: segmentsOf(`${rewrite.to}/${url.slice(rewrite.from.replace(/\/$/, '').length)}`),
    };
  }

  private call(request: RequestClaim): Reach[] | undefined {
    const { method, address } = request;
    const segments = address.segments!;
    const path = method === TRPC ? segments[0] : pathOf(address);
    const undeclared = (): Reach[] => [
      { id: `api:${method ?? 'ROUTE'} ${path}`, kind: 'calls', isDeclared: false, ...certainty(doubtsOf(address)) },
    ];
    if (address.origin) return undeclared();
    const index = method === TRPC ? this.procedures : this.endpoints;
    const takesMethod = ({ item }: Match<Served>): boolean =>
      method === undefined ||
      [method, 'ROUTE'].includes((item as Endpoint).method) ||
      (method === 'HEAD' && (item as Endpoint).method === 'GET');
    const exact = index.find(segments).filter(takesMethod);
    const isSpecific = (match: Match<Served>): boolean => !match.isWildcard;
    const prefixed =
      address.base && !exact.some(isSpecific)
        ? index.findBelowPrefix(segments).filter((match) => takesMethod(match) && isSpecific(match))
        : [];
    const isUnsure = address.hasTail || address.base === 'unknown';
    // With an unknown base, only static segments show that the project's own server is meant.
    const isWeak = isUnsure || prefixed.length > 0;
    const usable = (prefixed.length > 0 ? prefixed : exact).filter((match) => {
      if (isWeak) return isSpecific(match) && match.rank.startsWith('a') && !isOwnServer(request, match.item);
      // A server's last resort, such as its page for 404, takes only what is certain to come to it.
      return match.rank !== 'c' || (address.base ?? address.port) === undefined;
    });
    const matches = this.ofLikelyApps(request, bestPerApp(usable));
    const apps = new Set(matches.map(({ item }) => item.app.id));
    if (matches.length > apps.size && (method === undefined || prefixed.length > 0)) return undefined;
    const mayBeStatic =
      segments.includes(UNKNOWN_SEGMENT) &&
      !matches.some(isSpecific) &&
      index.find(segments, true).some((match) => takesMethod(match) && isSpecific(match));
    if (mayBeStatic) return undefined;
    const isBlank = segments.length > 0 && segments.every((segment) => segment === UNKNOWN_SEGMENT);
    if (matches.length === 0) return address.hasTail || isBlank ? undefined : undeclared();
    const doubts = certainty([
      ...doubtsOf(address),
      prefixed.length > 0 && 'prefix',
      method === undefined && 'method',
      apps.size > 1 && 'apps',
    ]);
    return matches.map(({ item, isWildcard }) => ({
      id: idOf(item),
      kind: 'calls',
      isDeclared: true,
      isWildcard,
      app: item.app.id,
      ...doubts,
    }));
  }

  /** A wildcard, which is often a proxy, comes last; then the port decides, and then the caller's package. */
  private ofLikelyApps({ address, folder }: RequestClaim, matches: Match<Served>[]): Match<Served>[] {
    const preferences: ((match: Match<Served>) => boolean)[] = [
      ({ item }) => address.port !== undefined && item.app.port === address.port,
      ({ isWildcard }) => !isWildcard,
      ({ item }) => item.app.folder === folder,
      // A Next app's own routes are not there for the pages of another app.
      ({ item }) => item.framework !== 'next' || !this.routes.folders.has(folder),
    ];
    return preferences.reduce((left, prefers) => (left.some(prefers) ? left.filter(prefers) : left), matches);
  }
}
