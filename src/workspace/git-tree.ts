// The files that a project would have in a checkout of a commit, found without making one.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Problem } from '../model/graph';
import { git, GitError } from './git';
import { type GitFile, missingObjects, readBlobs } from './git-blobs';
import { IgnoreRules } from './ignore-rules';
import { childOf, nameOf, parentOf, realPathOf, toProjectPath } from './paths';
import type { Input } from './read-input';
import { findRepository, foldersAbove } from './repository';

const ENTRIES_PER_PAUSE = 4_000;
const SUBMODULE_MODE = '160000';

export interface GitTree {
  files: GitFile[];
  /** Submodules that are no longer there to be read. */
  problems: Problem[];
}

export async function entriesOf(repository: string, args: string[]): Promise<string[]> {
  return String(await git(repository, args))
    .split('\0')
    .filter(Boolean);
}

/** What a sparse checkout leaves out would otherwise look removed. A path that git no longer has goes by its folder. */
async function sparseTest(repository: string): Promise<(path: string) => boolean> {
  if (!existsSync(join(findRepository(repository)!.gitDir, 'info', 'sparse-checkout'))) return () => true;
  const isPresent = new Map([['', true]]);
  for (const entry of await entriesOf(repository, ['ls-files', '-t', '-z'])) {
    const isThere = entry[0] !== 'S' || existsSync(join(repository, entry.slice(2)));
    for (let path = entry.slice(2); !isPresent.get(path); path = parentOf(path)) isPresent.set(path, isThere);
  }
  const test = (path: string): boolean => isPresent.get(path) ?? test(parentOf(path));
  return test;
}

/** `paths` start at the repository's top, and `place` turns such a path into the project's. Links are left out. */
async function listInto(
  tree: GitTree,
  repository: string,
  commit: string,
  paths: string[],
  place: (path: string) => string,
): Promise<void> {
  const entries = await entriesOf(repository, ['ls-tree', '-r', '-z', '--full-tree', commit, '--', ...paths]).catch(
    (error) => {
      throw error instanceof GitError ? missingObjects(repository) : error;
    },
  );
  const isCheckedOut = await sparseTest(repository);
  for (const [index, entry] of entries.entries()) {
    // A live engine must go on answering.
    if (index % ENTRIES_PER_PAUSE === 0) await setImmediate();
    const [mode, , object] = entry.split(/[ \t]/, 3) as [string, string, string];
    const path = entry.slice(entry.indexOf('\t') + 1);
    // Git refuses to check out a tree that leads upwards.
    if (path.split('/').includes('..') || !isCheckedOut(path)) continue;
    if (mode.startsWith('100')) tree.files.push({ path: place(path), blob: object, repository });
    if (mode !== SUBMODULE_MODE) continue;
    const folder = join(repository, path);
    if (existsSync(join(folder, '.git')) && realPathOf(folder) === folder) {
      await listInto(tree, folder, object, [], (inner) => place(childOf(path, inner)));
    } else if (!existsSync(folder)) {
      tree.problems.push({ file: place(path), message: 'is a submodule that is no longer checked out' });
    }
  }
}

/** Beside the project's own files, it has the .gitignore files above it, as `../.gitignore`. */
export async function listTree(root: string, commit: string): Promise<GitTree> {
  const { top } = findRepository(root)!;
  const prefix = toProjectPath(top, root)!;
  const above = foldersAbove(root).map((folder) => childOf(toProjectPath(top, folder)!, '.gitignore'));
  const tree: GitTree = { files: [], problems: [] };
  const place = (path: string): string => (prefix ? posix.relative(`/${prefix}`, `/${path}`) : path);
  await listInto(tree, top, commit, prefix ? [`${prefix}/`, ...above] : [], place);
  return tree;
}

/** `commit` is a full id. The ignore rules are the commit's own. */
export async function filesAt(root: string, commit: string, isWanted: (path: string) => boolean): Promise<GitTree> {
  const { files, problems } = await listTree(root, commit);
  const texts = new Map<string, string>();
  for await (const [{ path }, input] of readBlobs(files.filter((file) => nameOf(file.path) === '.gitignore'))) {
    if ('content' in input) texts.set(join(root, path), input.content.toString());
  }
  const rules = new IgnoreRules(root, (folder, name) => texts.get(join(folder, name)) ?? '');
  const belongs = ({ path }: GitFile): boolean => !path.startsWith('../') && isWanted(path) && rules.includesFile(path);
  return { files: files.filter(belongs), problems };
}

/** Undefined where the commit has no such file. */
export async function readFileAt(root: string, commit: string, path: string): Promise<Input | undefined> {
  const { files } = await listTree(root, commit);
  for await (const [, input] of readBlobs(files.filter((file) => file.path === path))) return input;
  return undefined;
}
