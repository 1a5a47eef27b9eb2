import fs from 'node:fs';
import path from 'node:path';
import * as chokidar from 'chokidar';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ProjectWatcher } from '../../src/workspace/watcher';
import { commitAll, folderWith, write } from '../support/disk';

vi.mock('chokidar', { spy: true });

const eventually = (check: () => void) => vi.waitFor(check, { timeout: 20_000 });

async function watching(root: string, onPaths = async () => {}) {
  const handlers = { onPaths: vi.fn<(paths: string[]) => Promise<void>>(onPaths), onCommit: vi.fn(), onFault: vi.fn() };
  const watcher = new ProjectWatcher(root, (file) => file.endsWith('.ts'), handlers);
  onTestFinished(() => watcher.close());
  vi.mocked(chokidar.watch).mockClear();
  await watcher.start();
  const tree: chokidar.FSWatcher = vi.mocked(chokidar.watch).mock.results[0]!.value;
  return { ...handlers, tree, seen: () => handlers.onPaths.mock.calls.flat(2) };
}

test('watches no ignored folder, and reports no other file than an input', async () => {
  const root = folderWith({ '.gitignore': 'out', 'out/a.ts': '', 'node_modules/x/a.ts': '', 'src/a.ts': '' });
  const { tree, seen } = await watching(root);
  const watched = Object.keys(tree.getWatched()).filter((folder) => folder.startsWith(root));
  expect(watched.map((folder) => path.relative(root, folder)).sort()).toEqual(['', 'src']);
  write(root, { 'out/a.ts': '1', 'src/notes.md': '', 'src/a.ts': '1' });
  await eventually(() => expect(new Set(seen())).toEqual(new Set(['src/a.ts'])));
});

test('gathers what happens during one batch into the next', async () => {
  const root = folderWith();
  let release = () => {};
  const gate = new Promise<void>((resolve) => (release = resolve));
  const { onPaths, tree } = await watching(root, () => gate);
  write(root, { 'a.ts': '' });
  await eventually(() => expect(onPaths).toHaveBeenCalledOnce());
  write(root, { 'b.ts': '', 'c.ts': '' });
  await eventually(() => expect(tree.getWatched()[root]).toHaveLength(3));
  const callsWhileBusy = onPaths.mock.calls.length;
  release();
  expect(callsWhileBusy).toBe(1);
  await eventually(() => expect(onPaths.mock.calls[1]?.[0]).toEqual(expect.arrayContaining(['b.ts', 'c.ts'])));
});

test('watches a folder from the moment that a .gitignore above the project lets it in', async () => {
  const repository = folderWith({ '.gitignore': 'out', 'app/out/a.ts': '' });
  commitAll(repository);
  const { seen } = await watching(path.join(repository, 'app'));
  write(repository, { '.gitignore': '' });
  await eventually(() => expect(seen()).toContain(''));
  write(repository, { 'app/out/a.ts': '1' });
  await eventually(() => expect(seen()).toContain('out/a.ts'));
});

test('tells of a commit', async () => {
  const root = folderWith({ 'a.ts': '' });
  commitAll(root);
  const { onCommit } = await watching(root);
  commitAll(root);
  await eventually(() => expect(onCommit).toHaveBeenCalled());
});

test('reports an error once, and goes on', async () => {
  const root = folderWith({ 'a.ts': '' });
  const { tree, onFault, seen } = await watching(root);
  onFault.mockClear();
  for (const folder of ['x', 'y']) tree.emit('error', new Error(`ENOSPC: no watch left for ${folder}`));
  expect(onFault.mock.calls).toEqual([['Changes on disk may go unnoticed (ENOSPC: no watch left for x).']]);
  fs.rmSync(path.join(root, 'a.ts'));
  await eventually(() => expect(seen()).toContain('a.ts'));
});
