// The names that a Vue or a Svelte file has without an import. Vite's plugins that supply some count as an app of one layer.
import { posix } from 'node:path';
import { camelCase } from '../../model/casing';
import { groupBy } from '../../model/collections';
import { mark } from '../../model/offers';
import type { Meaning, Names } from '../names';
import { foldersUpFrom, type Project } from '../project';
import type { SourceFile } from '../source-file';
import type { ProjectQuestion } from '../tracker';
import { type NuxtLayer, readNuxtLayer, readViteLayer } from './nuxt-config';

type Side = keyof NuxtLayer['imports'];
type Exports = Map<string, [path: string, name: string]>;

/** The names of libraries of which the linker knows more than that they are a library's. */
const OF_LIBRARIES = Object.entries({
  vue: /^((shallowR|r)(ef|eactive)|computed|inject|readonly|watch|unref|to(Value|Refs?)|(mark|to)Raw|(defineAsync|resolve)Component|(Computed|Maybe)?Ref|useTemplateRef|define(Props|Model)|withDefaults)$/,
  pinia: /^(defineStore|storeToRefs)$/,
  '#app': /^(defineNuxtPlugin|useState|useNuxtApp)$/,
});
const HAS_RUNES = /\.svelte(\.[^/]+)?$/i;
const SCRIPT = /(?<!\.d)\.[cm]?[jt]sx?$/;

function ofLibrary(name: string): Meaning | undefined {
  const [module] = OF_LIBRARIES.find(([, known]) => known.test(name)) ?? [];
  return module === undefined ? undefined : { kind: 'library', module, name };
}

function isListed(path: string, entry: string): boolean {
  const [folder, below] = entry.split(/\/(?=\*)/);
  if (below?.startsWith('**')) return path.startsWith(`${folder}/`);
  if (below === undefined) return path === entry || posix.dirname(path) === entry;
  // `composables/*/index.ts`
  const isNested = entry.includes('*/');
  if (isNested && entry.includes('*/index') && posix.parse(path).name !== 'index') return false;
  return posix.dirname(isNested ? posix.dirname(path) : path) === folder;
}

function filesOf(project: Project, entry: string): string[] {
  const folder = entry.split('/*')[0]!;
  const paths = SCRIPT.test(folder)
    ? [project.findSource(folder.replace(SCRIPT, '')) ?? '']
    : project.pathsBelow(folder);
  return paths.filter((path) => SCRIPT.test(path) && isListed(path, entry));
}

export class Nuxt {
  private readonly layers: ProjectQuestion<'*', Map<string, NuxtLayer>> = {
    fallback: new Map(),
    compute: () => {
      const { project } = this.names;
      const paths = project.markedPaths(mark.appConfig);
      const layers = [
        ...Array.from(
          groupBy(paths, (path) => project.packageOf(path)),
          ([root, own]) => readViteLayer(project, root, own) ?? [],
        ).flat(),
        ...paths
          .filter((path) => posix.basename(path).startsWith('nuxt.config.'))
          .map((path) => readNuxtLayer(project, path)),
      ];
      return new Map(layers.map((layer) => [layer.root, layer]));
    },
  };
  /** About a side and a layer's root, with a space between them. */
  private readonly exports: ProjectQuestion<string, Exports> = {
    fallback: new Map(),
    compute: (_, subject) => {
      const cut = subject.indexOf(' ');
      return this.findExports(this.all.get(subject.slice(cut + 1))!, subject.slice(0, cut) as Side);
    },
  };

  constructor(private readonly names: Names) {}

  private get all(): Map<string, NuxtLayer> {
    return this.names.tracker.askProject(this.layers, '*');
  }

  /** The layer that a file lies in. */
  layerOf(path: string): NuxtLayer | undefined {
    const { all } = this;
    const root = all.size === 0 ? undefined : foldersUpFrom(posix.dirname(path)).find((folder) => all.has(folder));
    return root === undefined ? undefined : all.get(root);
  }

  /** The layers whose components and names the files of a layer see. An earlier one overrides a later. */
  seenFrom(layer: NuxtLayer): NuxtLayer[] {
    const { all } = this;
    const hostOf = ({ root }: NuxtLayer): NuxtLayer | undefined =>
      /(^|\/)layers\/[^/]+$/.test(root) ? all.get(posix.dirname(posix.dirname(root))) : undefined;
    const seen = new Set([hostOf(layer) ?? layer]);
    for (const next of seen) {
      for (const other of [...all.values()].reverse()) if (hostOf(other) === next) seen.add(other);
      for (const base of next.bases) if (all.has(base)) seen.add(all.get(base)!);
    }
    return [...seen];
  }

  /** For a name that the file neither declares nor imports. */
  autoImport(file: SourceFile, name: string): Meaning | undefined {
    const { names } = this;
    if ((name === '$state' || name === '$derived') && HAS_RUNES.test(file.path))
      return { kind: 'library', module: 'svelte', name };
    const layer = this.layerOf(file.path);
    if (!layer) return file.path.endsWith('.vue') ? ofLibrary(name) : undefined;
    const side: Side = file.path.startsWith(posix.join(layer.root, 'server/')) ? 'server' : 'app';
    const found = names.tracker.askProject(this.exports, `${side} ${layer.root}`).get(name);
    return found ? names.exportOf(names.project.file(found[0]), found[1]) : ofLibrary(name);
  }

  private findExports(layer: NuxtLayer, side: Side): Exports {
    const { names } = this;
    const entries = this.seenFrom(layer)
      .reverse()
      .flatMap(({ imports }) => imports[side]);
    const exports: Exports = new Map();
    for (const path of entries.flatMap((entry) => filesOf(names.project, entry))) {
      const { dir, name: stem } = posix.parse(path);
      const ownName = camelCase(stem === 'index' ? posix.basename(dir) : stem);
      for (const name of names.exportNames(names.project.file(path)))
        exports.set(name === 'default' ? ownName : name, [path, name]);
    }
    return exports;
  }
}
