// The folders of a Nuxt app, from its conventions and from what its configuration spells out.
import { posix } from 'node:path';
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import { type Config, isRecord, type Project } from '../project';
import type { SourceFile } from '../source-file';

export interface ComponentFolder {
  path: string;
  prefix: string;
  /** The folders below it are part of a component's name. */
  pathPrefix: boolean;
}

export interface NuxtLayer {
  root: string;
  /** The roots of the layers that it extends. */
  bases: string[];
  /** The first that holds a file names it. */
  components: ComponentFolder[];
  /** Files, or folders; one that ends in `/**` counts with all below it. */
  imports: { app: string[]; server: string[] };
}

/** What is computed comes out as null. */
function plainData(file: SourceFile, id: ExprId = UNKNOWN_EXPR): unknown {
  const expr = file.expr(id);
  if (expr.kind === 'literal') return expr.value;
  if (expr.kind === 'array') return expr.items.map((item) => plainData(file, item));
  if (expr.kind !== 'object') return null;
  return Object.fromEntries(expr.members.map(({ name, value }) => [name, plainData(file, value)]));
}

function configOf(file: SourceFile): Config {
  const exported = file.expr(file.exports.get('default') ?? UNKNOWN_EXPR);
  const value = exported.kind === 'name' ? file.slots.get(exported.name)?.value : undefined;
  const expr = file.expr(value ?? UNKNOWN_EXPR);
  const config = plainData(file, expr.kind === 'call' ? expr.args[0] : value);
  return isRecord(config) ? config : {};
}

function stringsIn(list: unknown): string[] {
  return [list].flat().filter((item) => typeof item === 'string');
}

function componentFolders(setting: unknown, locate: (path: string) => string): ComponentFolder[] {
  const given = isRecord(setting) && 'dirs' in setting ? setting.dirs : setting;
  const isDefault = given === undefined || given === true || (isRecord(given) && !('path' in given));
  const entries: unknown[] = isDefault ? ['components/islands', 'components/global', 'components'] : [given].flat();
  const folders = entries.flatMap((entry) => {
    const { path, prefix, pathPrefix } = isRecord(entry) ? entry : ({ path: entry } as Config);
    if (typeof path !== 'string' || prefix === null || pathPrefix === null) return [];
    return { path: locate(path), prefix: stringsIn(prefix).join(''), pathPrefix: pathPrefix !== false };
  });
  return folders.sort((a, b) => b.path.split('/').length - a.path.split('/').length);
}

export function readNuxtLayer(project: Project, configPath: string): NuxtLayer {
  const file = project.file(configPath);
  project.readPositions(file);
  const config = configOf(file);
  const root = posix.dirname(configPath);
  const hasAppFolder = ['components', 'composables', 'pages', 'layouts', 'utils'].some((name) =>
    project.hasFolder(posix.join(root, 'app', name)),
  );
  const source = posix.join(root, stringsIn(config.srcDir)[0] ?? (hasAppFolder ? 'app' : '.'));
  const locate = (path: string): string =>
    posix.join(/^(~~|@@)\//.test(path) ? root : source, path.replace(/^[~@]+\//, '')).replace(/\/$/, '');
  const imports = isRecord(config.imports) ? config.imports : {};
  const hasPinia = stringsIn([config.modules].flat(2)).includes('@pinia/nuxt');
  const own = ['composables', 'utils', ...(hasPinia ? ['stores'] : []), ...stringsIn(imports.dirs)];
  const shared = ['~~/shared/utils', '~~/shared/types'];
  return {
    root,
    bases: stringsIn(config.extends).flatMap((base) => (base.startsWith('.') ? posix.join(root, base, '.') : [])),
    components: componentFolders(config.components, locate),
    imports: {
      app: imports.autoImport === false ? [] : [...shared, ...own].map(locate),
      server: [...shared, '~~/server/utils/**'].map(locate),
    },
  };
}
