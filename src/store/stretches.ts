// Cuts a long sorted list into stretches of some files each, so that after an edit most of its text can be copied.
import { hash } from 'node:crypto';
import { inSlices, runsOf } from './slices';

const FILES_PER_STRETCH = 32;
const STRETCHES_PER_SLICE = 16;

export interface Stretch<Item> {
  /** Equal for stretches of one list that cover the same files. */
  name: string;
  /** It holds what the stretch of that name held in the earlier graph, if there was one. */
  isUnchanged: boolean;
  /** Sorted. */
  items(): Item[];
}

/** Ids that agree up to their first '#' are neighbours in sorted order, so each such group can be sorted apart. */
function groupOf(id: string): string {
  return id.slice(0, id.indexOf('#') + 1) || id;
}

/** For an order that starts with an id. */
export class SortedList<Item> {
  private readonly groups = new Map<string, Item[]>();
  private readonly changed = new Set<string>();
  private lastId?: string;
  private lastGroup: Item[] = [];

  constructor(
    private readonly name: string,
    private readonly idOf: (item: Item) => string,
    private readonly compare: (a: Item, b: Item) => number,
  ) {}

  add(item: Item): void {
    const id = this.idOf(item);
    if (id !== this.lastId) {
      const key = groupOf(id);
      this.lastGroup = this.groups.get(key) ?? this.groups.set(key, []).get(key)!;
      this.lastId = id;
    }
    this.lastGroup.push(item);
  }

  /** Of items that the earlier graph has and this one has not, or the reverse. */
  noteChanged(items: readonly Item[]): void {
    for (const item of items) this.changed.add(groupOf(this.idOf(item)));
  }

  async all(): Promise<Item[]> {
    const items: Item[] = [];
    for await (const slice of inSlices(this.stretches(), STRETCHES_PER_SLICE)) {
      for (const stretch of slice) for (const item of stretch.items()) items.push(item);
    }
    return items;
  }

  stretches(): Stretch<Item>[] {
    return runsOf(this.groups.keys(), FILES_PER_STRETCH).map((keys) => ({
      name: hash('sha1', JSON.stringify([this.name, keys]), 'base64'),
      isUnchanged: !keys.some((key) => this.changed.has(key)),
      items: () => ([] as Item[]).concat(...keys.map((key) => this.sorted(this.groups.get(key)!))),
    }));
  }

  /** A file's edges come sorted, and seeing that is quicker than sorting them. */
  private sorted(items: Item[]): Item[] {
    return items.every((item, i) => i === 0 || this.compare(items[i - 1]!, item) <= 0)
      ? items
      : items.sort(this.compare);
  }
}
