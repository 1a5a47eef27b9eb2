// Finds a project's files. Links are never followed: what they lead to inside the project is found under its own
// path, and what lies outside is not ours to read. A second look lists only the folders that have changed.
import { hash } from 'node:crypto';
import { type Dirent, lstatSync, readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import { UserError } from '../model/errors';
import { IgnoreRules, RULE_FILES } from './ignore-rules';
import { childOf, isMisdecoded, isMissing, isWithin, nameOf, parentOf, realPathOf } from './paths';
import { folderStampOf, stampOf } from './stamp';

export interface FoundFile {
  /** Ends in '/' for a folder that could not be listed, so that it is reported like an unreadable file. */
  path: string;
  size: number;
  stamp: string | undefined;
}

/** What belongs to the project in one folder. It holds for as long as `stamp` and `rules` stay the same. */
interface Listing {
  stamp: string | undefined;
  hasRuleFiles: boolean;
  /** A hash of all patterns that apply in the folder. */
  rules: string;
  folders: string[];
  files: string[];
}

/** What a look at the whole project leaves for the next one. Plain data. */
export interface Survey {
  listings: Map<string, Listing>;
  /** A fingerprint of the settings that decide which files belong to the project. */
  scope: string;
}

export interface Discovery {
  files: Map<string, FoundFile>;
  /** The paths at and below which `files` is complete. */
  searched: Set<string>;
  survey?: Survey;
}

const SCOPE_LENGTH = 12;

/** `scopes` are project paths of files or folders that may or may not exist; '' is the whole project. */
export function discover(
  root: string,
  scopes: string[],
  isWanted: (path: string) => boolean,
  earlier?: Survey,
): Discovery {
  const widened = new Set(scopes.map((scope) => (RULE_FILES.has(nameOf(scope)) ? parentOf(scope) : scope)));
  const searched = new Set([...widened].filter((scope) => scope === '' || !isWithin(parentOf(scope), widened)));
  const isWhole = searched.has('');
  const rules = new IgnoreRules(root);
  const files = new Map<string, FoundFile>();
  const listings = new Map<string, Listing>();
  const settings: string[] = [];
  const now = Date.now();
  const belongs = (path: string): boolean => isWanted(path) && rules.includesFile(path);
  /** A name that has just been listed is not gone for being out of reach. */
  const isGone = (path: string, error: unknown): boolean =>
    isMissing(error) && (searched.has(path) || !isMisdecoded(path));

  function visitFile(path: string): void {
    try {
      const stats = lstatSync(root + sep + path);
      if (stats.isFile()) files.set(path, { path, size: stats.size, stamp: stampOf(stats, now) });
    } catch (error) {
      if (!isGone(path, error)) files.set(path, { path, size: 0, stamp: undefined });
    }
  }

  /** Undefined where the folder's own rule files take it out of the project. */
  function rulesIn(folder: string, hasRuleFiles: boolean, outer: string): string | undefined {
    if (!hasRuleFiles && folder !== '') return outer;
    if (!rules.includesFolder(folder, true)) return undefined;
    const patterns = rules.patternsOf(folder);
    if (patterns) settings.push(`${folder}\0${patterns}`);
    return hash('sha1', `${outer}\0${folder}\0${patterns}`);
  }

  function list(folder: string, outerRules: string): Listing | undefined {
    const stamp = folderStampOf(lstatSync(root + sep + folder), now);
    const old = isWhole && stamp !== undefined ? earlier?.listings.get(folder) : undefined;
    const read = (): Dirent[] => readdirSync(root + sep + folder, { withFileTypes: true });
    let entries = old && old.stamp === stamp ? undefined : read();
    const hasRuleFiles = entries?.some(({ name }) => RULE_FILES.has(name)) ?? old!.hasRuleFiles;
    const ownRules = rulesIn(folder, hasRuleFiles, outerRules);
    if (ownRules === undefined) return undefined;
    if (!entries && ownRules === old!.rules) return old;
    entries ??= read();
    if (!rules.includesFolder(folder, hasRuleFiles)) return undefined;
    const listing: Listing = { stamp, hasRuleFiles, rules: ownRules, folders: [], files: [] };
    for (const entry of entries) {
      const path = childOf(folder, entry.name);
      if (entry.isDirectory() && !rules.excludesByName(path)) listing.folders.push(path);
      else if (entry.isFile() && belongs(path)) listing.files.push(path);
    }
    return listing;
  }

  function visitFolder(folder: string, outerRules: string): void {
    let listing: Listing | undefined;
    try {
      listing = list(folder, outerRules);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === undefined) throw error;
      if (folder === '') throw new UserError(`The folder ${root} cannot be read (${code}).`);
      const path = `${folder}/`;
      if (!isGone(folder, error) && rules.includesFolder(folder)) files.set(path, { path, size: 0, stamp: undefined });
    }
    if (!listing) return;
    listings.set(folder, listing);
    for (const path of listing.files) visitFile(path);
    for (const path of listing.folders) visitFolder(path, listing.rules);
  }

  for (const scope of searched) {
    // A walk would not come by a path that leads through a link, or that is spelled in another letter case.
    if (realPathOf(join(root, scope)) !== join(root, scope) && scope !== '') continue;
    if (belongs(scope)) visitFile(scope);
    if (!files.has(scope)) visitFolder(scope, '');
  }
  const scope = hash('sha1', JSON.stringify(settings.sort())).slice(0, SCOPE_LENGTH);
  return { files, searched, survey: isWhole ? { listings, scope } : undefined };
}
