import fs from 'node:fs';
import { expect, test } from 'vitest';
import { commitAll, folderWith, inStore, write } from '../support/disk';
import { openEngine } from './open-engine';

async function indexAs(engine, name) {
  write(engine.root, { 'a.ts': `export function ${name}() {}` });
  await engine.refresh();
  await engine.persist();
}

test('named snapshots outlast the automatic ones, and take none of their twenty places', async () => {
  const engine = await openEngine(folderWith());
  await indexAs(engine, 'first');
  await indexAs(engine, 'second');
  await engine.nameSnapshot('the start', (await engine.snapshots())[0].name);
  await engine.nameSnapshot('v1.0');
  for (let i = 0; i < 23; i++) await indexAs(engine, `f${i}`);
  expect(await engine.snapshots()).toHaveLength(22);
  expect((await engine.loadSnapshot('the start')).node('a.ts#first')).toBeDefined();
  expect((await engine.loadSnapshot('v1.0')).node('a.ts#second')).toBeDefined();
});

test('a name that is taken, or that is no plain name, is refused', async () => {
  const engine = await openEngine(folderWith({ 'a.ts': '' }));
  await engine.nameSnapshot('Kept');
  await expect(engine.nameSnapshot('kept')).rejects.toThrow('already');
  await expect(engine.nameSnapshot('other', 'missing')).rejects.toThrow('no snapshot');
  for (const name of ['../graph', 'a/b', 'nul', 'end.', '2026-07-05T06-11-45.123Z', 'x'.repeat(61)]) {
    await expect(engine.nameSnapshot(name)).rejects.toThrow('cannot name');
  }
});

const textIn = async ({ baselines }, name) => baselines.textOf(await baselines.find(name), 'a.ts');

test('a snapshot has the text of a file that is gone, without git; texts that none needs are swept', async () => {
  const engine = await openEngine(folderWith());
  await indexAs(engine, 'dropped');
  await indexAs(engine, 'kept');
  fs.rmSync(inStore(engine.root, 'history'), { recursive: true });
  await engine.nameSnapshot('then');
  for (const name of fs.readdirSync(inStore(engine.root, 'texts')))
    fs.utimesSync(inStore(engine.root, 'texts', name), 0, 0);
  await indexAs(engine, 'now');
  expect(fs.readdirSync(inStore(engine.root, 'texts')).filter((name) => name !== 'swept')).toHaveLength(2);
  fs.rmSync(`${engine.root}/a.ts`);
  await engine.refresh();
  expect(await textIn(engine, 'then')).toEqual({ text: 'export function kept() {}', isExact: true });
});

test('what is committed is not copied, and a stand-in for a lost text is called one', async () => {
  const engine = await openEngine(
    folderWith(Object.fromEntries([...'abcdefghijklmnopqrstuvwxyz'].map((name) => [`${name}.ts`, `// ${name}`]))),
  );
  commitAll(engine.root);
  await engine.nameSnapshot('clean');
  expect(fs.readdirSync(inStore(engine.root, 'texts'))).toEqual(['swept']);
  await indexAs(engine, 'edited');
  await engine.nameSnapshot('dirty');
  await indexAs(engine, 'now');
  fs.rmSync(inStore(engine.root, 'texts'), { recursive: true });
  expect(await textIn(engine, 'clean')).toEqual({ text: '// a', isExact: true });
  expect(await textIn(engine, 'dirty')).toEqual({ text: '// a', isExact: false });
});

test('twenty-five saves in a live engine make one snapshot, and a commit makes another', async () => {
  const engine = await openEngine(folderWith({ 'a.ts': 'export function first() {}' }));
  commitAll(engine.root);
  await engine.watch();
  for (let i = 0; i <= 25; i++) {
    if (i > 0) write(engine.root, { 'a.ts': `export function f${i}() {}` });
    await engine.refresh();
    await engine.flush();
  }
  const [only, ...others] = await engine.snapshots();
  expect(others).toEqual([]);
  expect((await engine.loadSnapshot(only.name)).node('a.ts#first')).toBeDefined();
  commitAll(engine.root);
  await engine.flush();
  expect(await engine.snapshots()).toHaveLength(2);
});
