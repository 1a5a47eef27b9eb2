import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { Engine, type EngineState } from '../../src/engine/engine';
import { parseFile } from '../../src/engine/parse-file';
import { ProjectIndex } from '../../src/engine/project-index';
import { extract } from '../../src/languages';
import { UserError } from '../../src/model/errors';
import { MAX_FILE_BYTES } from '../../src/workspace/read-input';
import { commitAll, folderWith, inStore, storedGraph, storeIdentities, timelessBytes, write } from '../support/disk';
import { copyOfShop, indexOnce, openEngine } from './open-engine';

vi.mock('../../src/languages', { spy: true });

const FILES = {
  'a.ts': 'export function a() {}',
  'b.ts': "import { a } from './a';\nexport function b() { a(); }",
  'c.ts': 'export function c() {}',
};

/** Since the last call. */
function parsedPaths() {
  const paths = vi.mocked(extract).mock.calls.map(([file]) => file);
  vi.mocked(extract).mockClear();
  return paths.sort();
}

beforeEach(() => void parsedPaths());

test('a missing folder, or a file, gets a clear message', async () => {
  const root = folderWith(FILES);
  await expect(Engine.open(path.join(root, 'nope'))).rejects.toThrow(UserError);
  await expect(Engine.open(path.join(root, 'a.ts'))).rejects.toThrow('is a file, not a folder');
});

test('an index writes the graph with its commit and the hashes of the sources, and the page', async () => {
  const root = folderWith({ ...FILES, 'package.json': '{}' });
  const commit = commitAll(root);
  expect(await indexOnce(root)).toMatchObject({ files: 3, parsed: 3, nodes: 6, problems: [] });
  const hashes = Object.entries(FILES).map(([file, text]) => [
    file,
    { hash: createHash('sha1').update(text).digest('hex') },
  ]);
  expect(storedGraph(root)).toMatchObject({ root, commit });
  expect(storedGraph(root).files).toEqual(Object.fromEntries(hashes));
  expect(fs.readFileSync(inStore(root, 'graph.html'), 'utf8')).toMatch(/^<!doctype html>/i);
});

test('a re-index parses only the files whose bytes have changed, and archives the old graph', async () => {
  const root = folderWith(FILES);
  await indexOnce(root);
  parsedPaths();
  write(root, { 'a.ts': 'export function z() {}', 'b.ts': FILES['b.ts'], 'd.ts': '' });
  fs.rmSync(path.join(root, 'c.ts'));
  expect(await indexOnce(root)).toMatchObject({ files: 3, parsed: 2, removed: 1 });
  expect(parsedPaths()).toEqual(['a.ts', 'd.ts']);
  const engine = await openEngine(root);
  const [snapshot, ...older] = await engine.snapshots();
  expect([(await engine.loadSnapshot(snapshot!.name)).node('c.ts#c')?.type, older]).toEqual(['function', []]);
});

test('a run with nothing changed parses nothing, rewrites nothing and answers the same', async () => {
  const root = copyOfShop();
  const { files, nodes, edges } = await indexOnce(root);
  const before = storeIdentities(root);
  parsedPaths();
  expect(await indexOnce(root)).toMatchObject({ files, nodes, edges, parsed: 0, linked: 0 });
  expect([parsedPaths(), storeIdentities(root)]).toEqual([[], before]);
});

test('files of the store that were removed are written again from the cache', async () => {
  const root = folderWith(FILES);
  await indexOnce(root);
  const expected = timelessBytes(root);
  for (const name of ['graph.json', 'graph.html']) fs.rmSync(inStore(root, name));
  expect((await indexOnce(root)).parsed).toBe(0);
  expect([timelessBytes(root), fs.existsSync(inStore(root, 'graph.html'))]).toEqual([expected, true]);
});

