// React Router's framework mode and Remix, where a module is a route: listed in `routes.ts`, or named by its file.
import { posix } from 'node:path';
import { dependencyRange } from '../../link/modules/packages';
import type { SourceFile } from '../../link/source-file';
import { only, type Option } from '../../link/values/value';
import { type Framework, type Output, packageApp, pathsOf } from '../framework';
import { joinPaths } from '../paths';
import { exportTarget } from './exports';
import { type Branch, claimBranch, claimRouteTree, type TreeRouter } from './route-tree';

export const DATA_FUNCTIONS = ['loader', 'action', 'clientLoader', 'clientAction', 'ErrorBoundary'];

const FRAMEWORK = 'react-router';
const ROUTE_CONFIG = '@react-router/dev/routes';
const FILE_CONVENTIONS = /^(@react-router\/fs-routes|remix-flat-routes)$/;

/** A module without a screen is a resource route: an endpoint. */
function contentOf(out: Output, file: SourceFile | undefined): Pick<Branch, 'targets' | 'endpoints'> {
  if (!file) return { targets: [] };
  const screen = exportTarget(out, file, 'default');
  const data = DATA_FUNCTIONS.flatMap((name) => exportTarget(out, file, name, true) ?? []);
  const handlers = screen ? [] : Object.entries({ GET: 'loader', ROUTE: 'action' });
  const endpoints = handlers.flatMap(([method, name]) => {
    const target = exportTarget(out, file, name);
    return target ? { method, target } : [];
  });
  return { targets: screen ? [screen, ...data] : data, endpoints };
}

function moduleAt({ linker: { project } }: Output, folder: string, name: string | undefined): SourceFile | undefined {
  const path = name && project.findSource(posix.join(folder, name).replace(/\.[jt]sx?$/, ''));
  return path ? project.file(path) : undefined;
}

function readEntry(out: Output, { value }: Option): Branch | undefined {
  const { values } = out.linker;
  const content = (name: string | undefined): Pick<Branch, 'targets'> =>
    contentOf(out, moduleAt(out, posix.dirname(out.file.path), name));
  if (value.kind === 'record') return { paths: [], ...content('root'), children: value.sources[0] };
  if (value.kind !== 'library' || value.module !== ROUTE_CONFIG || !value.call) return undefined;
  const { args } = value.call;
  const hasPath = value.name === 'route' || value.name === 'prefix';
  return {
    paths: hasPath ? pathsOf(out, values.of(args[0])) : [],
    isIndex: value.name === 'index',
    ...content(value.name === 'prefix' ? undefined : values.strings(args[hasPath ? 1 : 0])[0]),
    children: args.slice(1).find((arg) => values.of(arg).some((option) => option.value.kind === 'array')),
  };
}

const CONFIG_ROUTER: TreeRouter = { framework: FRAMEWORK, read: readEntry };

function usesFileConventions(out: Output, appFolder: string): boolean {
  const { project } = out.linker;
  const config = moduleAt(out, appFolder, 'routes');
  if (!config)
    return dependencyRange(project.config(posix.join(appFolder, '../package.json')), '@remix-run/react') !== undefined;
  project.readPositions(config);
  return config.facts.imports.some(({ specifier }) => FILE_CONVENTIONS.test(specifier));
}

/** The dotted parts of a route's name. A folder is a route by its `route` file; one that ends in `+` only groups. */
function nameParts(inside: string): string[] | undefined {
  const folders = inside.replace(/\.[jt]sx?$/, '').split('/');
  const stem = folders.pop()!;
  const isInRouteFolder = folders.length > 0 && !folders.at(-1)!.endsWith('+');
  if (folders.slice(0, -1).some((folder) => !folder.endsWith('+')) || /\.(server|client|d|test|spec)$/.test(stem))
    return undefined;
  if (isInRouteFolder && stem !== 'route' && stem !== 'index') return undefined;
  const names = [
    ...folders.map((folder) => folder.replace(/\+$/, '')),
    ...(isInRouteFolder || stem === '_layout' ? [] : [stem]),
  ];
  return names
    .flatMap((name) => name.match(/(\[[^\]]*\]|[^.])+/g) ?? [])
    .map((part) => (part === 'index' && folders.length > 0 ? '_index' : part));
}

function urlSegment(part: string): string {
  const optional = /^\((.*)\)$/.exec(part)?.[1];
  if (optional !== undefined) return `${urlSegment(optional)}?`;
  return part.startsWith('_')
    ? ''
    : part
        .replace(/_$/, '')
        .replace(/^\$(?=\w)/, ':')
        .replace(/[[\]]/g, '');
}

function claimFileRoute(out: Output): void {
  const [, appFolder, inside] = /^(.*?\bapp)\/routes\/(.+)$/.exec(out.file.path) ?? [];
  const parts = inside && usesFileConventions(out, appFolder!) ? nameParts(inside) : undefined;
  if (!parts) return;
  const content = contentOf(out, out.file);
  const [first] = content.targets;
  if (!first) return;
  const scope = `/${parts.join('/')}`;
  const isIndex = parts.at(-1) === '_index';
  if (!isIndex) out.claim({ kind: 'layout', app: packageApp(out), scope, targets: content.targets });
  if (!isIndex && parts.at(-1)?.startsWith('_')) return;
  const targets = [...content.targets, ...contentOf(out, moduleAt(out, appFolder!, 'root')).targets];
  const route = {
    framework: FRAMEWORK,
    path: joinPaths(...parts.map(urlSegment)),
    source: first.source,
    targets,
    scope,
  };
  claimBranch(out, route, content.endpoints);
}

export const routeModules: Framework = {
  evaluate(call) {
    // The list that `prefix` returns is spread, so it is held as a list of the one call.
    return call.module === ROUTE_CONFIG && call.name === 'prefix'
      ? only({ kind: 'array', items: [only(call)] })
      : undefined;
  },

  file(out) {
    const { file, linker } = out;
    claimFileRoute(out);
    if (
      !/(^|\/)routes\.[jt]s$/.test(file.path) ||
      !file.facts.imports.some(({ specifier }) => specifier === ROUTE_CONFIG)
    )
      return;
    const routes = linker.values.ofMeaning(linker.names.exportOf(file, 'default'));
    claimRouteTree(out, CONFIG_ROUTER, only({ kind: 'record', fields: new Map(), sources: [routes] }));
  },
};
