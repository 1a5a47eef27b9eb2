// One writer at a time, beside real processes.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { StoreFolder } from '../../src/store/folder';
import { WriterLock } from '../../src/store/writer-lock';
import { built, makeProject, throughline } from '../cli/built';
import { folderWith, inStore, storedGraph, write } from '../support/disk';
import { openEngine } from './open-engine';

/** An `index` that hangs, alive, just before it would publish graph.json. */
async function stuckWriter(dir) {
  const stall = `const fs = require('node:fs'), { stat } = fs.promises;
    fs.promises.stat = (file) => !/drafts/.test(file) ? stat(file) : new Promise(() => console.log('stuck'));`;
  const script = `${folderWith({ 'stall.cjs': stall })}/stall.cjs`;
  const writer = spawn(process.execPath, ['--require', script, built('cli.js'), 'index', dir]);
  onTestFinished(() => void writer.kill());
  expect(String(await once(writer.stdout, 'data'))).toBe('stuck\n');
  return () => (writer.kill('SIGKILL'), once(writer, 'exit'));
}

test('a reader does not wait for a writer, and the lock of a dead one is taken at the first try', async () => {
  const dir = makeProject();
  const kill = await stuckWriter(dir);
  write(dir, { 'new.ts': 'export const added = 1;' });
  expect(throughline(['search', 'added'], dir)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('1 match'),
    stderr: '',
  });
  expect(fs.existsSync(inStore(dir, 'graph.json'))).toBe(false);
  await kill();
  throughline(['search', 'added'], dir);
  expect(storedGraph(dir).files).toHaveProperty(['new.ts']);
});

test('an index and a live engine write once the writer is gone, and what is there by then', async () => {
  const dir = makeProject();
  const kill = await stuckWriter(dir);
  const live = await openEngine(dir);
  await live.watch();
  const index = promisify(execFile)(process.execPath, [built('cli.js'), 'index', dir]);
  // Long enough for both to find the lock taken.
  await setTimeout(1500);
  expect(fs.existsSync(inStore(dir, 'graph.json'))).toBe(false);
  write(dir, { 'new.ts': '' });
  await kill();
  await index;
  await vi.waitFor(() => expect(storedGraph(dir).files).toHaveProperty(['new.ts']), { timeout: 20_000 });
  expect(live.writeError).toBeUndefined();
});

test('of many that try at once only one writes, and a silent claim from another machine lapses', async () => {
  const folder = new StoreFolder(folderWith());
  await folder.prepare();
  const lock = new WriterLock(folder);
  let [writing, most] = [0, 0];
  const work = async () => {
    most = Math.max(most, ++writing);
    await setTimeout(20);
    writing--;
  };
  await Promise.all(Array.from({ length: 8 }, () => lock.tryWith(work)));
  expect(most).toBe(1);
  const claim = folder.path('drafts', 'writer.elsewhere.1.0.x');
  fs.writeFileSync(claim, '');
  expect(await lock.tryWith(work)).toBe(false);
  fs.utimesSync(claim, new Date(0), new Date(0));
  expect(await lock.tryWith(work)).toBe(true);
});
