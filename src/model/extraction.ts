import type { Problem } from './graph';

/** A file's facts, packed to cross threads and to lie in the cache. */
export interface Extraction {
  path: string;
  /** SHA-1 of the bytes. */
  hash: string;
  /** It has a node in the graph; a configuration file has none. */
  isSource: boolean;
  /** See `packed-facts.ts`. */
  facts: Uint8Array;
  /** Pairs of a key (see `offers.ts`) and a fingerprint of what the file offers under it. */
  offers: Uint32Array;
  /** The keys of `Facts.marks`. */
  marks: string[];
  problems: Problem[];
}
