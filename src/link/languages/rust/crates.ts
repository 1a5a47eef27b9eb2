// The crates of a project, as its manifests give them.
import { posix } from 'node:path';
import { type Dependency, LIBRARIES, type Manifest } from '../../../languages/rust/scope';
import { mark } from '../../../model/offers';
import type { Names } from '../../names';
import { foldersUpFrom } from '../../project';
import type { SourceFile } from '../../source-file';
import { question } from './questions';

const OF_THE_RUNTIME = ['std', 'core', 'alloc', 'proc_macro'];
/** Below a package's folder. */
const FOUND_BY_CARGO = /^(build|src\/(lib|main)|(src\/bin|tests|examples|benches)\/[^/]+(\/main)?)\.rs$/;

function manifestIn({ project }: Names, folder: string): Manifest | undefined {
  return project.config(posix.join(folder, 'Cargo.toml')) as Manifest | undefined;
}

/** Where a dependency lies in the project, and whether the code knows it by another name than its own. */
function located(given: Dependency, workspace: Manifest['workspace']): Dependency {
  const inherited = given.isInherited && workspace?.dependencies.find(({ name }) => name === given.name);
  const dependency = inherited || given;
  const patch = workspace?.patches.find(({ name }) => name === (dependency.package ?? dependency.name));
  return { ...dependency, folder: dependency.folder ?? patch?.folder };
}

/** The crates that the code of a file can name, each with its root if that is in the project. */
export const cratesOf = question<ReadonlyMap<string, string | undefined>>(new Map(), (names, file) => {
  const folder = names.project.packageOf(file.path);
  const manifest = manifestIn(names, folder);
  const crates = new Map<string, string | undefined>(OF_THE_RUNTIME.map((name) => [name, undefined]));
  if (manifest?.library) crates.set(manifest.library.name, manifest.library.path);
  const workspace = foldersUpFrom(folder).reduce(
    (found: Manifest['workspace'], above) => found ?? manifestIn(names, above)?.workspace,
    undefined,
  );
  for (const given of manifest?.dependencies ?? []) {
    const dependency = located(given, workspace);
    const library = dependency.folder === undefined ? undefined : manifestIn(names, dependency.folder)?.library;
    crates.set(dependency.package || !library ? dependency.name : library.name, library?.path);
  }
  return crates;
});

/** Where no manifest names a file's dependencies, a crate is taken to be called as its folder is. */
export function crateByFolder(names: Names, file: SourceFile, name: string): string | undefined {
  if (manifestIn(names, names.project.packageOf(file.path))?.library) return undefined;
  const roots = names.project.markedPaths(mark.inSpace('rust', LIBRARIES, name));
  return roots.length === 1 ? roots[0] : undefined;
}

export function isCrateRoot(names: Names, { path }: SourceFile): boolean {
  const folder = names.project.packageOf(path);
  const manifest = manifestIn(names, folder);
  return (
    /(^|\/)(lib|main)\.rs$/.test(path) ||
    FOUND_BY_CARGO.test(folder === '.' ? path : path.slice(folder.length + 1)) ||
    manifest?.library?.path === path ||
    (manifest?.targets.includes(path) ?? false)
  );
}
