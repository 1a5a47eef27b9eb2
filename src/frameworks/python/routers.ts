// Which values are the apps and routers of FastAPI and Flask.
import { type Lazy, type LibraryCall, type LibraryValue } from '../../link/values/value';
import { namedArgument, type Output, pathsOf } from '../framework';
import type { RouterEndpoint } from '../routers/claims';
import { createdKey } from '../routers/identity';

const MAKERS: Record<string, { framework: string; isApp: boolean }> = {
  'python:fastapi FastAPI': { framework: 'fastapi', isApp: true },
  'python:fastapi APIRouter': { framework: 'fastapi', isApp: false },
  'python:flask Flask': { framework: 'flask', isApp: true },
  'python:flask Blueprint': { framework: 'flask', isApp: false },
};

export interface Router {
  key: string;
  /** FastAPI's goes before all that the router has. A blueprint's is in `origin`, since its mount may replace it. */
  prefix: string;
  origin: NonNullable<RouterEndpoint['origin']>;
}

/** In the spelling of `joinPaths`. Undefined if one is given that is not known. */
export function pathOf(out: Output, path: Lazy | undefined): string | undefined {
  const known = pathsOf(out, path);
  return (known && (known[0] ?? ''))
    ?.replace(/\{(\w+):path\}|<path:(\w+)>/g, ':$1$2*')
    .replace(/\{(\w+):\w+\}|<(?:[^<>]+:)?(\w+)>/g, ':$1$2');
}

function routerOf(out: Output, value: LibraryValue): Router | undefined {
  const maker = value.path.endsWith(`${value.name}()`) ? MAKERS[`${value.module} ${value.name}`] : undefined;
  if (!maker) return undefined;
  const { framework, isApp } = maker;
  const option = framework === 'flask' ? 'url_prefix' : 'prefix';
  const prefix = value.call && pathOf(out, namedArgument(value as LibraryCall, option));
  const home = value.call?.file.path ?? out.file.path;
  const app = { id: home, folder: out.linker.project.packageOf(home) };
  return {
    // One that is known only by its annotation stands for itself.
    key: value.call ? createdKey(out, value, value) : `${home}#${value.path}`,
    prefix: framework === 'flask' ? '' : (prefix ?? ''),
    origin: { framework, app, mayHavePrefix: !isApp, prefix: framework === 'flask' ? prefix : undefined },
  };
}

export function routersOf(out: Output, router: Lazy | undefined): Router[] {
  return out.linker.values.of(router).flatMap(({ value }) => (value.kind === 'library' && routerOf(out, value)) || []);
}
