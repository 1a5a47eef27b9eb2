// A file offers things under keys, and linking a file reads keys: an edit relinks the readers of the keys that it changed.
// Keys are kept as hashes. A collision only relinks a file too many.
import { crc32 } from 'node:zlib';

export type Key = number;

/** 30 bits, which the engine stores unboxed. */
function keyOf(text: string): Key {
  return crc32(text) >>> 2;
}

export const offerKey = {
  /** A top-level name, or a member of a top-level class as `Class.member`. */
  name: (path: string, name: string): Key => keyOf(`${path}\0name\0${name}`),
  /** `*` stands for the list of its exports and of the modules that it passes on. */
  export: (path: string, name: string): Key => keyOf(`${path}\0export\0${name}`),
  /** Anything in the file, line numbers too. */
  content: (path: string): Key => keyOf(`${path}\0content`),
  /** That a file of this name exists, with any extension and in any letter case. */
  presence: (path: string): Key => keyOf(`${path.toLowerCase().replace(/(\.d)?\.[^./]+$/, '')}\0presence`),
  /** Which file supplies an export that this one passes on; `*` stands for all of them. */
  passedOn: (path: string, name: string): Key => keyOf(`${path}\0passed\0${name}`),
  /** That a folder holds a file. */
  folder: (path: string): Key => keyOf(`${path}\0folder`),
  /** Which of the file's functions pass their arguments on to a request. */
  wrappers: (path: string): Key => keyOf(`${path}\0wrappers`),
  mark: (key: string): Key => keyOf(`\0mark\0${key}`),
};

/** The keys by which a file is found without an import. */
export const mark = {
  /** An element of this name is given a `value`, as a context's provider is. */
  provides: (name: string): string => `provides ${name}`,
  /** A member of this name is assigned to on something that is imported or top-level. */
  assigns: (name: string): string => `assigns ${name}`,
  /** Members are added to the interfaces of this library. */
  augments: (module: string): string => `augments ${module.replace(/^express-serve-static-core$/, 'express')}`,
  global: (name: string): string => `global ${name}`,
  package: (name: string): string => `package ${name}`,
  /** A schema declares a table that its client names so. */
  table: (name: string): string => `table ${name}`,
};

/** Fingerprints by key. A key that is offered twice depends on both texts. */
export class Offers {
  private readonly fingerprints = new Map<Key, number>();

  add(key: Key, text: string): void {
    this.fingerprints.set(key, crc32(text, this.fingerprints.get(key) ?? text.length));
  }

  pack(): Uint32Array {
    return Uint32Array.from([...this.fingerprints].flat());
  }
}

/** The keys that two packed sets of offers answer differently. */
export function changedKeys(before: Uint32Array | undefined, after: Uint32Array | undefined): Key[] {
  const unmatched = new Map<Key, number>();
  const changed: Key[] = [];
  for (let i = 0; before && i < before.length; i += 2) unmatched.set(before[i]!, before[i + 1]!);
  for (let i = 0; after && i < after.length; i += 2) {
    if (unmatched.get(after[i]!) !== after[i + 1]) changed.push(after[i]!);
    unmatched.delete(after[i]!);
  }
  return [...changed, ...unmatched.keys()];
}
