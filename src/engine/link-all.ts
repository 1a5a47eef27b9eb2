// Links what an update calls for on as many threads as it is worth. No answer depends on which thread gives it.
import { packParts, unpackParts } from '../export/packed-parts';
import { FileSet, type LinkableFile } from '../link/file-set';
import type { Crew } from './crew';
import { FileLinker, type Linked } from './file-linker';
import type { Update } from './update';
import { type Slice, type WorkList, workOff } from './work-list';

/** A thread must warm up its own linker and work out again what most files import. */
const FACT_BYTES_PER_THREAD = 4_000_000;

export interface LinkTask {
  kind: 'link';
  /** The facts of all files lie on shared memory. */
  files: LinkableFile[];
}

/** The parts of the graph travel packed, which is several times faster than a structured clone. */
interface Sent {
  slice: Slice<Linked>;
  parts: Uint8Array;
}

function share(files: readonly LinkableFile[]): LinkTask {
  const memory = new Uint8Array(new SharedArrayBuffer(files.reduce((size, { facts }) => size + facts.length, 0)));
  let end = 0;
  const shared = files.map(({ path, isSource, marks, facts }) => {
    memory.set(facts, end);
    return { path, isSource, marks, facts: memory.subarray(end, (end += facts.length)) };
  });
  return { kind: 'link', files: shared };
}

function receive({ slice, parts }: Sent): Slice<Linked> {
  unpackParts(parts).forEach(([, part], i) => (slice[i]![1].linked.part = part));
  return slice;
}

/** Afterwards the update can be committed. */
export async function linkAll(
  crew: Crew,
  update: Update,
  onProgress?: (done: number, total: number) => void,
): Promise<void> {
  const { files, linker } = update;
  for (let paths; (paths = update.pending).length > 0;) {
    const total = paths.length;
    const results = await crew.run({
      paths,
      threads: paths.reduce((size, path) => size + files.get(path)!.facts.length, 0) / FACT_BYTES_PER_THREAD,
      here: (path) => linker.link(path),
      task: () => share([...files.all()]),
      receive,
      onProgress: (done) => onProgress?.(done, total),
    });
    update.accept(results);
  }
}

export function* helpToLink({ files }: LinkTask, list: WorkList, start: number): Iterable<Sent> {
  const linker = new FileLinker(new FileSet(files));
  for (const slice of workOff(list, start, (path) => linker.link(path))) {
    const parts = packParts(slice.map(([, { linked }]) => ['', linked.part]));
    for (const [, { linked }] of slice) linked.part = undefined!;
    yield { slice, parts };
  }
  linker.close();
}
