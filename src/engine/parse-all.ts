// Parses a batch of files on as many threads as it is worth.
import { isSourcePath, prepareFor } from '../languages';
import { languageOf } from '../model/languages';
import type { Crew } from './crew';
import { parseFile, type ParsedFile } from './parse-file';
import { type Slice, type WorkList, workOff } from './work-list';

/** A thread must warm up its own parser, which pays only from about this much source. */
const BYTES_PER_THREAD = 4_000_000;
/** Tree-sitter takes that much longer over a byte than TypeScript's parser. */
const COST_OF_OTHER_LANGUAGES = 2.5;

export interface ParseTask {
  kind: 'parse';
  root: string;
}

type Parsed = ParsedFile | undefined;

function costOf(path: string): number {
  if (!isSourcePath(path)) return 0;
  return languageOf(path) === 'script' ? 1 : COST_OF_OTHER_LANGUAGES;
}

/** In the order of `files`; undefined for a file that has vanished. */
export async function parseAll(
  crew: Crew,
  root: string,
  files: readonly { path: string; size: number }[],
  onProgress: (done: number) => void,
): Promise<Parsed[]> {
  const paths = files.map(({ path }) => path);
  await prepareFor(paths);
  return crew.run<Parsed, Slice<Parsed>>({
    paths,
    threads: files.reduce((bytes, { path, size }) => bytes + size * costOf(path), 0) / BYTES_PER_THREAD,
    here: (path) => parseFile(root, path),
    task: (): ParseTask => ({ kind: 'parse', root }),
    receive: (slice) => slice,
    onProgress,
  });
}

export async function helpToParse(
  { root }: ParseTask,
  list: WorkList,
  start: number,
): Promise<Iterable<Slice<Parsed>>> {
  await prepareFor(list.paths);
  return workOff(list, start, (path) => parseFile(root, path));
}
