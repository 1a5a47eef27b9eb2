import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { differences } from '../../src/queries/integrity';
import { readGraph } from '../../src/store/read-graph';
import { folderWith, inStore, write } from '../support/disk';
import { indexOnce, openEngine } from './open-engine';

vi.mock('../../src/store/read-graph', { spy: true });

const FILES = Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`f${i}.ts`, `export function f${i}() {}`]));
const inCache = (root: string) => fs.readdirSync(inStore(root, 'cache'));

/** Every shard is old enough to be cleared away. */
async function indexWith(root: string, name: string) {
  for (const file of inCache(root)) fs.utimesSync(inStore(root, 'cache', file), 0, 0);
  write(root, { 'f7.ts': `export function ${name}() { fetch('/${name}'); }` });
  await indexOnce(root);
}

async function withHistory() {
  const root = folderWith(FILES);
  await indexOnce(root);
  for (const name of ['one', 'two', 'three']) await indexWith(root, name);
  const engine = await openEngine(root);
  await engine.refresh();
  vi.mocked(readGraph).mockClear();
  return { root, engine, snapshots: await engine.snapshots() };
}

test('a snapshot comes from the cache, equals its files, and shares what has not changed with the live graph', async () => {
  const { root, engine, snapshots } = await withHistory();
  const graphs = await Promise.all(snapshots.map(({ name }) => engine.loadSnapshot(name)));
  expect([graphs.length, vi.mocked(readGraph).mock.calls]).toEqual([3, []]);
  for (const [i, { name }] of snapshots.entries()) {
    expect(differences(graphs[i], await readGraph(inStore(root, 'history', `${name}.json`)))).toEqual([]);
    const shared = Object.keys(FILES).filter((file) => graphs[i].node(file) === engine.graph.node(file));
    expect(shared.length).toBeGreaterThan(100);
  }
});

test('a snapshot is read from its files once they were edited, or its shards are damaged', async () => {
  const { root, engine, snapshots } = await withHistory();
  const path = inStore(root, 'history', `${snapshots[0].name}.json`);
  fs.writeFileSync(path, fs.readFileSync(path, 'utf8').replace('"name":"f9.ts"', '"name":"edited"'));
  expect((await engine.loadSnapshot(snapshots[0].name)).node('f9.ts')?.name).toBe('edited');
  for (const file of inCache(root)) if (file.endsWith('.shard')) fs.truncateSync(inStore(root, 'cache', file), 9);
  expect((await engine.loadSnapshot(snapshots[1].name)).node('f7.ts#one')).toBeDefined();
});

test('the shards of snapshots that are gone leave the cache', async () => {
  const { root } = await withHistory();
  const counts = [];
  for (const name of ['four', 'five', 'six']) {
    counts.push(inCache(root).length);
    fs.rmSync(inStore(root, 'history'), { recursive: true });
    await indexWith(root, name);
  }
  expect(counts[1]).toBeLessThan(counts[0]);
  expect(inCache(root)).toHaveLength(counts[1]);
});

test('a snapshot that is copied over graph.json stays whole', async () => {
  const { root, engine, snapshots } = await withHistory();
  const path = inStore(root, 'history', `${snapshots[0].name}.json`);
  const before = await readGraph(path);
  fs.copyFileSync(path, inStore(root, 'graph.json'));
  await engine.persist();
  expect(differences(await readGraph(path), before)).toEqual([]);
  expect(differences(await readGraph(inStore(root, 'graph.json')), engine.graph)).toEqual([]);
});
