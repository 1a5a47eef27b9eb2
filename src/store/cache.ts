// The cache: a manifest, and shards that are named by their content. Replacing the manifest commits a save, so
// shards of different saves never mix. Whatever is damaged or foreign counts as no cache.
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import pLimit from 'p-limit';
import { allDone, messageOf, undefinedIfMissing } from './failures';
import { StoreFolder } from './folder';
import { neededShards } from './receipt';
import type { Shard, ShardFile } from './shelf';

const MANIFEST = 'cache/manifest';
/** A younger shard that we do not know may belong to a save that another process is making. */
const ORPHANED_MS = 60_000;
const CHECKSUM_LENGTH = 16;
/** One is encoded while the others are on their way to the disk. */
const WRITES_AT_ONCE = 3;
const READS_AT_ONCE = 16;

export interface Cached<Manifest> {
  manifest: Manifest;
  /** In the order in which they were saved. */
  shelves: ShardFile[][];
}

/** It guards against accident, and every run computes it for the whole cache, so it is a fast one. */
function checksum(bytes: Uint8Array, key = ''): string {
  return [bytes.length, crc32(bytes, crc32(key))]
    .map((part) => part.toString(16).padStart(CHECKSUM_LENGTH / 2, '0'))
    .join('');
}

export class Cache<Manifest> {
  private readonly folder: StoreFolder;
  private readonly key: string;
  /** Of the shards last loaded or saved. */
  private names: string[] = [];

  constructor(root: string, build: string) {
    this.folder = new StoreFolder(root);
    this.key = `${build} ${root}`;
  }

  async load(log: (line: string) => void): Promise<Cached<Manifest> | undefined> {
    try {
      const file = await this.folder.read(MANIFEST).catch(undefinedIfMissing);
      if (!file) return undefined;
      const body = file.subarray(CHECKSUM_LENGTH);
      if (file.toString('latin1', 0, CHECKSUM_LENGTH) !== checksum(body)) throw new Error('it is damaged');
      const { key, names, manifest } = deserialize(body) as { key: string; names: string[][]; manifest: Manifest };
      if (key !== this.key) throw new Error('it is of another version or folder');
      const reads = pLimit(READS_AT_ONCE);
      const shelves = await Promise.all(names.map((shelf) => reads.map(shelf, (name) => this.readShard(name))));
      this.names = names.flat();
      return { manifest, shelves };
    } catch (error) {
      log(`Indexing anew, since the cache cannot be used: ${messageOf(error)}.`);
      return undefined;
    }
  }

  /** Writes only the shards that are not on disk. */
  async save(manifest: Manifest, shelves: Shard[][]): Promise<void> {
    const onDisk = new Set((await this.folder.list('cache')).filter((name) => name.endsWith('.shard')));
    const missing = shelves.flat().filter(({ name }) => name === undefined || !onDisk.has(name));
    const writes = pLimit(WRITES_AT_ONCE);
    await allDone(missing.map((shard) => writes(() => this.writeShard(shard))));
    const names = shelves.map((shelf) => shelf.map(({ name }) => name!));
    const body = serialize({ key: this.key, names, manifest });
    await this.folder.write(MANIFEST, [checksum(body), body]);

    const replaced = new Set(this.names);
    this.names = names.flat();
    const needed = [...this.names, ...(await neededShards(this.folder))];
    for (const name of needed) for (const others of [replaced, onDisk]) others.delete(name);
    for (const name of replaced) await this.folder.remove(`cache/${name}`);
    await this.folder.removeOlderThan(ORPHANED_MS, 'cache', [...onDisk]);
  }

  /** Throws for one that is missing, damaged, or of another build. */
  async readShard(name: string): Promise<ShardFile> {
    const content = await this.folder.read(`cache/${name}`);
    if (name !== this.nameOf(content)) throw new Error('it is damaged');
    return { name, content };
  }

  nameOf(bytes: Uint8Array): string {
    return `${checksum(bytes, this.key)}.shard`;
  }

  private async writeShard(shard: Shard): Promise<void> {
    const bytes = await shard.bytes();
    const name = this.nameOf(bytes);
    await this.folder.write(`cache/${name}`, [bytes]);
    shard.name = name;
  }
}
