export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

export function mapAt<Key, InnerKey, Item>(maps: Map<Key, Map<InnerKey, Item>>, key: Key): Map<InnerKey, Item> {
  let map = maps.get(key);
  if (!map) maps.set(key, (map = new Map<InnerKey, Item>()));
  return map;
}

export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

export const NONE: readonly never[] = [];

/** For short lists, of which one is usually empty. */
export function joined<Item>(a: readonly Item[], b: readonly Item[]): readonly Item[] {
  return a.length === 0 ? b : b.length === 0 ? a : [...a, ...b];
}

/** As the method of arrays, which V8 runs several times slower than a loop. The result may be one of the lists itself. */
export function flatMap<Item, Result>(
  items: readonly Item[],
  listOf: (item: Item) => readonly Result[],
): readonly Result[] {
  if (items.length === 1) return listOf(items[0]!);
  let all: Result[] | undefined;
  for (const item of items) for (const result of listOf(item)) (all ??= []).push(result);
  return all ?? NONE;
}
