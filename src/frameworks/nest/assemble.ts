// Puts Nest's claims together: which app serves a controller and at what path, and what a token injects.
import { nearestTo } from '../../link/project';
import { groupBy } from '../../model/collections';
import type { GraphEdge } from '../../model/graph';
import { type App, type Claim, claimsOf, type Endpoint, type Target } from '../claims';
import { isUnder, joinPaths } from '../paths';
import {
  NEUTRAL,
  type NestHandler,
  type NestMiddleware,
  type NestModule,
  type NestSetting,
  overridesOf,
} from './claims';

interface Server extends Pick<NestSetting, 'prefix' | 'versioning'> {
  app: App;
  modules: NestModule[];
  /** The module of each controller and provider. */
  homes: Map<string, string>;
  enhancers: Target[];
  middleware: NestMiddleware[];
}

function reachable(modules: Map<string, NestModule[]>, roots: Iterable<string>): NestModule[] {
  const ids = new Set(roots);
  for (const id of ids)
    for (const { imports } of modules.get(id) ?? []) for (const imported of imports) ids.add(imported);
  return [...ids].flatMap((id) => modules.get(id) ?? []);
}

function serverOf(app: App, modules: NestModule[], settings: NestSetting[], claims: readonly Claim[]): Server {
  const ids = new Set(modules.map(({ id }) => id));
  return {
    app: { ...app, port: settings.find(({ port }) => port)?.port },
    prefix: settings.find(({ prefix }) => prefix)?.prefix,
    versioning: settings.find(({ versioning }) => versioning)?.versioning,
    modules,
    homes: new Map(modules.flatMap(({ id, members }) => members.map((member) => [member, id] as const))),
    enhancers: [...settings, ...modules].flatMap(({ enhancers }) => enhancers ?? []),
    middleware: claimsOf(claims, 'nest-middleware').filter(({ module }) => ids.has(module)),
  };
}

function endpointsOf(server: Server, handler: NestHandler): Endpoint[] {
  const { app, prefix, versioning } = server;
  const { controller, method, source } = handler;
  const home = server.homes.get(controller);
  const mounted = server.modules.flatMap(({ paths }) => paths).find(({ module }) => module === home)?.path ?? '';
  const path = joinPaths(mounted, handler.path);
  const isExcluded = prefix?.excluded.some(
    (route) => (route.method ?? method) === method && isUnder(route.path, path, true),
  );
  const versions = !versioning ? [] : handler.versions.length > 0 ? handler.versions : versioning.defaults;
  const middleware = server.middleware.filter(
    ({ controllers, paths, excluded }) =>
      (controllers.includes(controller) || paths.some((pattern) => isUnder(pattern, path))) &&
      !excluded.some((pattern) => isUnder(pattern, path, true)),
  );
  const targets = [...handler.targets, ...server.enhancers, ...middleware.flatMap((applied) => applied.targets)];
  return (versions.length > 0 ? versions : [NEUTRAL]).map((version) => {
    const served = joinPaths(
      isExcluded ? '' : (prefix?.path ?? ''),
      version === NEUTRAL ? '' : versioning!.prefix + version,
      path,
    );
    return {
      kind: 'endpoint',
      app,
      framework: 'nestjs',
      method,
      path: served,
      source,
      targets,
      mayHavePrefix: prefix && prefix.path === undefined,
    };
  });
}

function injectionEdges(claims: readonly Claim[], modules: Map<string, NestModule[]>): GraphEdge[] {
  const all = [...modules.values()].flat();
  const bindings = groupBy(
    all.flatMap(({ id, bindings: own }) => own.map((binding) => ({ ...binding, module: id }))),
    ({ token }) => token,
  );
  return claimsOf(claims, 'nest-injection').flatMap(({ from, token, fallback, methods = [], source }) => {
    const candidates = bindings.get(token) ?? [];
    const homes = candidates.length > 0 ? all.filter(({ members }) => members.includes(from)) : [];
    const boundIn = (ids: string[]): typeof candidates => candidates.filter(({ module }) => ids.includes(module));
    const [chosen = []] = [
      boundIn(homes.map(({ id }) => id)),
      boundIn(
        reachable(
          modules,
          homes.map(({ id }) => id),
        ).map(({ id }) => id),
      ),
      // A class that is its own provider needs no binding; any other token is bound by a global module.
      token === fallback && all.some(({ members }) => members.includes(token))
        ? []
        : nearestTo(source.file, candidates, ({ module }) => module),
    ].filter((found) => found.length > 0);
    const targets = chosen.length > 0 ? chosen.map(({ to }) => to) : fallback ? [fallback] : [];
    const injections = targets.map((to): GraphEdge => ({ from, to, kind: 'injects', source }));
    return [...injections, ...chosen.flatMap((binding) => overridesOf(binding.methods, methods, source))];
  });
}

export function assembleNest(claims: readonly Claim[]): { endpoints: Endpoint[]; edges: GraphEdge[] } {
  const modules = groupBy(claimsOf(claims, 'nest-module'), ({ id }) => id);
  const apps = claimsOf(claims, 'nest-app');
  const settings = claimsOf(claims, 'nest-setting');
  const servers = apps.map((claim) => {
    const own = settings.filter(({ app, file }) =>
      app ? app === claim.app.id : nearestTo(file, apps, (other) => other.app.id).includes(claim),
    );
    return serverOf(claim.app, reachable(modules, claim.rootModule ? [claim.rootModule] : []), own, claims);
  });
  const standIns = new Map<string, Server>();
  const standIn = (app: App): Server => {
    const inPackage = [...modules.values()]
      .flat()
      .filter(({ id }) => app.folder === '.' || id.startsWith(`${app.folder}/`));
    if (!standIns.has(app.id)) standIns.set(app.id, serverOf(app, inPackage, [], claims));
    return standIns.get(app.id)!;
  };
  const endpoints = claimsOf(claims, 'nest-handler').flatMap((handler) => {
    const serving = servers.filter(({ homes }) => homes.has(handler.controller));
    // A module may be assembled in a way that cannot be followed, so a controller that none lists is the nearest app's.
    const nearest = nearestTo(handler.source.file, servers, ({ app }) => app.id).slice(0, 1);
    return (serving.length > 0 ? serving : nearest.length > 0 ? nearest : [standIn(handler.app)]).flatMap((server) =>
      endpointsOf(server, handler),
    );
  });
  return { endpoints, edges: injectionEdges(claims, modules) };
}
