// A list of files that several threads work off together, none waiting for another to hand it work.
// Each keeps to a run of neighbours for as long as it can, since those import the same things.
const SLICE_MS = 25;

export interface WorkList {
  paths: readonly string[];
  /** On shared memory: 1 for each path that a thread has taken. */
  taken: Int8Array;
}

export type Slice<Result> = [index: number, result: Result][];

export function workListOf(paths: readonly string[]): WorkList {
  return { paths, taken: new Int8Array(new SharedArrayBuffer(paths.length)) };
}

/** The middle of the longest run that no thread has taken. */
function middleOfLongestGap(taken: Int8Array): number | undefined {
  let [middle, longest] = [0, 0];
  for (let start = taken.indexOf(0); start >= 0;) {
    const stop = taken.indexOf(1, start + 1);
    const length = (stop < 0 ? taken.length : stop) - start;
    if (length > longest) [middle, longest] = [start + (length >> 1), length];
    start = stop < 0 ? -1 : taken.indexOf(0, stop);
  }
  return longest > 0 ? middle : undefined;
}

/** Works from `start` on, and yields what it has done every moment. */
export function* workOff<Result>(
  { paths, taken }: WorkList,
  start: number,
  work: (path: string) => Result,
): Generator<Slice<Result>> {
  let slice: Slice<Result> = [];
  let deadline = performance.now() + SLICE_MS;
  for (let index: number | undefined = start; index !== undefined;) {
    if (index >= paths.length || Atomics.exchange(taken, index, 1) === 1) index = middleOfLongestGap(taken);
    else {
      slice.push([index, work(paths[index++]!)]);
      if (performance.now() < deadline) continue;
      yield slice;
      slice = [];
      deadline = performance.now() + SLICE_MS;
    }
  }
  if (slice.length > 0) yield slice;
}
