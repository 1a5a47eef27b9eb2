// Works out which files a change makes link again: the changed ones, then the readers of what they offer differently.
// It holds the new records apart, so that the index shows none of them until all are there.
import type { FileSet } from '../link/file-set';
import { SETTINGS_FILE } from '../link/link-file';
import type { Extraction } from '../model/extraction';
import { changedKeys, type Key } from '../model/offers';
import { FileLinker, type Linked } from './file-linker';
import type { FileRecord } from './project-index';

/** Up to this many keys, looking each up in a file's reads is faster than going through those. */
const FEW_KEYS = 16;

function hasKey(sorted: Uint32Array, key: Key): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < key) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === key;
}

function isLinkable({ path, isSource }: Extraction): boolean {
  return isSource || path.toLowerCase() === SETTINGS_FILE;
}

export class Update {
  readonly linker: FileLinker;
  /** Undefined for a file that is gone. */
  readonly records = new Map<string, FileRecord | undefined>();
  /** The files to link next, sorted. Once there are none, the update is complete. */
  pending: string[];

  /** Changes `files` at once. */
  constructor(
    readonly files: FileSet,
    private readonly before: ReadonlyMap<string, FileRecord>,
    changed: readonly Extraction[],
    removed: readonly string[],
  ) {
    this.linker = new FileLinker(files);
    for (const path of removed) this.records.set(path, undefined);
    for (const extraction of changed) this.records.set(extraction.path, { extraction });
    const keys = new Set<Key>();
    const own: string[] = [];
    for (const [path, record] of this.records) {
      const old = before.get(path);
      const extraction = record?.extraction;
      for (const key of files.set(path, extraction)) keys.add(key);
      this.addChanged(keys, old?.extraction.offers, extraction?.offers);
      if (extraction && isLinkable(extraction)) own.push(path);
      else this.addChanged(keys, old?.linked?.offers, undefined);
    }
    this.pending = [...own, ...this.readersOf(keys)].sort();
  }

  /** Takes what linking gave for each of `pending`. */
  accept(results: readonly Linked[]): void {
    const keys = new Set<Key>();
    this.pending.forEach((path, i) => {
      const old = this.before.get(path);
      const { linked, reads } = results[i]!;
      this.records.set(path, { extraction: (this.records.get(path) ?? old!).extraction, linked, reads });
      this.addChanged(keys, old?.linked?.offers, linked.offers);
    });
    this.pending = this.readersOf(keys).sort();
    if (this.pending.length === 0) this.linker.close();
  }

  private addChanged(keys: Set<Key>, old: Uint32Array | undefined, now: Uint32Array | undefined): void {
    // A first index has no readers.
    if (this.before.size > 0) for (const key of changedKeys(old, now)) keys.add(key);
  }

  /** A file that this update has linked has seen all of it. */
  private readersOf(keys: ReadonlySet<Key>): string[] {
    const few = keys.size < FEW_KEYS ? [...keys] : undefined;
    const readers: string[] = [];
    for (const [path, { reads }] of keys.size > 0 ? this.before : []) {
      if (!reads || this.records.has(path)) continue;
      if (few ? few.some((key) => hasKey(reads, key)) : reads.some((key) => keys.has(key))) readers.push(path);
    }
    return readers;
  }
}
