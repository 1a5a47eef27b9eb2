import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Cache } from '../../src/store/cache';
import { StoreFolder } from '../../src/store/folder';
import { folderWith, inStore, storeIdentities } from '../support/disk';

type Item = { key: string; bytes: Uint8Array };
const keyOf = (item: Item) => item.key;
const byKey = (items: Item[]) => new Map(items.map((item) => [item.key, item]));
const items = Array.from({ length: 500 }, (_, i) => ({ key: `file${i}`, bytes: Uint8Array.of(i % 256) }));
const open = (root: string, build = 'build') => new Cache<string, Item>(root, build);
const shards = (root: string) => fs.readdirSync(inStore(root, 'cache')).filter((name) => name.endsWith('.shard'));
const quiet = () => {};

async function saved() {
  const root = folderWith();
  await new StoreFolder(root).prepare();
  await open(root).save('manifest', items, keyOf);
  return root;
}

test('one changed item rewrites one shard and the manifest, and all are read back', async () => {
  const root = await saved();
  const before = storeIdentities(root);
  const cache = open(root);
  const loaded = (await cache.load(quiet))!.decodeItems();
  expect(byKey(loaded)).toEqual(byKey(items));

  const edited = loaded.with(7, { ...loaded[7]!, bytes: Uint8Array.of(1, 2) });
  await cache.save('edited', edited, keyOf);
  const after = storeIdentities(root);
  expect(Object.keys(after).filter((name) => after[name] !== before[name])).toHaveLength(2);
  expect(shards(root)).toHaveLength(8);
  const reloaded = (await open(root).load(quiet))!;
  expect([reloaded.manifest, byKey(reloaded.decodeItems())]).toEqual(['edited', byKey(edited)]);
});

test('a save is whole even after another process has replaced its shards', async () => {
  const root = await saved();
  const [mine, theirs] = [open(root), open(root)];
  const loaded = (await mine.load(quiet))!.decodeItems();
  (await theirs.load(quiet))!.decodeItems();
  await theirs.save('theirs', [], keyOf);
  await mine.save('mine', loaded, keyOf);
  expect(byKey((await open(root).load(quiet))!.decodeItems())).toEqual(byKey(items));
});

test('the cache of another build or another folder is none', async () => {
  const root = await saved();
  const copy = folderWith();
  fs.cpSync(root, copy, { recursive: true });
  expect([await open(root, 'other').load(quiet), await open(copy).load(quiet)]).toEqual([undefined, undefined]);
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
  await cache.save('again', items, keyOf);
  expect((await open(root).load(quiet))?.manifest).toBe('again');
});
