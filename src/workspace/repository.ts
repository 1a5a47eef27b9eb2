// Finds the git repository around a folder from the files alone, so that it works where git is not installed.
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readText } from './read-input';

export interface Repository {
  /** The top of the work tree. */
  top: string;
  gitDir: string;
}

/** Where a `.git` file points, as those of worktrees and submodules do. */
function linkedGitDir(folder: string): string | undefined {
  const target = /^gitdir: (.+)/.exec(readText(folder, '.git'))?.[1];
  return target === undefined ? undefined : resolve(folder, target.trim());
}

export function findRepository(folder: string): Repository | undefined {
  const dotGit = join(folder, '.git');
  if (existsSync(dotGit)) return { top: folder, gitDir: linkedGitDir(folder) ?? dotGit };
  return dirname(folder) === folder ? undefined : findRepository(dirname(folder));
}

/** A second checkout of a repository, unlike a submodule, whose files belong to the project. */
export function isLinkedWorktree(folder: string): boolean {
  return /[\\/]worktrees[\\/][^\\/]+$/.test(linkedGitDir(folder) ?? '');
}

/** The folders above `root` whose .gitignore files apply to it, outermost first. */
export function foldersAbove(root: string): string[] {
  const top = findRepository(root)?.top ?? root;
  const folders: string[] = [];
  for (let folder = root; folder !== top;) folders.unshift((folder = dirname(folder)));
  return folders;
}
