// The facts of all files of a project, and the indexes over their paths. It tracks no reads.
import { posix } from 'node:path';
import type { Extraction } from '../model/extraction';
import { type Key, offerKey } from '../model/offers';

/** Keeps each list sorted. */
function toggle(index: Map<string, string[]>, key: string, path: string, isPresent: boolean): void {
  const paths = index.get(key) ?? [];
  const after = paths.findLastIndex((other) => other < path) + 1;
  if (isPresent) paths.splice(after, 0, path);
  else paths.splice(after, 1);
  if (paths.length > 0) index.set(key, paths);
  else index.delete(key);
}

/** All that linking needs of a file. */
export type LinkableFile = Pick<Extraction, 'path' | 'isSource' | 'facts' | 'marks'>;

export class FileSet {
  private readonly files = new Map<string, LinkableFile>();
  private readonly byLowerCase = new Map<string, string[]>();
  private readonly byMark = new Map<string, string[]>();
  /** How many files and folders each folder holds. */
  private readonly entryCounts = new Map<string, number>();

  constructor(files: Iterable<LinkableFile> = []) {
    for (const file of files) this.index(file, true);
  }

  /** Sets or removes a file, and yields the keys of the folders that appear, vanish or change with it. */
  set(path: string, file: LinkableFile | undefined): Key[] {
    const before = this.files.get(path);
    const emptied = before ? this.index(before, false) : [];
    const filled = file ? this.index(file, true) : [];
    if (before && file) return [];
    const keys = [...emptied, ...filled].map(offerKey.folder);
    for (let end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1))
      keys.push(offerKey.below(path.slice(0, end)));
    return keys;
  }

  get(path: string): LinkableFile | undefined {
    return this.files.get(path);
  }

  all(): Iterable<LinkableFile> {
    return this.files.values();
  }

  /** The real path, which differs in letter case where an import was written on a system that ignores it. */
  find(path: string, ignoreCase: boolean): string | undefined {
    return ignoreCase ? this.byLowerCase.get(path.toLowerCase())?.[0] : this.files.has(path) ? path : undefined;
  }

  marked(key: string): readonly string[] {
    return this.byMark.get(key) ?? [];
  }

  hasFolder(path: string): boolean {
    return this.entryCounts.has(path);
  }

  /** Yields the folders that appear or vanish. */
  private index(file: LinkableFile, isPresent: boolean): string[] {
    const { path, marks } = file;
    if (isPresent) this.files.set(path, file);
    else this.files.delete(path);
    toggle(this.byLowerCase, path.toLowerCase(), path, isPresent);
    for (const key of marks) toggle(this.byMark, key, path, isPresent);
    const folders: string[] = [];
    for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder)) {
      const count = (this.entryCounts.get(folder) ?? 0) + (isPresent ? 1 : -1);
      if (count > 0) this.entryCounts.set(folder, count);
      else this.entryCounts.delete(folder);
      if (count !== (isPresent ? 1 : 0)) break;
      folders.push(folder);
    }
    return folders;
  }
}
