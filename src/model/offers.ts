// A file offers things under keys, and linking a file reads keys: an edit relinks the readers of the keys that it changed.
// Keys are kept as hashes. A collision only relinks a file too many.
import { crc32 } from 'node:zlib';
import type { Language } from './languages';

export type Key = number;

const FNV_BASIS = 0x811c9dc5;

/** FNV-1a. For texts this short, a call into zlib costs more than the work. */
function hashOf(text: string, hash: number): number {
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

/** 30 bits, which the engine stores unboxed. */
function keyOf(hash: number, sort: string, name: string): Key {
  const whole = hashOf(name, hashOf(sort, hash + 1));
  return Math.imul(whole ^ (whole >>> 15), 0x2c1b3c6d) >>> 2;
}

/** The keys of what one file offers. */
export class FileKeys {
  private readonly hash: number;

  constructor(path: string) {
    this.hash = hashOf(path, FNV_BASIS);
  }

  /** A top-level name, or a member of a top-level class as `Class.member`. */
  name(name: string): Key {
    return keyOf(this.hash, 'n', name);
  }

  /** `*` stands for the list of its exports and of the modules that it passes on. */
  export(name: string): Key {
    return keyOf(this.hash, 'e', name);
  }

  /** Which file supplies an export that this one passes on; the empty name stands for a library's. */
  passedOn(name: string): Key {
    return keyOf(this.hash, 's', name);
  }

  /** Anything in the file, line numbers too. */
  get content(): Key {
    return keyOf(this.hash, 'c', '');
  }

  /** What decides the names that it sees, such as its package. */
  get scope(): Key {
    return keyOf(this.hash, 'o', '');
  }

  /** Which of the file's functions pass their arguments on to a request. */
  get wrappers(): Key {
    return keyOf(this.hash, 'w', '');
  }
}

export const offerKey = {
  /** That a file of this name exists, with any extension and in any letter case. */
  presence: (path: string): Key => keyOf(FNV_BASIS, 'p', path.toLowerCase().replace(/(\.d)?\.[^./]+$/, '')),
  /** That a folder holds a file. */
  folder: (path: string): Key => keyOf(FNV_BASIS, 'f', path),
  /** Which files lie in a folder or below it. */
  below: (path: string): Key => keyOf(FNV_BASIS, 'b', path),
  mark: (key: string): Key => keyOf(FNV_BASIS, 'm', key),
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
  /** The file is a manifest of this language, and lies in this folder or in any. */
  manifest: (language: Language, folder = ''): string => `manifest ${language} ${folder}`,
  /** The file declares something in a space: a package or a namespace, to which many files contribute. */
  space: (language: Language, space: string): string => `space ${language} ${space}`,
  inSpace: (language: Language, space: string, name: string): string => `in ${language} ${space} ${name}`,
  /** Members or bases are added to a type of this name. */
  adds: (language: Language, type: string): string => `adds ${language} ${type}`,
  /** A member of this name is offered on a type that need not be the project's, to the files that see it. */
  extends: (language: Language, member: string): string => `extends ${language} ${member}`,
  /** The file configures a Nuxt app, a SvelteKit app, or a plugin that imports names by itself. */
  appConfig: 'app config',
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
    const pairs = new Uint32Array(this.fingerprints.size * 2);
    let at = 0;
    this.fingerprints.forEach((fingerprint, key) => {
      pairs[at++] = key;
      pairs[at++] = fingerprint;
    });
    return pairs;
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
