// What tsconfig.json and jsconfig.json say about imports. The libraries for this read the disk and need every base
// installed; here the files are facts, and a base that is absent adds nothing.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { isTameGlob } from '../../model/globs';
import { type Config, foldersUpFrom, isRecord, type Project } from '../project';
import type { ProjectQuestion, Tracker } from '../tracker';
import type { Packages } from './packages';

/** All paths are relative to the project's root. */
export interface Settings {
  folder: string;
  baseUrl?: string;
  paths?: [pattern: string, targets: string[]][];
  rootDir?: string;
  rootDirs?: string[];
  outDir?: string;
  files?: string[];
  include?: string[];
  exclude?: string[];
  references: string[];
}

const MOST_LAYERS = 48;

/** A setting, and the folder of the file that gave it. */
type Layers = Map<string, { value: unknown; folder: string }>;

/** The paths in a setting. */
function strings(value: unknown): string[] {
  return [value].flat().flatMap((item) => (typeof item === 'string' ? item.replaceAll('\\', '/') : []));
}

function covers(given: string[], path: string): boolean {
  const patterns = given.filter(isTameGlob);
  const folders = patterns.map((pattern) => posix.join(pattern, '**'));
  return picomatch.isMatch(path, [...patterns, ...folders], { dot: true });
}

function includes({ folder, files, include, exclude = [] }: Settings, path: string): boolean {
  return files?.includes(path) || (covers(include ?? (files ? [] : [folder]), path) && !covers(exclude, path));
}

export class CompilerSettings {
  private readonly byPath: ProjectQuestion<string, Settings | undefined> = {
    fallback: undefined,
    compute: (_, path) => {
      const config = this.project.config(path);
      return config && this.interpret(path, config);
    },
  };
  private readonly byFolder: ProjectQuestion<string, Settings | undefined> = {
    fallback: undefined,
    compute: (_, start) => {
      for (const folder of foldersUpFrom(start)) {
        const settings = this.at(posix.join(folder, 'tsconfig.json')) ?? this.at(posix.join(folder, 'jsconfig.json'));
        if (settings) return settings;
      }
      return undefined;
    },
  };
  private readonly bySource: ProjectQuestion<string, Settings | undefined> = {
    fallback: undefined,
    compute: (_, path) => {
      const nearest = this.nearest(posix.dirname(path));
      if (!nearest?.references.length || includes(nearest, path)) return nearest;
      const referenced = nearest.references.flatMap((reference) => this.at(reference) ?? []);
      const owner = referenced.find((settings) => includes(settings, path));
      // Bundlers read the aliases of the root file too.
      return owner && (owner.paths || !nearest.paths) ? owner : nearest;
    },
  };

  constructor(
    private readonly project: Project,
    private readonly packages: Packages,
    private readonly tracker: Tracker,
  ) {}

  /** The nearest settings, or those among their references that include the file. */
  ofSource(path: string): Settings | undefined {
    return this.tracker.askProject(this.bySource, path);
  }

  at(path: string): Settings | undefined {
    return this.tracker.askProject(this.byPath, path);
  }

  private nearest(folder: string): Settings | undefined {
    return this.tracker.askProject(this.byFolder, folder);
  }

  private interpret(path: string, config: Config): Settings {
    const own = posix.dirname(path);
    const layers: Layers = new Map();
    this.addLayers(path, layers, new Set());
    const anchor = (folder: string, target: string): string => {
      return target.startsWith('${configDir}')
        ? posix.join(own, target.replace('${configDir}', '.'))
        : posix.join(folder, target);
    };
    const pathsOf = (name: string): string[] | undefined => {
      const layer = layers.get(name);
      return layer && strings(layer.value).map((text) => anchor(layer.folder, text));
    };
    const baseUrl = pathsOf('baseUrl')?.[0];
    const aliases = layers.get('paths');
    const references = Array.isArray(config.references) ? config.references.filter(isRecord) : [];
    return {
      folder: own,
      baseUrl,
      paths: isRecord(aliases?.value)
        ? Object.entries(aliases.value).map(([pattern, targets]) => [
            pattern,
            strings(targets).map((target) => anchor(baseUrl ?? aliases.folder, target)),
          ])
        : undefined,
      rootDir: pathsOf('rootDir')?.[0],
      rootDirs: pathsOf('rootDirs'),
      outDir: pathsOf('outDir')?.[0],
      files: pathsOf('files'),
      include: pathsOf('include'),
      exclude: pathsOf('exclude'),
      references: references
        .flatMap((reference) => strings(reference.path))
        .map((target) => posix.join(own, target, /\.json$/i.test(target) ? '' : 'tsconfig.json')),
    };
  }

  private addLayers(path: string, layers: Layers, seen: Set<string>): void {
    const config = seen.has(path) ? undefined : this.project.config(path);
    if (!config) return;
    if (seen.add(path).size > MOST_LAYERS) return this.tracker.past('depth', undefined);
    const folder = posix.dirname(path);
    for (const base of strings(config.extends)) {
      const stems = base.startsWith('.') ? [posix.join(folder, base)] : this.packages.configStems(path, base);
      const candidates = stems.flatMap((stem) => [stem, `${stem}.json`, posix.join(stem, 'tsconfig.json')]);
      const found = candidates.find((candidate) => this.project.config(candidate));
      if (found) this.addLayers(found, layers, seen);
    }
    const { files, include, exclude, compilerOptions } = config;
    for (const [name, value] of Object.entries({
      files,
      include,
      exclude,
      ...(isRecord(compilerOptions) && compilerOptions),
    })) {
      if (value !== undefined) layers.set(name, { value, folder });
    }
  }
}
