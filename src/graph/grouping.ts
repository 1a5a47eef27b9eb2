import { append } from '../model/collections';

/** Items by a key, kept up as parts come and go. Lists are sorted when read, so no answer depends on the order of updates. */
export class Grouping<Item> {
  private readonly lists = new Map<string, Item[]>();
  private readonly sorted = new Set<string>();

  constructor(
    private readonly keyOf: (item: Item) => string,
    private readonly compare: (a: Item, b: Item) => number,
  ) {}

  add(items: Iterable<Item>): void {
    for (const item of items) {
      const key = this.keyOf(item);
      append(this.lists, key, item);
      this.sorted.delete(key);
    }
  }

  remove(items: readonly Item[]): void {
    const gone = new Set(items);
    for (const key of new Set(items.map(this.keyOf))) {
      const rest = this.lists.get(key)!.filter((item) => !gone.has(item));
      if (rest.length > 0) this.lists.set(key, rest);
      else this.lists.delete(key);
      this.sorted.delete(key);
    }
  }

  /** In no fixed order. */
  keys(): string[] {
    return [...this.lists.keys()];
  }

  at(key: string): readonly Item[] {
    const list = this.lists.get(key);
    if (!list) return [];
    if (list.length > 1 && !this.sorted.has(key)) {
      list.sort(this.compare);
      this.sorted.add(key);
    }
    return list;
  }
}
