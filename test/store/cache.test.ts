import fs from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { expect, test } from 'vitest';
import { Cache } from '../../src/store/cache';
import { StoreFolder } from '../../src/store/folder';
import { Shelf } from '../../src/store/shelf';
import { folderWith, inStore, storeIdentities } from '../support/disk';

const items = new Map(Array.from({ length: 500 }, (_, i) => [`file${i}`, { bytes: Uint8Array.of(i % 256) }]));
const shards = (root: string) => fs.readdirSync(inStore(root, 'cache')).filter((name) => name.endsWith('.shard'));

function open(root: string, build = 'build') {
  const cache = new Cache<string>(root, build);
  const shelf = new Shelf({ itemsPerShard: 32, encode: serialize, decode: deserialize });
  return {
    save: (manifest: string, saved: Map<string, unknown>) => cache.save(manifest, [shelf.shardsOf(saved)]),
    async load(log = (line: string): unknown => line) {
      const cached = await cache.load(log);
      return cached && { manifest: cached.manifest, items: shelf.restore(cached.shelves[0]!) };
    },
  };
}

async function saved() {
  const root = folderWith();
  await new StoreFolder(root).prepare();
  await open(root).save('manifest', items);
  return root;
}

test.each([
  ['changed', (all) => all.set('file7', { bytes: Uint8Array.of(1, 2) })],
  ['added', (all) => all.set('file7b', {})],
  ['removed', (all) => all.delete('file7')],
])('one %s item rewrites one shard and the manifest, and all are read back', async (_, edit) => {
  const root = await saved();
  const [before, count] = [storeIdentities(root), shards(root).length];
  const cache = open(root);
  const loaded = (await cache.load())!.items;
  expect(loaded).toEqual(items);

  edit(loaded);
  await cache.save('edited', loaded);
  const after = storeIdentities(root);
  expect(Object.keys(after).filter((name) => after[name] !== before[name])).toHaveLength(2);
  expect(shards(root)).toHaveLength(count);
  expect(await open(root).load()).toEqual({ manifest: 'edited', items: loaded });
});

test('a save is whole even after another process has replaced its shards', async () => {
  const root = await saved();
  const [mine, theirs] = [open(root), open(root)];
  const loaded = (await mine.load())!.items;
  await theirs.load();
  await theirs.save('theirs', new Map());
  expect(shards(root)).toEqual([]);
  await mine.save('mine', loaded);
  expect((await open(root).load())!.items).toEqual(items);
});

test('the cache of another build or another folder is none', async () => {
  const root = await saved();
  const copy = folderWith();
  fs.cpSync(root, copy, { recursive: true });
  expect([await open(root, 'other').load(), await open(copy).load()]).toEqual([undefined, undefined]);
});

function flipByte(file: string) {
  const bytes = fs.readFileSync(file);
  bytes[bytes.length - 3]! ^= 1;
  fs.writeFileSync(file, bytes);
}

test.each([
  ['a cut manifest', (root: string) => fs.truncateSync(inStore(root, 'cache/manifest'), 60)],
  ['a changed manifest', (root: string) => flipByte(inStore(root, 'cache/manifest'))],
  ['a changed shard', (root: string) => flipByte(inStore(root, 'cache', shards(root)[0]!))],
  ['a missing shard', (root: string) => fs.rmSync(inStore(root, 'cache', shards(root)[0]!))],
])('a cache with %s is none, and the next save mends it', async (_, spoil) => {
  const root = await saved();
  spoil(root);
  const cache = open(root);
  const log: string[] = [];
  expect(await cache.load((line) => log.push(line))).toBeUndefined();
  expect(log).toHaveLength(1);
  await cache.save('again', items);
  expect((await open(root).load())?.manifest).toBe('again');
});
