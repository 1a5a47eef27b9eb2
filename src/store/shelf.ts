// Spreads a map over shards, and tells which of them an edit has left as they were.
import { runsOf } from './slices';

export type Entries<Item> = [key: string, item: Item][];

export interface Codec<Item> {
  itemsPerShard: number;
  encode(entries: Entries<Item>): Uint8Array | Promise<Uint8Array>;
  decode(bytes: Uint8Array): Entries<Item>;
  /** The bytes have another use than the cache, so they are made only once. */
  keepsBytes?: true;
}

export interface Shard {
  /** Of the file that it was read from or written to. */
  name?: string;
  bytes(): Uint8Array | Promise<Uint8Array>;
}

export interface ShardFile {
  name: string;
  content: Uint8Array;
}

/** A changed item must be a new object. */
export class Shelf<Item> {
  /** By their first keys, as last restored or asked for. */
  private shards = new Map<string, Shard & { entries: Entries<Item> }>();

  constructor(private readonly codec: Codec<Item>) {}

  restore(files: readonly ShardFile[]): Map<string, Item> {
    const items = new Map<string, Item>();
    for (const { name, content } of files) {
      const entries = this.codec.decode(content);
      this.shards.set(entries[0]![0], { name, entries, bytes: this.bytesOf(entries, content) });
      for (const [key, item] of entries) items.set(key, item);
    }
    return items;
  }

  /** They hold the items as they are now, whenever their bytes are asked for. */
  shardsOf(items: ReadonlyMap<string, Item>): Shard[] {
    const earlier = this.shards;
    this.shards = new Map();
    for (const keys of runsOf(items.keys(), this.codec.itemsPerShard)) {
      const entries: Entries<Item> = keys.map((key) => [key, items.get(key)!]);
      const old = earlier.get(keys[0]!);
      const isSame =
        old?.entries.length === keys.length &&
        old.entries.every(([key, item], i) => key === keys[i] && item === entries[i]![1]);
      this.shards.set(keys[0]!, isSame ? old : { entries, bytes: this.bytesOf(entries) });
    }
    return [...this.shards.values()];
  }

  /** The very items at hand where it holds such a shard, so that two graphs share what they have in common. */
  async entriesOf(names: string[], read: (name: string) => Promise<ShardFile>): Promise<Entries<Item>> {
    const held = new Map(Array.from(this.shards.values(), ({ name, entries }) => [name, entries]));
    const all: Entries<Item> = [];
    for (const name of names) all.push(...(held.get(name) ?? this.codec.decode((await read(name)).content)));
    return all;
  }

  private bytesOf(entries: Entries<Item>, kept?: ReturnType<Shard['bytes']>): Shard['bytes'] {
    if (this.codec.keepsBytes) return () => (kept ??= this.codec.encode(entries));
    kept = undefined;
    return () => this.codec.encode(entries);
  }
}
