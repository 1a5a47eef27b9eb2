import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { commitAll, folderWith, inStore, storedGraph, write } from '../support/disk';
import { indexOnce, openEngine } from './open-engine';

const eventually = (check: () => void) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

async function watching(root: string) {
  const engine = await openEngine(root);
  await engine.watch();
  const files = () => [...engine.graph.nodes()].flatMap(({ type, id }) => (type === 'file' ? id : [])).sort();
  return { engine, shows: (...expected: string[]) => eventually(() => expect(files()).toEqual(expected)) };
}

test('follows new, renamed and removed folders', async () => {
  const root = folderWith({ 'a.ts': '' });
  const { shows } = await watching(root);
  write(root, { 'lib/deep/b.ts': '' });
  await shows('a.ts', 'lib/deep/b.ts');
  fs.renameSync(path.join(root, 'lib'), path.join(root, 'src'));
  await shows('a.ts', 'src/deep/b.ts');
  write(root, { 'src/deep/c.ts': '' });
  await shows('a.ts', 'src/deep/b.ts', 'src/deep/c.ts');
  fs.rmSync(path.join(root, 'src'), { recursive: true });
  await shows('a.ts');
});

test('follows edits of .gitignore, and then the folder that was let in', async () => {
  const root = folderWith({ '.gitignore': 'gen', 'gen/a.ts': '', 'src/b.ts': '' });
  const { shows } = await watching(root);
  await shows('src/b.ts');
  write(root, { '.gitignore': '', 'src/.gitignore': '*' });
  await shows('gen/a.ts');
  write(root, { 'gen/c.ts': '' });
  await shows('gen/a.ts', 'gen/c.ts');
  fs.rmSync(path.join(root, 'src/.gitignore'));
  await shows('gen/a.ts', 'gen/c.ts', 'src/b.ts');
});

test('ends on the last of several quick edits, whatever their spacing', async () => {
  const root = folderWith({ 'a.ts': '' });
  const { engine } = await watching(root);
  for (let pause = 0; pause <= 60; pause += 10) {
    write(root, { 'a.ts': `export function first${pause}() {}` });
    await setTimeout(pause);
    write(root, { 'a.ts': `export function final${pause}() {}` });
    await eventually(() => expect(engine.graph.node(`a.ts#final${pause}`)).toBeDefined());
  }
});

test('writes behind, archives the first change and a commit but not each save, and writes the rest on close', async () => {
  const root = folderWith({ 'a.ts': '' });
  commitAll(root);
  await indexOnce(root);
  const { engine } = await watching(root);
  const isWritten = (name: string) => expect(storedGraph(root).detail.nodes).toMatchObject([{ name }]);
  for (const name of ['one', 'two']) {
    write(root, { 'a.ts': `export function ${name}() {}` });
    await eventually(() => isWritten(name));
  }
  expect(await engine.snapshots()).toHaveLength(1);

  const commit = commitAll(root);
  await eventually(() => expect(storedGraph(root).commit).toBe(commit));
  expect(await engine.snapshots()).toHaveLength(2);

  const page = fs.readFileSync(inStore(root, 'graph.html'), 'utf8');
  write(root, { 'a.ts': 'export function three() {}' });
  await engine.update([path.join(root, 'a.ts')]);
  await engine.close();
  isWritten('three');
  expect(fs.readFileSync(inStore(root, 'graph.html'), 'utf8') === page).toBe(false);
});
