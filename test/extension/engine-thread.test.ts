import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { EngineThread } from '../../src/extension/engine-thread';
import { folderWith, inStore, write } from '../support/disk';

const WORKER = path.resolve('dist/engine-worker.js');

const VIEW = { kinds: [], firstLine: 1 };

function start(script: string, folder: string) {
  const listener = { progress: vi.fn(), state() {}, changed() {}, log() {}, crashed: vi.fn() };
  const thread = new EngineThread(script, folder, listener);
  onTestFinished(() => thread.stop());
  return { thread, crashed: listener.crashed, progress: listener.progress };
}

/** The real worker, which dies when it is asked to search. */
function fragileWorker() {
  const code = `require('node:worker_threads').parentPort.on('message', ({ m }) => { if (m === 'search') throw new Error('boom'); });
    require(${JSON.stringify(WORKER)});`;
  return path.join(folderWith({ 'worker.cjs': code }), 'worker.cjs');
}

test('a crashed worker is reported and replaced, until it has crashed too often', async () => {
  const { thread, crashed } = start(fragileWorker(), folderWith({ 'a.ts': 'export const a = 1;' }));
  for (const restarted of [true, true, false]) {
    expect(await thread.requests.index()).toMatchObject({ files: 1 });
    await expect(thread.requests.search('a', {})).rejects.toThrow('The engine stopped: boom');
    expect(crashed).toHaveBeenLastCalledWith(expect.objectContaining({ message: 'boom' }), restarted);
  }
  await expect(thread.requests.declarations('a.ts', VIEW)).rejects.toThrow('Re-index');
  thread.start();
  expect(await thread.requests.index()).toMatchObject({ files: 1 });
});

test('a missing folder gives a message, and no empty answer', async () => {
  const { thread } = start(WORKER, path.join(folderWith(), 'missing'));
  await expect(thread.requests.index()).rejects.toThrow(/missing/);
  await expect(thread.requests.search('a', {})).rejects.toThrow(/missing/);
});

test('a diff can name a snapshot of the history, and no other file', async () => {
  const { thread } = start(WORKER, folderWith({ 'a.ts': 'export const a = 1;' }));
  await thread.requests.index();
  await thread.requests.snapshots();
  const subject = { kind: 'diff', snapshot: '.pixelcontextifly/graph.json', label: '' };
  await expect(thread.requests.picture({ subject, types: [], cap: 5, unfolded: {} })).rejects.toThrow(
    'There is no snapshot, branch, tag or commit',
  );
});

test('an engine that is closed right after its first index leaves its graph on the disk', async () => {
  const folder = folderWith({ 'a.ts': 'export const a = 1;' });
  const { thread } = start(WORKER, folder);
  await thread.requests.index();
  await thread.stop();
  expect(fs.readFileSync(path.join(folder, '.pixelcontextifly/graph.json'), 'utf8')).toContain('a.ts#a');
});

test('the host hears of progress by the percent, and not by the file', async () => {
  const files = Object.fromEntries(Array.from({ length: 400 }, (_, i) => [`f${i}.ts`, `export const a = ${i};`]));
  const { thread, progress } = start(WORKER, folderWith(files));
  await thread.requests.index();
  const parsing = progress.mock.calls.filter(([{ phase }]) => phase === 'parse');
  expect(parsing.length).toBeLessThanOrEqual(101);
  expect(parsing.at(-1)[0].done).toBe(400);
});

test('a Prisma model is a declaration with a lens', async () => {
  const { thread } = start(WORKER, folderWith({ 'schema.prisma': '\nmodel Order {\n  id Int @id\n}\n' }));
  await thread.requests.index();
  expect(await thread.requests.declarations('schema.prisma', VIEW)).toEqual([
    { id: 'schema.prisma#Order', name: 'Order', type: 'entity', line: 2, isHandler: false },
  ]);
});

test('a reopened folder has its last lenses from the cache, unless a file has changed or they are damaged', async () => {
  const root = folderWith({ 'a.ts': 'export function a() {}', 'b.ts': "import { a } from './a';\na();" });
  const kept = inStore(root, 'cache', 'lenses.json');
  async function lensesOnOpening() {
    const { thread } = start(WORKER, root);
    await thread.requests.index();
    const lenses = await thread.requests.declarations('a.ts', { kinds: ['function'], firstLine: 1 });
    await thread.stop();
    return lenses.map(({ name, counts }) => `${name} ${counts.direct}`);
  }
  const mark = () => fs.writeFileSync(kept, fs.readFileSync(kept, 'utf8').replace('"name":"a"', '"name":"kept"'));
  expect(await lensesOnOpening()).toEqual(['a 1']);
  mark();
  expect(await lensesOnOpening()).toEqual(['kept 1']);
  mark();
  write(root, { 'c.ts': "import { a } from './a';\na();" });
  expect(await lensesOnOpening()).toEqual(['a 2']);
  fs.truncateSync(kept, 20);
  expect(await lensesOnOpening()).toEqual(['a 2']);
});
