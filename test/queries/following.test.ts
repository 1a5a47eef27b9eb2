// What the queries remember must follow edits: a graph that has been asked all along answers as a new one does.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Graph } from '../../src/graph/graph';
import { compareNodes } from '../../src/model/order';
import { context } from '../../src/queries/context';
import { resolveTarget } from '../../src/queries/resolve-target';
import { search } from '../../src/queries/search';
import { impact, impactCounts } from '../../src/queries/impact';
import { trace } from '../../src/queries/trace';
import { warmUp, warmUpQuestions } from '../../src/queries/warm-up';
import { CASES } from '../support/cases';
import { extractAll, indexFiles, parseArchive } from '../support/project';
import { sketch } from './sketch';

const EDITS = [
  () => undefined,
  (text) => text,
  (text) => `\n${text}`,
  (text) => text.replace(/\bclass\b/, 'interface'),
  (text) => text.replace(/ (extends|implements) \w+/, ''),
  (text, n) =>
    text
      .split('\n')
      .toSpliced(n % text.split('\n').length, 1)
      .join('\n'),
];

function answers(graph: Graph) {
  const nodes = [...graph.nodes()].sort(compareNodes);
  const impacts = nodes.map((node) => impact(graph, node));
  expect(JSON.stringify(impactCounts(graph, nodes))).toBe(JSON.stringify(impacts.map(({ summary }) => summary)));
  return JSON.stringify([impacts, nodes.map((node) => trace(graph, node))], null, 1);
}

/** Names of the graph: whole, cut short, in another case and mistyped. */
function lookUps(graph: Graph, files: Map<string, string>) {
  const nodes = [...graph.nodes()].sort(compareNodes).filter((_, i, all) => i % Math.ceil(all.length / 4) === 0);
  const texts = nodes.flatMap(({ name }) => [name, name.slice(1).toUpperCase(), `${name[0]}q${name.slice(2)}`]);
  const questions = [...nodes.map(({ name }) => `how is ${name.toLowerCase()} exported`), 'return constant import'];
  return JSON.stringify(
    [
      texts.map((text) => [search(graph, text), resolveTarget(graph, text)]),
      questions.map((question) => context(graph, question, (file) => files.get(file), 7000)),
    ],
    null,
    1,
  );
}

/** A text is its own version. */
function keepSources(graph: Graph, files: Map<string, string>, reads = []) {
  const read = (file) => reads.push(file) && { text: files.get(file), version: files.get(file) };
  Array.from(warmUp(graph));
  Array.from(warmUpQuestions(graph, { read, versionOf: (file) => files.get(file) }));
}

const anew = (graph: Graph) =>
  Graph.of([...graph.nodes()], graph.edges(), { unresolved: graph.unresolved(), problems: graph.problems() });

test.each(CASES)('%s', async (_name, archive) => {
  const original = parseArchive(archive).files;
  const index = indexFiles(original);
  const paths = [...original.keys()];
  const files = new Map(original);
  keepSources(index.graph, files);
  answers(index.graph);
  for (const [file, edit, n] of await fc.sample(fc.tuple(fc.nat(), fc.nat(), fc.nat()), {
    seed: archive.length,
    numRuns: 6,
  })) {
    const path = paths[file % paths.length];
    const text = EDITS[edit % EDITS.length](original.get(path), n);
    if (text !== undefined) index.apply(extractAll([[path, text]]), []);
    else if (index.record(path)) index.apply([], [path]);
    files.set(path, text);
    expect(answers(index.graph)).toBe(answers(anew(index.graph)));
    expect(lookUps(index.graph, files)).toBe(lookUps(anew(index.graph), files));
  }
});

/** The sketch's nodes stay, and `edges` are a part that comes and goes. */
function withPart(graph: Graph, edges) {
  graph.replace(new Map([['edited', edges && { ...[...graph.allParts()][0], nodes: [], edges }]]));
}

test('an edge two steps away changes a move', () => {
  const graph = sketch(`
    a.ts#Disk.save overrides a.ts#Store.save
    method b.ts#Cloud.save
    b.ts#Cloud.save invokes a.ts#Store.save
    a.ts defines api:GET_/files
    function a.ts#list`);
  const source = { file: 'a.ts', line: 1 };
  const before = answers(graph);
  withPart(graph, [{ from: 'api:GET /files', kind: 'routes_to', to: 'a.ts#list', source }]);
  expect(answers(graph)).toBe(answers(anew(graph)));
  withPart(graph, [{ from: 'b.ts#Cloud.save', kind: 'overrides', to: 'a.ts#Store.save', source }]);
  expect(answers(graph)).toBe(answers(anew(graph)));
  withPart(graph, undefined);
  expect(answers(graph)).toBe(before);
});

test('an edit in the middle of warming up leaves nothing stale', () => {
  const callers = Array.from({ length: 25 }, (_, i) => `b.ts#f${i} invokes a.ts#hub`);
  const graph = sketch([...callers, 'function c.ts#top'].join('\n'));
  const edge = { from: 'c.ts#top', kind: 'invokes', to: 'b.ts#f3', source: { file: 'c.ts', line: 1 } };
  const steps = warmUp(graph);
  for (let i = 0; !steps.next().done; i++) withPart(graph, i % 3 ? [{ ...edge }] : undefined);
  withPart(graph, undefined);
  expect(impactCounts(graph, [graph.node('a.ts#hub')])[0].total).toBe(25);
});

test('names beyond ASCII, initials and the characters of a pattern are found on a live graph too', () => {
  const graph = sketch(`
    function a.ts#İlk
    function b.ts#ΟΔΟΣ
    function c.ts#getSharesByUser
    function d.ts#$use
    route route:/(shop)/[id]`);
  Array.from(warmUp(graph));
  for (const query of ['İlk', 'i', 'οδος', 'gsbu', '$', '(shop)', '[', 'shares c']) {
    expect(search(graph, query).total, query).toBeGreaterThan(0);
    expect(search(graph, query)).toEqual(search(anew(graph), query));
  }
  expect(search(graph, 'shares'.repeat(20_000)).total).toBe(0);
});

test('a question reads only the files that have changed, and all of them once most tokens are of deleted text', () => {
  const files = new Map([
    ['a.ts', 'export function a() { return "apple"; }'],
    ['b.ts', 'export function b() { return "pear"; }'],
  ]);
  const index = indexFiles(files);
  const reads = [];
  const namesFor = (word) =>
    context(index.graph, word, (file) => files.get(file), 7000).symbols.map(({ name }) => name);
  const save = (text) => index.apply(extractAll([['b.ts', files.set('b.ts', text).get('b.ts')]]), []);
  keepSources(index.graph, files, reads);
  save('export function b() { return "plum"; }');
  expect([namesFor('plum'), namesFor('pear'), namesFor('apple')]).toEqual([['b'], [], ['a']]);
  keepSources(index.graph, files, reads);
  expect(reads.splice(0)).toEqual(['a.ts', 'b.ts', 'b.ts']);

  save(Array.from({ length: 30_000 }, (_, i) => `// word${i}`).join('\n'));
  namesFor('word');
  save('export function b() { return "fig"; }');
  keepSources(index.graph, files, reads);
  expect(reads).toEqual(['b.ts', 'a.ts', 'b.ts']);
  expect([namesFor('fig'), namesFor('apple')]).toEqual([['b'], ['a']]);
});