test('an update looks only at its paths, and writes nothing', async () => {
  const root = folderWith(FILES);
  const onChange = vi.fn();
  const engine = await openEngine(root, { onChange });
  await engine.refresh();
  parsedPaths();
  onChange.mockClear();
  write(root, { 'a.ts': 'export function z() {}', 'c.ts': '' });
  const paths = ['a.ts', 'notes.md', '../outside.ts'].map((file) => path.join(root, file));
  await engine.update(paths);
  await engine.update(paths);
  expect(parsedPaths()).toEqual(['a.ts']);
  expect(onChange).toHaveBeenCalledOnce();
  expect([engine.graph.node('a.ts#z'), engine.graph.node('c.ts#c')]).not.toContain(undefined);
  expect(fs.existsSync(inStore(root))).toBe(false);
});

test('an update before any refresh gives the whole graph', async () => {
  const root = folderWith(FILES);
  expect((await (await openEngine(root)).update([path.join(root, 'a.ts')])).files).toBe(3);
});

test('operations that are asked for at once run one after another', async () => {
  const engine = await openEngine(folderWith(FILES));
  const results = await Promise.all([engine.refresh(), engine.refresh(), engine.update([engine.root])]);
  expect(results.map(({ parsed }) => parsed)).toEqual([3, 0, 0]);
});

test('edits of the same size in quick succession are all seen, even with the time put back', async () => {
  const root = folderWith(FILES);
  const engine = await openEngine(root);
  for (let i = 100; i < 200; i++) {
    write(root, { 'a.ts': `export function f${i}() {}` });
    fs.utimesSync(path.join(root, 'a.ts'), 1000, 1000);
    await engine.refresh();
    expect(engine.graph.node(`a.ts#f${i}`)).toBeDefined();
  }
});

test('a file over the size limit is named as a problem until it fits', async () => {
  const root = folderWith({ ...FILES, 'big.js': Buffer.alloc(MAX_FILE_BYTES + 1, ' ') });
  const problems = [{ file: 'big.js', message: expect.stringContaining('larger than 4 MiB') }];
  expect(await indexOnce(root)).toMatchObject({ problems });
  expect(Object.values(storedGraph(root).files)).not.toContainEqual({
    hash: expect.not.stringMatching(/^[0-9a-f]{40}$/),
  });
  expect(await indexOnce(root)).toMatchObject({ problems, linked: 0 });
  write(root, { 'big.js': '' });
  expect(await indexOnce(root)).toMatchObject({ problems: [], files: 4 });
});

test('a failed write is reported, answers still come, and a later write mends it', async () => {
  const root = folderWith({ ...FILES, '.pixelcontextifly': 'in the way' });
  const states: EngineState[] = [];
  const engine = await openEngine(root, { onState: (state) => states.push(state) });
  await engine.persist();
  expect(engine.writeError).toContain('could not be saved');
  expect(states.at(-1)).toEqual({ state: 'error', message: engine.writeError });
  expect(engine.graph.node('a.ts#a')).toBeDefined();
  fs.rmSync(inStore(root));
  await engine.persist();
  expect([engine.writeError, states.at(-1)]).toEqual([undefined, { state: 'fresh' }]);
});

test('a folder that is removed under the engine is an error, and is not made again', async () => {
  const root = folderWith(FILES);
  const engine = await openEngine(root);
  await engine.refresh();
  fs.rmSync(root, { recursive: true });
  await engine.persist();
  await expect(engine.refresh()).rejects.toThrow(UserError);
  expect(fs.existsSync(root)).toBe(false);
});

test('after a failure in the middle of linking, the next operation starts from nothing', async () => {
  const root = folderWith(FILES);
  const engine = await openEngine(root);
  await engine.refresh();
  const apply = vi.spyOn(ProjectIndex.prototype, 'commit').mockImplementationOnce(() => {
    throw new Error('broken');
  });
  write(root, { 'a.ts': 'export function z() {}' });
  await expect(engine.refresh()).rejects.toThrow('broken');
  apply.mockRestore();
  expect(await engine.update([])).toMatchObject({ files: 3, parsed: 3 });
  expect(engine.graph.node('a.ts#z')).toBeDefined();
});

test('a folder that could not be listed becomes a problem', () => {
  const { extraction } = parseFile(folderWith({ 'locked/a.ts': '' }), 'locked/')!;
  const index = new ProjectIndex();
  index.apply([extraction], []);
  expect(index.graph.problems()).toMatchObject([{ file: 'locked/' }]);
});
