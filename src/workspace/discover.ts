// Finds a project's files. Links are never followed: what they lead to inside the project is found under its own
// path, and what lies outside is not ours to read.
import { type Dirent, lstatSync, readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { UserError } from '../model/errors';
import { IgnoreRules, RULE_FILES } from './ignore-rules';
import { childOf, isMissing, isWithin, nameOf, parentOf, realPathOf } from './paths';
import { stampOf } from './stamp';

export interface FoundFile {
  /** Ends in '/' for a folder that could not be listed, so that it is reported like an unreadable file. */
  path: string;
  size: number;
  stamp: string | undefined;
}

export interface Discovery {
  files: Map<string, FoundFile>;
  /** The paths at and below which `files` is complete. */
  searched: Set<string>;
}

/** `scopes` are project paths of files or folders that may or may not exist; '' is the whole project. */
export function discover(root: string, scopes: string[], isWanted: (path: string) => boolean): Discovery {
  const widened = new Set(scopes.map((scope) => (RULE_FILES.has(nameOf(scope)) ? parentOf(scope) : scope)));
  const searched = new Set([...widened].filter((scope) => scope === '' || !isWithin(parentOf(scope), widened)));
  const rules = new IgnoreRules(root);
  const files = new Map<string, FoundFile>();
  const now = Date.now();

  function visitFile(path: string): void {
    if (!isWanted(path) || !rules.includesFile(path)) return;
    try {
      const stats = lstatSync(root + sep + path);
      if (stats.isFile()) files.set(path, { path, size: stats.size, stamp: stampOf(stats, now) });
    } catch (error) {
      if (!isMissing(error)) files.set(path, { path, size: 0, stamp: undefined });
    }
  }

  function list(folder: string): Dirent[] | undefined {
    try {
      return readdirSync(root + sep + folder, { withFileTypes: true });
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (folder === '') throw new UserError(`The folder ${root} cannot be read (${code}).`);
      const path = `${folder}/`;
      if (!isMissing(error) && rules.includesFolder(folder)) files.set(path, { path, size: 0, stamp: undefined });
      return undefined;
    }
  }

  function visitFolder(folder: string): void {
    const entries = list(folder);
    const hasRuleFiles = entries?.some((entry) => RULE_FILES.has(entry.name));
    if (!entries || !rules.includesFolder(folder, hasRuleFiles)) return;
    for (const entry of entries) {
      if (entry.isDirectory()) visitFolder(childOf(folder, entry.name));
      else if (entry.isFile()) visitFile(childOf(folder, entry.name));
    }
  }

  for (const scope of searched) {
    // A walk would not come by a path that leads through a link, or that is spelled in another letter case.
    if (realPathOf(join(root, scope)) !== join(root, scope) && scope !== '') continue;
    visitFile(scope);
    if (!files.has(scope)) visitFolder(scope);
  }
  return { files, searched };
}
