// What needs real threads and processes, and so the bundles in dist.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { parseFile } from '../../src/engine/parse-file';
import { parseAll } from '../../src/engine/parse-pool';
import { History } from '../../src/store/history';
import { folderWith, inStore, timelessBytes, write } from '../support/disk';
import { copyOfShop } from './open-engine';

const dist = (name: string) => path.join(import.meta.dirname, '../../dist', name);
const node = (...args: string[]) => promisify(execFile)(process.execPath, args);
const FILES = Object.fromEntries(
  Array.from({ length: 50 }, (_, i) => [`f${i}.ts`, `export const f${i} = () => ${i};`]),
);
const PATHS = [...Object.keys(FILES), 'vanished.ts'];

test('the bundled worker gives the facts that this thread gives', async () => {
  const root = folderWith(FILES);
  const workerData = { root, paths: PATHS, cursor: new Int32Array(new SharedArrayBuffer(4)) };
  const worker = new Worker(dist('parse-worker.js'), { workerData });
  const results = [];
  worker.on('message', (slice) => results.push(...slice));
  await once(worker, 'exit');
  expect(results).toEqual(structuredClone(PATHS.map((file, i) => [i, parseFile(root, file)])));
});

test('the files of a worker that crashes are parsed all the same', async () => {
  const root = folderWith({
    ...FILES,
    // Enough work that a slice of it ends before all files are claimed.
    'slow.ts': 'export function slow() { return [1, 2, 3].map(String); }\n'.repeat(20_000),
    'crash.cjs': `const { workerData } = require('node:worker_threads');
      Atomics.add(workerData.cursor, 0, 3);
      require('node:fs').writeFileSync(workerData.root + '/claimed', '');
      throw new Error('out of memory');`,
  });
  const paths = ['slow.ts', ...PATHS];
  const log: string[] = [];
  const parsed = await parseAll({
    root,
    paths,
    pool: { script: path.join(root, 'crash.cjs'), workers: 1 },
    onProgress() {
      while (!fs.existsSync(path.join(root, 'claimed')));
    },
    log: (line) => log.push(line),
  });
  expect(parsed.map((file) => file?.extraction.path)).toEqual([...paths.slice(0, -1), undefined]);
  expect(log).toEqual([expect.stringContaining('out of memory')]);
});

test('a run with nothing changed does not load the compiler', async () => {
  const root = copyOfShop();
  const probe = "process.on('exit', () => console.log(Object.keys(require.cache).join()))";
  const args = ['--require', path.join(folderWith({ 'probe.cjs': probe }), 'probe.cjs'), dist('cli.js')];
  expect((await node(...args, 'index', root)).stdout).toContain('compiler.js');
  expect((await node(...args, 'impact', root, 'shippingFor')).stdout).not.toContain('compiler.js');
});

test('four writers at once leave the clean graph, and the old one in the history', async () => {
  const root = copyOfShop();
  const index = () => node(dist('cli.js'), 'index', root);
  await index();
  write(root, { 'added.ts': 'export function added() {}' });
  await Promise.all([index(), index(), index(), index()]);

  const history = new History(root);
  const [snapshot, ...others] = await history.list();
  expect(others).toEqual([]);
  expect((await history.load(snapshot!.name)).node('added.ts')).toBeUndefined();
  expect(fs.readdirSync(inStore(root, 'drafts'))).toEqual([]);
  const contended = timelessBytes(root);
  fs.rmSync(inStore(root), { recursive: true });
  await index();
  expect(contended).toBe(timelessBytes(root));
});
