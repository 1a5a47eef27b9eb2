// The folders from which a Vue app imports by itself: those of Nuxt, or those that it gives to Vite's plugins.
import { posix } from 'node:path';
import { type Config, isRecord, type Project } from '../project';
import { exportedConfig, pluginOptions, recordIn, stringsIn } from './written-config';

export interface ComponentFolder {
  path: string;
  prefix: string;
  /** The folders below it are part of a component's name. */
  pathPrefix: boolean;
  /** They are so even where the file's name repeats them. */
  keepsRepeats?: boolean;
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
  const config = exportedConfig(project, configPath);
  const root = posix.dirname(configPath);
  const hasAppFolder = ['components', 'composables', 'pages', 'layouts', 'utils'].some((name) =>
    project.hasFolder(posix.join(root, 'app', name)),
  );
  const source = posix.join(root, stringsIn(config.srcDir)[0] ?? (hasAppFolder ? 'app' : '.'));
  const locate = (path: string): string =>
    posix.join(/^(~~|@@)\//.test(path) ? root : source, path.replace(/^[~@]+\//, '')).replace(/\/$/, '');
  const imports = recordIn(config.imports);
  const hasPinia = stringsIn([config.modules].flat(2)).includes('@pinia/nuxt');
  const own = [
    'composables',
    'utils',
    ...(hasPinia ? stringsIn(recordIn(config.pinia).storesDirs ?? 'stores') : []),
    ...stringsIn(imports.dirs),
  ];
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

/** What these files of a package give to unplugin-vue-components and unplugin-auto-import, if they use either for Vue. */
export function readViteLayer(project: Project, root: string, paths: readonly string[]): NuxtLayer | undefined {
  const optionsOf = (module: RegExp): Config | undefined =>
    paths.map((path) => pluginOptions(project, path, module)).find(Boolean);
  const tags = optionsOf(/^unplugin-vue-components\/vite$/);
  const names = optionsOf(/^unplugin-auto-import\/vite$/);
  if (!tags && !stringsIn(names?.imports).includes('vue')) return undefined;
  const locate = (path: string): string => posix.join(root, path).replace(/\/$/, '');
  const isPlain = tags && !('globs' in tags || 'globalNamespaces' in tags || tags.deep === false);
  const components = stringsIn(isPlain && ('dirs' in tags ? tags.dirs : 'src/components')).map((path) => ({
    path: locate(path),
    prefix: stringsIn(tags!.prefix).join(''),
    pathPrefix: tags!.directoryAsNamespace === true,
    keepsRepeats: tags!.collapseSamePrefixes !== true,
  }));
  return { root, bases: [], components, imports: { app: stringsIn(names?.dirs).map(locate), server: [] } };
}
