// The cache: a manifest, and items spread over shards that are named by their content. Replacing the manifest
// commits a save, so shards of different saves never mix. Whatever is damaged or foreign counts as no cache.
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { groupBy } from '../model/collections';
import { messageOf, undefinedIfMissing } from './failures';
import { StoreFolder } from './folder';

const MANIFEST = 'cache/manifest';
const ITEMS_PER_SHARD = 64;
/** A younger shard that we do not know may belong to a save that another process is making. */
const ORPHANED_MS = 60_000;
const CHECKSUM_LENGTH = 16;

interface Shard<Item> {
  name: string;
  items: Set<Item>;
}

export interface Cached<Manifest, Item> {
  manifest: Manifest;
  /** Call it at most once, and only if the items are needed. */
  decodeItems(): Item[];
}

/** It guards against accident, and every run computes it for the whole cache, so it is a fast one. */
function checksum(bytes: Uint8Array): string {
  return [bytes.length, crc32(bytes)].map((part) => part.toString(16).padStart(CHECKSUM_LENGTH / 2, '0')).join('');
}

/** Items must be structured-cloneable, and a changed item must be a new object. */
export class Cache<Manifest, Item> {
  private readonly folder: StoreFolder;
  private readonly key: string;
  /** As last loaded or saved. */
  private shards: Shard<Item>[] = [];

  constructor(root: string, build: string) {
    this.folder = new StoreFolder(root);
    this.key = `${build} ${root}`;
  }

  async load(log: (line: string) => void): Promise<Cached<Manifest, Item> | undefined> {
    try {
      const file = await this.folder.read(MANIFEST).catch(undefinedIfMissing);
      if (!file) return undefined;
      const body = file.subarray(CHECKSUM_LENGTH);
      if (file.toString('latin1', 0, CHECKSUM_LENGTH) !== checksum(body)) throw new Error('it is damaged');
      const { key, names, manifest } = deserialize(body) as { key: string; names: string[]; manifest: Manifest };
      if (key !== this.key) throw new Error('it is of another version or folder');
      const encoded = await Promise.all(names.map((name) => this.readShard(name)));
      const decodeItems = (): Item[] => {
        this.shards = encoded.map((bytes, i) => ({ name: names[i]!, items: new Set(deserialize(bytes) as Item[]) }));
        return this.shards.flatMap((shard) => [...shard.items]);
      };
      return { manifest, decodeItems };
    } catch (error) {
      log(`Indexing anew, since the cache cannot be used: ${messageOf(error)}.`);
      return undefined;
    }
  }

  /** Writes only the shards whose items have changed. */
  async save(manifest: Manifest, items: Item[], keyOf: (item: Item) => string): Promise<void> {
    const count = 2 ** Math.ceil(Math.log2(Math.max(1, items.length / ITEMS_PER_SHARD)));
    const groups = groupBy(items, (item) => crc32(keyOf(item)) % count);
    const onDisk = new Set((await this.folder.list('cache')).filter((name) => name.endsWith('.shard')));
    const shards: Shard<Item>[] = [];
    for (let i = 0; i < count; i++) {
      const group = groups.get(i) ?? [];
      const old = this.shards[i];
      const isSaved = old && onDisk.has(old.name) && old.items.size === group.length;
      shards.push(isSaved && group.every((item) => old.items.has(item)) ? old : await this.writeShard(group));
    }
    const names = shards.map((shard) => shard.name);
    const body = serialize({ key: this.key, names, manifest });
    await this.folder.write(MANIFEST, [checksum(body), body]);

    const replaced = this.shards.filter((shard) => !names.includes(shard.name));
    this.shards = shards;
    for (const { name } of replaced) await this.folder.remove(`cache/${name}`);
    for (const name of names) onDisk.delete(name);
    await this.folder.removeOlderThan(ORPHANED_MS, 'cache', [...onDisk]);
  }

  private async readShard(name: string): Promise<Buffer> {
    const bytes = await this.folder.read(`cache/${name}`);
    if (name !== `${checksum(bytes)}.shard`) throw new Error('it is damaged');
    return bytes;
  }

  private async writeShard(items: Item[]): Promise<Shard<Item>> {
    const bytes = serialize(items);
    const name = `${checksum(bytes)}.shard`;
    await this.folder.write(`cache/${name}`, [bytes]);
    return { name, items: new Set(items) };
  }
}
