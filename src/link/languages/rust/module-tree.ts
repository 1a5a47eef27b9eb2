// Which file a `mod` declares, and which module a file lies in. The `space` of a module is the key of an inline one.
import { posix } from 'node:path';
import {
  keyIn,
  MODULE_FILES,
  type ModuleItem,
  type RustScope,
  splitKey,
  type Use,
} from '../../../languages/rust/scope';
import { groupBy } from '../../../model/collections';
import { mark } from '../../../model/offers';
import type { ModuleMeaning, Names } from '../../names';
import type { SourceFile } from '../../source-file';
import { isCrateRoot } from './crates';
import { question } from './questions';

interface Scope extends RustScope {
  modulesByKey: ReadonlyMap<string, ModuleItem[]>;
  modulesByFile: ReadonlyMap<string, { path: string; item: ModuleItem }[]>;
  inclusions: ModuleItem[];
  usesByKey: ReadonlyMap<string, Use[]>;
}

interface Parent {
  module: ModuleMeaning;
  isPlaced?: true;
  isIncluded?: true;
}

function indexed(scope: RustScope = { modules: [], uses: [], macroCrates: [] }): Scope {
  const files = scope.modules.flatMap((item) => item.files?.map(({ path }) => ({ path, item })) ?? []);
  return {
    ...scope,
    modulesByKey: groupBy(scope.modules, ({ key }) => key),
    modulesByFile: groupBy(files, ({ path }) => path),
    inclusions: scope.modules.filter(({ isIncluded }) => isIncluded),
    usesByKey: groupBy(scope.uses, ({ module, name }) => keyIn(module, name)),
  };
}

export const scopeOf = question(indexed(), ({ project }, file) => indexed(project.scopeOf<RustScope>(file)));

export function moduleAt(file: SourceFile, key = ''): ModuleMeaning {
  return { kind: 'module', file, space: key || undefined };
}

export function fileAt({ project }: Names, path: string): SourceFile | undefined {
  const found = project.findSource(path.replace(/\.rs$/, ''), ['.rs']);
  return found === undefined ? undefined : project.file(found);
}

/** The files that a `mod` may stand for: several only where `cfg_attr` chooses its path. */
function filesOf(names: Names, file: SourceFile, { files = [], isPlaced }: ModuleItem): SourceFile[] {
  const found: SourceFile[] = [];
  for (const { path, needsRoot } of files) {
    const child = found.length === 0 || isPlaced ? fileAt(names, path) : undefined;
    if (!child || child === file) continue;
    if (!needsRoot || isCrateRoot(names, file) || (declarerOf(names, file)?.isPlaced ?? !declarerOf(names, file)))
      found.push(child);
  }
  return found;
}

/** Undefined where its file is not there. */
export function declaredBy(names: Names, file: SourceFile, item: ModuleItem): ModuleMeaning | undefined {
  if (!item.files) return moduleAt(file, item.key);
  const [child] = filesOf(names, file, item);
  return child && moduleAt(child);
}

/** All the files that `#[cfg]` or `cfg_attr` may choose for a module. */
export function choicesOf(names: Names, file: SourceFile, items: readonly ModuleItem[]): ModuleMeaning[] {
  return items.flatMap((item) => filesOf(names, file, item).map((child) => moduleAt(child)));
}

const declarerOf = question<Parent | undefined>(undefined, (names, file) => {
  const { project } = names;
  const paths = project.markedPaths(mark.inSpace('rust', MODULE_FILES, file.path));
  // A file that a library shares with a binary is read as the library's.
  const isLibrary = (path: string): number => Number(posix.basename(path) === 'lib.rs');
  for (const path of paths.toSorted((a, b) => isLibrary(b) - isLibrary(a))) {
    const declarer = project.file(path);
    for (const { item } of scopeOf(names, declarer).modulesByFile.get(file.path) ?? []) {
      if (filesOf(names, declarer, item).includes(file))
        return {
          module: moduleAt(declarer, splitKey(item.key)[0]),
          isPlaced: item.isPlaced,
          isIncluded: item.isIncluded,
        };
    }
  }
  return undefined;
});

/** A file that a macro declares, or that no `mod` names yet, lies where its folder says. */
const parentOfFile = question<ModuleMeaning | undefined>(undefined, (names, file) => {
  const declared = declarerOf(names, file);
  if (declared || isCrateRoot(names, file)) return declared?.module;
  const folder = posix.dirname(file.path.replace(/\/mod\.rs$/, ''));
  for (const path of [`${folder}.rs`, ...['mod.rs', 'lib.rs', 'main.rs'].map((name) => posix.join(folder, name))]) {
    const parent = fileAt(names, path);
    if (parent && parent !== file) return moduleAt(parent);
  }
  return undefined;
});

/** The module into which `include!` puts a file. */
export function includerOf(names: Names, { file, space }: ModuleMeaning): ModuleMeaning | undefined {
  const declarer = space === undefined ? declarerOf(names, file) : undefined;
  return declarer?.isIncluded && declarer.module;
}

export function includedBy(names: Names, { file, space = '' }: ModuleMeaning): ModuleMeaning[] {
  const items = scopeOf(names, file).inclusions.filter(({ key }) => splitKey(key)[0] === space);
  return choicesOf(names, file, items);
}

export function parentOf(names: Names, { file, space }: ModuleMeaning): ModuleMeaning | undefined {
  return space === undefined ? parentOfFile(names, file) : moduleAt(file, splitKey(space)[0]);
}

export function isSame(a: ModuleMeaning, b: ModuleMeaning): boolean {
  return a.file === b.file && a.space === b.space;
}

/** A module and those around it, up to its crate's root. `#[path]` can make a loop. */
export function ancestryOf(names: Names, module: ModuleMeaning): ModuleMeaning[] {
  const ancestry = [module];
  for (const inner of ancestry) {
    const parent = parentOf(names, inner);
    if (parent && !ancestry.some((other) => isSame(other, parent))) ancestry.push(parent);
  }
  return ancestry;
}

export function rootOf(names: Names, file: SourceFile): ModuleMeaning {
  return ancestryOf(names, moduleAt(file)).at(-1)!;
}
