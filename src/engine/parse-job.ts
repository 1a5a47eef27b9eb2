// A list of files that several threads work off together. Each claims its next file from a shared counter,
// so none waits for another to hand it work.
import { parseFile, type ParsedFile } from './parse-file';

export interface ParseJob {
  root: string;
  paths: string[];
  /** One cell on shared memory: the index of the next unclaimed path. */
  cursor: Int32Array;
}

export type ParsedSlice = [index: number, file: ParsedFile | undefined][];

const SLICE_MS = 20;

/** Parses files for a moment. Empty once all are claimed. */
export function parseSlice({ root, paths, cursor }: ParseJob): ParsedSlice {
  const slice: ParsedSlice = [];
  const deadline = performance.now() + SLICE_MS;
  do {
    const index = Atomics.add(cursor, 0, 1);
    if (index >= paths.length) break;
    slice.push([index, parseFile(root, paths[index]!)]);
  } while (performance.now() < deadline);
  return slice;
}
