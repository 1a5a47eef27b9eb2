// Long work in short slices, so that a live engine goes on answering while a large graph is written.
import { setImmediate } from 'node:timers/promises';

const SLICE_ITEMS = 2000;

export async function* inSlices<Item>(items: readonly Item[]): AsyncGenerator<Item[]> {
  for (let start = 0; start < items.length; start += SLICE_ITEMS) {
    if (start > 0) await setImmediate();
    yield items.slice(start, start + SLICE_ITEMS);
  }
}

/**
 * A stable sort, for an order that starts with an id. Ids that agree up to their first '#' are neighbours in it, so
 * each file's items are sorted apart: less work than one sort, and it can pause.
 */
export async function sortById<Item>(
  items: readonly Item[],
  idOf: (item: Item) => string,
  compare: (a: Item, b: Item) => number,
): Promise<Item[]> {
  const buckets = new Map<string, Item[]>();
  let lastId: string | undefined;
  let bucket: Item[] = [];
  for await (const slice of inSlices(items)) {
    for (const item of slice) {
      const id = idOf(item);
      if (id !== lastId) {
        const key = id.slice(0, id.indexOf('#') + 1) || id;
        if (!buckets.has(key)) buckets.set(key, []);
        bucket = buckets.get(key)!;
        lastId = id;
      }
      bucket.push(item);
    }
  }
  const sorted: Item[] = [];
  let pausedAt = 0;
  for (const key of [...buckets.keys()].sort()) {
    for (const item of buckets.get(key)!.sort(compare)) sorted.push(item);
    if (sorted.length - pausedAt < SLICE_ITEMS) continue;
    pausedAt = sorted.length;
    await setImmediate();
  }
  return sorted;
}
