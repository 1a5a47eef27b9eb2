// What needs real threads and processes, and so the bundles in dist.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { History } from '../../src/store/history';
import { folderWith, inStore, timelessBytes, write } from '../support/disk';
import { copyOfShop } from './open-engine';

const dist = (name: string) => path.join(import.meta.dirname, '../../dist', name);
const node = (...args: string[]) => promisify(execFile)(process.execPath, args);

test('a run with nothing changed does not load the compiler', async () => {
  const root = copyOfShop();
  const probe = `const fs = require('node:fs'), { readFileSync } = fs;
    fs.readFileSync = (file, ...rest) => (console.log(file), readFileSync(file, ...rest));`;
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
