// Turns one file on disk into its facts. The same code runs on the engine's thread and on the workers.
import { extract, unreadable } from '../languages';
import type { Extraction } from '../model/extraction';
import { blobIdOf } from '../workspace/git-blobs';
import { digestOf, readInput } from '../workspace/read-input';

export interface ParsedFile {
  digest: string;
  /** git's id for the bytes. */
  blob?: string;
  isReadable: boolean;
  extraction: Extraction;
}

/** Undefined for a file that has vanished. */
export function parseFile(root: string, path: string): ParsedFile | undefined {
  const input = readInput(root, path);
  if (!input) return undefined;
  if ('reason' in input)
    return { digest: digestOf(input), isReadable: false, extraction: unreadable(path, input.reason) };
  const extraction = extract(path, input.content);
  return { digest: extraction.hash, blob: blobIdOf(input.content), isReadable: true, extraction };
}

/** Loads the compiler now, so that the first save does not wait for it. */
export function warmUpParser(): void {
  extract('warm-up.ts', Buffer.from('export function warmUp() {}'));
}
