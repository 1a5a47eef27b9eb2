// Walks each tree of routers from its root, joining the paths on the way.
import { groupBy, unique } from '../../model/collections';
import type { Source, Unresolved } from '../../model/graph';
import { limitSite } from '../../model/limits';
import { type Claim, claimsOf, type Endpoint } from '../claims';
import { isUnder, joinPaths } from '../paths';
import type { RouterEndpoint, RouterMount } from './claims';

export const TRPC = 'TRPC';

/** Routers that mount each other in many ways could multiply without end. */
const MOST_VISITS_OF_A_ROUTER = 200;
const DEEPEST_MOUNT = 64;

interface Active {
  path: string;
  handlers: string[];
}

/** In place of a router's key: the plugins in the folder that follows. */
export const AUTOLOAD = 'autoload ';

/** Each plugin in such a folder is mounted under the folders that it lies in. */
function withAutoloads(mounts: RouterMount[], routes: readonly RouterEndpoint[]): RouterMount[] {
  const mounted = new Set(mounts.map(({ child }) => child));
  const plugins = unique([...routes, ...mounts].map(({ router }) => router)).filter(
    (router) => router.endsWith('(0)') && !mounted.has(router),
  );
  return mounts.flatMap((mount) => {
    if (!mount.child.startsWith(AUTOLOAD)) return mount;
    const folder = mount.child.slice(AUTOLOAD.length);
    return plugins
      .filter((plugin) => plugin.startsWith(folder))
      .map((child) => {
        const folders = child.slice(folder.length).split('/').slice(0, -1);
        return { ...mount, child, path: joinPaths(mount.path, ...folders.map((name) => name.replace(/^_/, ':'))) };
      });
  });
}

export function assembleRouters(claims: readonly Claim[]): { endpoints: Endpoint[]; unresolved: Unresolved[] } {
  const routes = claimsOf(claims, 'router-endpoint');
  const mounts = withAutoloads(claimsOf(claims, 'router-mount'), routes);
  const routesOf = groupBy(routes, ({ router }) => router);
  const mountsOf = groupBy(mounts, ({ router }) => router);
  const middlewareOf = groupBy(claimsOf(claims, 'router-middleware'), ({ router }) => router);
  const ports = new Map(claimsOf(claims, 'router-port').map(({ router, port }) => [router, port]));
  const origins = new Map(
    [...routes, ...mounts].flatMap(({ router, origin }) => (origin ? [[router, origin] as const] : [])),
  );
  const reached = new Set(origins.keys());
  const mounted = new Set<string>();
  for (const router of reached) {
    for (const { child } of mountsOf.get(router) ?? []) {
      reached.add(child);
      if (child !== router) mounted.add(child);
    }
  }

  // A function may be handed a router many times and register nothing on it, which must not use up the visits.
  const mountsAbove = groupBy(mounts, ({ child }) => child);
  const serving = new Set(routesOf.keys());
  for (const child of serving) for (const { router } of mountsAbove.get(child) ?? []) serving.add(router);

  const endpoints: Endpoint[] = [];
  const visits = new Map<string, number>();
  const cutMounts = new Map<string, Source>();
  const visit = (
    router: string,
    origin: NonNullable<RouterEndpoint['origin']>,
    prefix: string,
    active: Active[],
    above: string[],
  ): void => {
    if (above.includes(router)) return;
    visits.set(router, (visits.get(router) ?? 0) + 1);
    const before = ({ file, line }: Source): Active[] => [
      ...active,
      ...(middlewareOf.get(router) ?? [])
        .filter(({ source }) => source.file !== file || source.line <= line)
        .map(({ path, handlers }) => ({ path: joinPaths(prefix, path), handlers })),
    ];
    for (const { method, path: own, source, targets, handlers } of routesOf.get(router) ?? []) {
      const path = joinPaths(prefix, own);
      const around = before(source).flatMap((middleware) =>
        isUnder(middleware.path, path) ? middleware.handlers : [],
      );
      const served = method === TRPC ? path.slice(1).replaceAll('/', '.') : path;
      endpoints.push({
        kind: 'endpoint',
        ...origin,
        method,
        path: served,
        source,
        targets,
        handlers: [...handlers, ...around],
      });
    }
    for (const { child, path, source, handlers } of mountsOf.get(router) ?? []) {
      if (!serving.has(child)) continue;
      // What a factory's product mounts has no place in the source, and is cut where the product is.
      const isPastLimit = above.length >= DEEPEST_MOUNT || (visits.get(child) ?? 0) >= MOST_VISITS_OF_A_ROUTER;
      if (source.file && isPastLimit) cutMounts.set(child, source);
      else
        visit(child, origin, joinPaths(prefix, path), [...before(source), { path: '/', handlers }], [...above, router]);
    }
  };
  for (const [router, { prefix = '/', ...origin }] of origins) {
    if (!mounted.has(router))
      visit(router, { ...origin, app: { ...origin.app, port: ports.get(router) } }, prefix, [], []);
  }
  return { endpoints, unresolved: [...cutMounts.values()].map((source) => limitSite('routers', source)) };
}
