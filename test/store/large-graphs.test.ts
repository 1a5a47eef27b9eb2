// What keeps a large graph cheap: its packed form, copying unchanged text, and reading it in pieces.
import fs from 'node:fs';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { packParts, unpackParts } from '../../src/export/packed-parts';
import { emptyPart, type GraphPart, type NodeType } from '../../src/model/graph';
import { edgeLine, nodeLine, unresolvedLine } from '../../src/store/lines';
import { parseJson } from '../../src/store/parse-json';
import { inStore, timelessBytes } from '../support/disk';
import { edge, node, sample, storeIn } from './sample';

vi.mock('../../src/store/lines', { spy: true });

const text = fc.string({ unit: fc.constantFrom('a', '"', '\\', '\n', '\0', 'é', '😀', '\ud800', '#') });
const count = fc.nat();
const some = (required: object, optional: object) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required) as never[], noNullPrototype: true });
const site = some({ file: text, line: count }, { method: text, path: text });
const anyPart = fc.record({
  nodes: fc.array(
    some(
      { id: text, type: fc.constantFrom('file', 'variable'), name: text },
      {
        file: text,
        role: text,
        framework: text,
        isDefaultExport: fc.boolean(),
        shape: text,
        loc: count,
        declared: fc.boolean(),
        line: count,
        endLine: count,
      },
    ),
  ),
  edges: fc.array(
    some(
      { from: text, to: text, kind: fc.constantFrom('imports', 'has_member'), source: site },
      {
        confidence: fc.constantFrom(0.6, 1),
        reason: text,
        typeOnly: fc.boolean(),
        sites: fc.array(site),
        apps: fc.array(text),
      },
    ),
  ),
  unresolved: fc.array(some({ from: text, kind: text, name: text, file: text, line: count }, { server: text })),
  problems: fc.array(some({ file: text, message: text }, { line: count })),
  calls: some({ resolved: count, external: count }, {}),
}) as fc.Arbitrary<GraphPart>;

test('packing loses no field', async () => {
  const property = fc.property(fc.array(fc.tuple(text, anyPart), { maxLength: 3 }), (parts) => {
    expect(unpackParts(packParts(parts))).toEqual(parts);
  });
  await fc.assert(property, { seed: 1 });
});

test('a line is the JSON of its item', async () => {
  const property = fc.property(anyPart, ({ nodes, edges, unresolved }) => {
    const lines = [...nodes.map(nodeLine), ...edges.map(edgeLine), ...unresolved.map(unresolvedLine)];
    expect(lines.map((line) => JSON.parse(Buffer.from(line, 'latin1').toString()))).toEqual([
      ...nodes,
      ...edges,
      ...unresolved,
    ]);
  });
  await fc.assert(property, { seed: 2 });
});

/** Each file's component renders the target, which is a version 2 edge only while that is a component too. */
function partOf(file: string, line = 1): GraphPart {
  return {
    ...emptyPart(),
    nodes: [node('file', file), node('component', `${file}#C`), node('function', `${file}#f`, { line })],
    edges: [
      edge(`${file}#C`, 'renders', 'target.ts#T'),
      edge(`${file}#f`, 'invokes', `${file}#C`, { source: { file, line } }),
    ],
    unresolved: [{ kind: 'call', name: 'x', from: `${file}#f`, file, line }],
  };
}
const target = (type: NodeType) => ({ ...emptyPart(), nodes: [node(type, 'target.ts#T')] });
const PARTS = [target('component'), ...Array.from({ length: 600 }, (_, i) => partOf(`f${i}.ts`))];

async function write({ root, folder, file }, parts: GraphPart[], fingerprint: string, earlier?) {
  await folder.prepare();
  await file.write({ root, commit: fingerprint, hashes: [], parts, fingerprint }, { earlier });
  return timelessBytes(root);
}

test.each([
  ['a changed file', PARTS.with(8, partOf('f7.ts', 2)), 200],
  ['an added file', [...PARTS, partOf('f7.ts b.ts')], 200],
  ['a removed file', PARTS.toSpliced(8, 1), 200],
  [
    'an edge that another part draws',
    [...PARTS, { ...emptyPart(), edges: [edge('f7.ts#f', 'references', 'f9.ts#f')] }],
    200,
  ],
  ['a node of another type', PARTS.with(0, target('function')), 601],
])('after %s, the rest of the text is copied and the bytes are those of a clean write', async (_, parts, most) => {
  const store = storeIn();
  await write(store, PARTS, 'old');
  vi.mocked(unresolvedLine).mockClear();
  const spliced = await write(store, parts, 'new', { fingerprint: 'old', parts: PARTS });
  expect(vi.mocked(unresolvedLine).mock.calls.length).toBeLessThan(most);
  const back = await write(store, PARTS, 'old', { fingerprint: 'new', parts });
  fs.rmSync(inStore(store.root), { recursive: true });
  expect([spliced, back]).toEqual([await write(store, parts, 'new'), await write(store, PARTS, 'old')]);
});

test('nothing is copied from a file that another process has written since', async () => {
  const store = storeIn();
  const expected = await write(store, PARTS, 'mine');
  await write(store, PARTS.with(8, partOf('f7.ts', 2)), 'theirs');
  expect(await write(store, PARTS, 'mine', { fingerprint: 'mine', parts: PARTS })).toBe(expected);
});

test('JSON in any layout, cut anywhere, is parsed as by JSON.parse', async () => {
  const { root, save } = storeIn();
  await save(sample(node('function', 'ui.tsx#\uFEFF😀\n]')));
  const own = fs.readFileSync(inStore(root, 'graph.json'), 'utf8');
  const compact = JSON.stringify(JSON.parse(own));
  const layouts = [
    own,
    own.replaceAll('\n', '\r\n'),
    compact,
    compact.replaceAll('{"', '\n{"'),
    compact.replaceAll('],', '\n],'),
  ];
  for (const layout of [...layouts, JSON.stringify(JSON.parse(own), null, 1)]) {
    const bytes = Buffer.from(layout);
    for (const size of [1, 7, 100, 1000, bytes.length]) {
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
        bytes.subarray(i * size, (i + 1) * size),
      );
      expect(await parseJson(chunks, 'graph.json')).toEqual(JSON.parse(own));
    }
  }
});

test('a text longer than any string is read if its items have lines of their own, and refused if not', async () => {
  function* padded(separator: string) {
    const item = Buffer.from(`${separator}{"id":1${' '.repeat(2 ** 20)}},`);
    yield Buffer.from('{"nodes":[');
    for (let i = 0; i < 520; i++) yield item;
    yield Buffer.from('\n{"id":2}\n]}');
  }
  expect(await parseJson(padded('\n'), 'big.json')).toEqual({ nodes: [...Array(520).fill({ id: 1 }), { id: 2 }] });
  await expect(parseJson(padded(''), 'big.json')).rejects.toThrow('big.json is too large');
});
