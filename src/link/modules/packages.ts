// The project's own packages, found by their manifests, with nothing installed and nothing built.
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { type Package as Manifest, resolve } from 'resolve.exports';
import { NONE } from '../../model/collections';
import { isTameGlob } from '../../model/globs';
import { mark } from '../../model/offers';
import { type Config, foldersUpFrom, isRecord, nearestTo, type Project } from '../project';
import type { ProjectQuestion, Tracker } from '../tracker';

export interface Package {
  folder: string;
  manifest: Config;
}

const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];
/** Each is tried in turn, since only some of a package's targets may lead to a source file. */
const CONDITIONS = [
  ['source', 'development', 'import'],
  ['types', 'import'],
  ['import', 'node'],
  ['import', 'browser'],
  ['require', 'node'],
];
const LOCAL_RANGE = /^(workspace:|file:|link:|portal:|\*$)/;

export function dependencyRange(manifest: Config | undefined, name: string): string | undefined {
  for (const field of DEPENDENCY_FIELDS) {
    const ranges = manifest?.[field];
    if (isRecord(ranges) && typeof ranges[name] === 'string') return ranges[name];
  }
  return undefined;
}

export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const segments = specifier.split('/');
  const length = specifier.startsWith('@') ? 2 : 1;
  return { name: segments.slice(0, length).join('/'), subpath: segments.slice(length).join('/') };
}

/** What a package's `exports` (for `./x`) or `imports` (for `#x`) map an entry to. */
export function mappedTargets({ manifest }: Package, entry: string): string[] {
  return CONDITIONS.flatMap((conditions) => {
    try {
      return resolve({ name: '', ...manifest } as Manifest, entry, { conditions, unsafe: true }) ?? [];
    } catch {
      // The library throws for an entry or a condition that the map lacks.
      return [];
    }
  });
}

export class Packages {
  private readonly byFolder: ProjectQuestion<string, Package | undefined> = {
    fallback: undefined,
    compute: (_, folder) => {
      const manifest = this.project.config(posix.join(folder, 'package.json'));
      return manifest && { folder, manifest };
    },
  };
  private readonly aroundFolder: ProjectQuestion<string, readonly Package[]> = {
    fallback: NONE,
    compute: (_, start) => foldersUpFrom(start).flatMap((folder) => this.at(folder) ?? []),
  };

  constructor(
    private readonly project: Project,
    private readonly tracker: Tracker,
  ) {}

  /** The packages that a file lies in, nearest first. */
  around(path: string): readonly Package[] {
    return this.tracker.askProject(this.aroundFolder, posix.dirname(path));
  }

  /** The package of the project that a name means for `importer`, unless it means a published one. */
  named(importer: string, name: string): Package | undefined {
    const candidates = this.project.markedPaths(mark.package(name));
    if (candidates.length === 0 || isBuiltin(name)) return undefined;
    const path = nearestTo(importer, candidates, (candidate) => candidate)[0]!;
    const found = this.at(posix.dirname(path));
    const asking = this.around(importer).find(({ manifest }) => dependencyRange(manifest, name) !== undefined);
    const range = dependencyRange(asking?.manifest, name);
    if (!found || range === undefined || LOCAL_RANGE.test(range)) return found;
    if (asking?.folder === found.folder) return undefined;
    const isWorkspace = this.around(path).some(
      ({ folder, manifest }) =>
        folder !== found.folder && this.listsWorkspace(manifest, posix.relative(folder, found.folder)),
    );
    return isWorkspace || range.replace(/^[~^]/, '') === found.manifest.version ? found : undefined;
  }

  /** Where the base that a tsconfig names in a package of the project may lie. */
  configStems(importer: string, specifier: string): string[] {
    const { name, subpath } = splitSpecifier(specifier);
    const found = this.named(importer, name);
    return found
      ? [...mappedTargets(found, subpath ? `./${subpath}` : '.'), subpath].map((target) =>
          posix.join(found.folder, target),
        )
      : [];
  }

  at(folder: string): Package | undefined {
    return this.tracker.askProject(this.byFolder, folder);
  }

  private listsWorkspace({ workspaces }: Config, folder: string): boolean {
    const patterns: unknown = isRecord(workspaces) ? workspaces.packages : workspaces;
    return (
      Array.isArray(patterns) &&
      patterns.some(
        (pattern) =>
          typeof pattern === 'string' &&
          /^[^!/]/.test(pattern) &&
          isTameGlob(pattern) &&
          picomatch.isMatch(folder, pattern.replace(/\/$/, '')),
      )
    );
  }
}
