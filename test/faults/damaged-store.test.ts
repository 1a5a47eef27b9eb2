// Whatever has become of a file of the store, an index ends in the clean graph and the rest of the history stays.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { UserError } from '../../src/model/errors';
import { indexOnce, openEngine } from '../engine/open-engine';
import { folderWith, inStore, write } from '../support/disk';
import { ask, expectCleanGraph, SOURCES, storedVersions, userOfA } from './support';

async function withHistory() {
  const root = folderWith(SOURCES);
  await indexOnce(root);
  write(root, { 'c.ts': userOfA('c') });
  await indexOnce(root);
  return root;
}

const filesIn = (folder: string) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? path.join(entry.parentPath, entry.name) : []));

const DAMAGES: [string, (file: string) => void][] = [
  ['cut in half', (file) => fs.truncateSync(file, fs.statSync(file).size >> 1)],
  ['emptied', (file) => fs.truncateSync(file)],
  ['filled with zeros', (file) => fs.writeFileSync(file, Buffer.alloc(fs.statSync(file).size))],
  ['of another program', (file) => fs.writeFileSync(file, '{"version":2,"nodes":null,"notes":[]}')],
  ['a folder', (file) => (fs.rmSync(file), write(file, { inner: '' }))],
];

test.each(DAMAGES)('a file that can be made again is %s', async (name, damage) => {
  for (let i = 0, count = 1; i < count; i++) {
    const root = await withHistory();
    const files = filesIn(inStore(root)).filter((file) => !/[\\/](history|texts)[\\/]/.test(file));
    count = files.length;
    damage(files.sort()[i]);
    write(root, { 'd.ts': userOfA('d') });
    const engine = await openEngine(root);
    expect(await ask(engine, 'impact', { target: 'a' })).toContain('**3 affected**');
    await engine.persist();
    // A folder is not ours to remove.
    if (engine.writeError && name === 'a folder') expect(engine.writeError).toContain(path.basename(files[i]));
    else await expectCleanGraph(root);
    const oldest = (await engine.snapshots()).at(-1)!;
    expect((await engine.loadSnapshot(oldest.name)).node('c.ts')).toBeUndefined();
  }
});

test.each(DAMAGES)('a snapshot that is %s is refused by its name, and stays where it is', async (_name, damage) => {
  for (let i = 0, count = 1; i < count; i++) {
    const root = await withHistory();
    const engine = await openEngine(root);
    const [{ name }] = await engine.snapshots();
    const files = filesIn(inStore(root, 'history'));
    count = files.length;
    damage(files.sort()[i]);
    const failure = await ask(engine, 'diff', { snapshot: name }).catch((error) => error);
    expect(failure).toBeInstanceOf(UserError);
    expect(failure.message).toContain(name);
    write(root, { 'd.ts': userOfA('d') });
    expect(await ask(engine, 'diff')).toContain('d.ts');
    expect(files.filter((file) => !fs.existsSync(file))).toEqual([]);
  }
});

test('the store of another project gives no answer, and its graphs are kept', async () => {
  const other = await withHistory();
  const root = folderWith({ 'a.ts': SOURCES['a.ts'] });
  fs.cpSync(inStore(other), inStore(root), { recursive: true, preserveTimestamps: true });
  expect(await indexOnce(root)).toMatchObject({ files: 1, parsed: 1 });
  await expectCleanGraph(root);
  expect(await storedVersions(root)).toEqual(['a.ts,b.ts', 'a.ts,b.ts,c.ts', 'a.ts']);
});

test('a store that is removed under a live engine is written again', async () => {
  const root = await withHistory();
  const engine = await openEngine(root);
  await engine.watch();
  fs.rmSync(inStore(root), { recursive: true });
  write(root, { 'd.ts': userOfA('d') });
  await ask(engine, 'index');
  await expectCleanGraph(root);
  expect(await indexOnce(root)).toMatchObject({ files: 4, parsed: 0 });
});
