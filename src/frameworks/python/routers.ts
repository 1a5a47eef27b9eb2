// Which values are the apps and routers of FastAPI and Flask.
import { argumentFor } from '../../link/values/parameters';
import type { Lazy, LibraryValue, Option } from '../../link/values/value';
import { type Output, pathsOf } from '../framework';
import type { RouterEndpoint } from '../routers/claims';
import { createdKey } from '../routers/identity';
import { libraryBaseOf } from '../subclasses';

const MAKERS: Record<string, { framework: string; isApp: boolean }> = {
  'python:fastapi FastAPI': { framework: 'fastapi', isApp: true },
  'python:fastapi APIRouter': { framework: 'fastapi', isApp: false },
  'python:flask Flask': { framework: 'flask', isApp: true },
  'python:flask Blueprint': { framework: 'flask', isApp: false },
};

export interface Router {
  key: string;
  /** It is given a prefix that is not known. */
  isVague?: boolean;
  origin: NonNullable<RouterEndpoint['origin']>;
}

/** In the spelling of `joinPaths`. Undefined if one is given that is not known. */
export function pathOf(out: Output, path: Lazy | undefined): string | undefined {
  const known = pathsOf(out, path);
  return (known && (known[0] ?? ''))
    ?.replace(/\{(\w+):path\}|<path:(\w+)>/g, ':$1$2*')
    .replace(/\{(\w+):\w+\}|<(?:[^<>]+:)?(\w+)>/g, ':$1$2');
}

interface Made {
  maker: LibraryValue;
  /** Where its settings may stand, the likeliest first. */
  argumentLists: Lazy[][];
  home: string;
  key(): string;
}

function madeBy(out: Output, { value, place }: Option): Made | undefined {
  if (value.kind === 'library' && value.path.endsWith(`${value.name}()`)) {
    const home = value.call?.file.path ?? out.file.path;
    // One that is known only by its annotation stands for itself.
    const key = (): string => (value.call ? createdKey(out, value, value) : `${home}#${value.path}`);
    return { maker: value, argumentLists: [value.call?.args ?? []], home, key };
  }
  const inherited = value.kind === 'instance' ? libraryBaseOf(out.linker.values, value) : undefined;
  if (value.kind !== 'instance' || !inherited) return undefined;
  // A subclass may hand its settings on as `**kwargs`.
  const argumentLists = [inherited.args, value.args ?? []];
  const home = (place ?? out).file.path;
  return { maker: inherited.base, argumentLists, home, key: () => (place ? out.linker.nodeOf(place).id : out.owner) };
}

function routerOf(out: Output, option: Option): Router | undefined {
  const made = madeBy(out, option);
  const kind = made && MAKERS[`${made.maker.module} ${made.maker.name}`];
  if (!kind) return undefined;
  const { framework, isApp } = kind;
  const isFlask = framework === 'flask';
  const given = made.argumentLists.map((args) => argumentFor(args, undefined, isFlask ? 'url_prefix' : 'prefix'));
  const prefix = pathOf(out, given.find(Boolean));
  const app = { id: made.home, folder: out.linker.project.packageOf(made.home) };
  return {
    key: made.key(),
    isVague: prefix === undefined,
    origin: { framework, app, mayHavePrefix: !isApp, prefix },
  };
}

export function routersOf(out: Output, router: Lazy | undefined): Router[] {
  return out.linker.values.of(router).flatMap((option) => routerOf(out, option) ?? []);
}
