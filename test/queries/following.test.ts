// What the queries remember must follow edits: a graph that has been asked all along answers as a new one does.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Graph } from '../../src/graph/graph';
import { compareNodes } from '../../src/model/order';
import { impact, impactCounts } from '../../src/queries/impact';
import { trace } from '../../src/queries/trace';
import { warmUpImpact } from '../../src/queries/warm-up';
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

const anew = (graph: Graph) =>
  Graph.of([...graph.nodes()], graph.edges(), { unresolved: graph.unresolved(), problems: graph.problems() });

test.each(CASES)('%s', (_name, archive) => {
  const original = parseArchive(archive).files;
  const index = indexFiles(original);
  const paths = [...original.keys()];
  answers(index.graph);
  for (const [file, edit, n] of fc.sample(fc.tuple(fc.nat(), fc.nat(), fc.nat()), {
    seed: archive.length,
    numRuns: 6,
  })) {
    const path = paths[file % paths.length];
    const text = EDITS[edit % EDITS.length](original.get(path), n);
    if (text !== undefined) index.apply(extractAll([[path, text]]), []);
    else if (index.record(path)) index.apply([], [path]);
    expect(answers(index.graph)).toBe(answers(anew(index.graph)));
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
  const steps = warmUpImpact(graph);
  for (let i = 0; !steps.next().done; i++) withPart(graph, i % 3 ? [{ ...edge }] : undefined);
  withPart(graph, undefined);
  expect(impactCounts(graph, [graph.node('a.ts#hub')])[0].total).toBe(25);
});
