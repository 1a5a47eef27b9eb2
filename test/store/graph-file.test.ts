import fs from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { GraphEdge } from '../../src/model/graph';
import { compareEdges, compareNodes, compareText } from '../../src/model/order';
import { readGraph } from '../../src/store/read-graph';
import { SortedList } from '../../src/store/stretches';
import { folderWith, inStore, storedGraph, timelessBytes } from '../support/disk';
import { edge, node, sample, storeIn } from './sample';

const show = ({ from, kind, to, via }: GraphEdge) => `${from} ${kind} ${to}${via ? ` via ${via}` : ''}`;

test('keeps to version 2 outside of detail, and lifts what version 2 has a kind for', async () => {
  const { root, save } = storeIn();
  await save(sample(), { commit: 'c0ffee' });
  const stored = storedGraph(root);
  expect(stored).toMatchObject({ version: 2, root, commit: 'c0ffee', providers: ['frontend', 'nestjs'] });
  expect(stored.files).toEqual({ 'ui.tsx': { hash: 'abc' } });
  expect(stored.detail.nodes.map(({ name }) => name)).toEqual(['Orders.list', 'plain', 'loadA', 'loadB']);
  expect(stored.edges.map(show)).toEqual([
    'api:GET /a routes_to api.ts#Orders via api.ts#Orders.list',
    'ui.tsx calls api:GET /a via ui.tsx#loadA',
    'ui.tsx calls api:GET /b',
    'ui.tsx defines ui.tsx#App',
    'ui.tsx renders ui.tsx#App via ui.tsx#useCart',
  ]);
  expect(stored.edges[1]).toMatchObject({ confidence: 0.7, reason: 'normalized template literal' });
  expect(stored.symbols).toEqual({
    'ui.tsx': {
      components: { App: 'ui.tsx#App' },
      hooks: { useCart: 'ui.tsx#useCart' },
      contexts: {},
      loc: { 'ui.tsx#App': 12, 'ui.tsx#useCart': 3 },
      line: { 'ui.tsx#App': 5, 'ui.tsx#useCart': 1 },
      defaultId: 'ui.tsx#App',
    },
  });
  expect(fs.readFileSync(inStore(root, '.gitignore'), 'utf8')).toBe('*\n');
});

test('equal graphs give equal bytes, whatever the order of their items and keys', async () => {
  const { root, save } = storeIn();
  await save(sample());
  const expected = timelessBytes(root);
  const reverse = (value) => {
    if (Array.isArray(value)) return value.map(reverse).reverse();
    if (typeof value !== 'object') return value;
    return Object.fromEntries(
      Object.keys(value)
        .map((key) => [key, reverse(value[key])])
        .reverse(),
    );
  };
  fs.rmSync(inStore(root), { recursive: true });
  await save(reverse(sample()));
  expect(timelessBytes(root)).toBe(expected);
});

test('sorting file by file gives the order of one sort', async () => {
  const ids = fc.array(fc.string({ unit: fc.constantFrom('a', 'B', '#', ' ', '.', '!', 'é', '😀') }));
  const property = fc.property(ids, async (all) => {
    const list = new SortedList<string>('ids', (id) => id, compareText);
    for (const id of all) list.add(id);
    expect(await list.all()).toEqual(all.toSorted());
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
});

test('a graph of many chunks, with any text in its names, is read back as it was', async () => {
  const { root, save } = storeIn();
  const odd = ['"', '\\', '\n', '\u2028', '\ud800', '😀', '__proto__'].map((name) =>
    node('component', `ui.tsx#${name}`),
  );
  const many = Array.from({ length: 5000 }, (_, i) => node('function', `api.ts#f${i}`));
  const part = sample(...odd, ...many);
  part.edges.push(...[...odd, ...many].map(({ id }) => edge(id, 'references', 'ui.tsx#App')));
  await save(part);
  const graph = await readGraph(inStore(root, 'graph.json'));
  expect([...graph.nodes()].sort(compareNodes)).toEqual(part.nodes.toSorted(compareNodes));
  expect(graph.edges().sort(compareEdges)).toEqual(part.edges.toSorted(compareEdges));
  expect(graph.unresolved()).toEqual(part.unresolved.toReversed());
  expect([graph.problems(), graph.callCounts()]).toEqual([part.problems, part.calls]);
});

test('opens a plain version 2 file of another writer, and says what it had to drop', async () => {
  const edges = [
    { from: 'a.ts', to: 'b.ts', kind: 'imports' },
    { from: 'a.ts', to: 'gone.ts', kind: 'imports' },
  ];
  const nodes = [node('file', 'a.ts'), node('file', 'b.ts')];
  const text = JSON.stringify(
    { version: 2, root: '/p', indexedAt: '2026-07-05T06:11:45.123Z', files: {}, nodes, edges },
    null,
    2,
  );
  const graph = await readGraph(`${folderWith({ 'graph.json': `\uFEFF${text}` })}/graph.json`);
  expect(graph.edges()).toEqual([edge('a.ts', 'imports', 'b.ts')]);
  expect(graph.problems()).toMatchObject([{ message: expect.stringContaining('gone.ts') }]);
});

test.each([
  ['an older version', (text: string) => text.replace('"version":2', '"version":1'), /format version 1/],
  ['a newer version', (text: string) => text.replace('"version":2', '"version":30'), /format version 30/],
  ['half a file', (text: string) => text.slice(0, 500), /damaged/],
  ['a node without an id', (text: string) => text.replace('"id"', '"identity"'), /damaged/],
  ['other JSON', () => 'null', /damaged/],
])('refuses %s, and writes it anew without archiving it', async (_, spoil, message) => {
  const { root, save, file, history, log } = storeIn();
  await save(sample());
  const expected = timelessBytes(root);
  const path = inStore(root, 'graph.json');
  fs.writeFileSync(path, spoil(fs.readFileSync(path, 'utf8')));
  await expect(readGraph(path)).rejects.toThrow(message);
  expect(await file.writtenFrom()).toBeUndefined();
  await save(sample());
  expect(timelessBytes(root)).toBe(expected);
  expect(log).toEqual([expect.stringMatching(message)]);
  expect(await history.list()).toEqual([]);
});

test('writes nothing through a store that is a link', async () => {
  const { root, save } = storeIn();
  const elsewhere = folderWith();
  fs.symlinkSync(elsewhere, inStore(root));
  await expect(save(sample())).rejects.toThrow(/is a link/);
  expect(fs.readdirSync(elsewhere)).toEqual([]);
});

test('a write that breaks off leaves the old file and no draft; the draft of a dead writer goes later', async () => {
  const { root, folder } = storeIn();
  await folder.prepare();
  await folder.write('graph.json', ['old']);
  function* breaking() {
    yield 'new';
    throw new Error('ENOSPC');
  }
  await expect(folder.write('graph.json', breaking())).rejects.toThrow('ENOSPC');
  expect(fs.readFileSync(inStore(root, 'graph.json'), 'utf8')).toBe('old');
  for (const name of ['dead', 'busy']) fs.writeFileSync(inStore(root, 'drafts', name), '');
  fs.utimesSync(inStore(root, 'drafts/dead'), 0, 0);
  await folder.prepare();
  expect(await folder.list('drafts')).toEqual(['busy']);
});
