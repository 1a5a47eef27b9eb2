// The facts of all files of a project, and the indexes over their paths. It tracks no reads.
import { posix } from 'node:path';
import type { Extraction } from '../model/extraction';
import { changedKeys, type Key, offerKey } from '../model/offers';

function toggle(index: Map<string, string[]>, key: string, path: string, isPresent: boolean): void {
  const others = index.get(key)?.filter((other) => other !== path) ?? [];
  if (isPresent) index.set(key, [...others, path].sort());
  else if (others.length > 0) index.set(key, others);
  else index.delete(key);
}

export class FileSet {
  private readonly extractions = new Map<string, Extraction>();
  private readonly byLowerCase = new Map<string, string[]>();
  private readonly byMark = new Map<string, string[]>();
  private readonly fileCounts = new Map<string, number>();

  /** Sets or removes a file, and yields the keys whose answers change by it. */
  set(path: string, extraction: Extraction | undefined): Key[] {
    const before = this.extractions.get(path);
    const emptied = before ? this.index(before, false) : [];
    const filled = extraction ? this.index(extraction, true) : [];
    return [
      ...changedKeys(before?.offers, extraction?.offers),
      ...(before && extraction ? [] : [...emptied, ...filled]),
    ];
  }

  /** Adds a file whose readers are up to date already. */
  restore(extraction: Extraction): void {
    this.index(extraction, true);
  }

  extraction(path: string): Extraction | undefined {
    return this.extractions.get(path);
  }

  /** The real path, which differs in letter case where an import was written on a system that ignores it. */
  find(path: string, ignoreCase: boolean): string | undefined {
    return ignoreCase ? this.byLowerCase.get(path.toLowerCase())?.[0] : this.extractions.has(path) ? path : undefined;
  }

  marked(key: string): readonly string[] {
    return this.byMark.get(key) ?? [];
  }

  hasFolder(path: string): boolean {
    return this.fileCounts.has(path);
  }

  /** Yields the keys of the folders that appear or vanish. */
  private index(extraction: Extraction, isPresent: boolean): Key[] {
    const { path, marks } = extraction;
    if (isPresent) this.extractions.set(path, extraction);
    else this.extractions.delete(path);
    toggle(this.byLowerCase, path.toLowerCase(), path, isPresent);
    for (const key of marks) toggle(this.byMark, key, path, isPresent);
    const folders: Key[] = [];
    for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder)) {
      const count = (this.fileCounts.get(folder) ?? 0) + (isPresent ? 1 : -1);
      if (count > 0) this.fileCounts.set(folder, count);
      else this.fileCounts.delete(folder);
      if (count === (isPresent ? 1 : 0)) folders.push(offerKey.folder(folder));
    }
    return folders;
  }
}
