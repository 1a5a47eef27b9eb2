// Long work in short slices, so that a live engine goes on answering while a large graph is written.
import { setImmediate } from 'node:timers/promises';
import { crc32 } from 'node:zlib';

export async function* inSlices<Item>(items: readonly Item[], length: number): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += length) {
    if (start > 0) await setImmediate();
    yield items.slice(start, start + length);
  }
}

/** Sorts the keys and cuts them into runs of about `length`. The keys decide where, so a new one leaves the far runs as they were. */
export function runsOf(keys: Iterable<string>, length: number): string[][] {
  const runs: string[][] = [];
  for (const key of [...keys].sort()) {
    const last = runs.at(-1);
    if (last && last.length < 2 * length && crc32(key) % length !== 0) last.push(key);
    else runs.push([key]);
  }
  return runs;
}
