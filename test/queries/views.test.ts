import { expect, test } from 'vitest';
import { packGraph, unpackGraph } from '../../src/export/packed-graph';
import { UserError } from '../../src/model/errors';
import { drawView } from '../../src/queries/views/draw';
import { sketch, STACK } from './sketch';

const draw = (graph, subject, view = {}, snapshot = undefined) =>
  drawView(graph, { subject, types: [], cap: 5, unfolded: {}, ...view }, snapshot);
const bandsOf = ({ bands }) =>
  bands.map(({ title, cards }) => `${title}: ${cards.map((card) => card.label).join(', ')}`);
const LIST = { kind: 'impact', id: 's.ts#Orders.list' };

test('impact stands in layers, from the screen down', () => {
  expect(bandsOf(draw(sketch(STACK), LIST))).toEqual([
    'Screens: /orders',
    'Components: Page',
    'Hooks and state: useOrders',
    'Client code: load',
    'Endpoints: GET /orders',
    'Handlers: Api.list',
    'If this changes: Orders.list',
    'Tests: s.test.ts',
  ]);
});

test('a filter bridges what it hides, with the evidence and its doubt', () => {
  const { links, summary } = draw(sketch(STACK), LIST, { types: ['route'] });
  expect(links).toMatchObject([{ from: 'route:/orders', to: LIST.id, indirect: true, count: 6, confidence: 0.7 }]);
  expect(summary).toBe('2 direct · 7 total · 1 screen · 1 endpoint · 1 test');
});

test('impact says what could hide more', () => {
  const unresolved = [{ kind: 'call', name: 'list', from: 'main.ts', file: 'main.ts', line: 3 }];
  const { summary, caveat } = draw(sketch(STACK, { unresolved }), LIST);
  expect(summary).toMatch(/^at least/);
  expect(caveat.sites).toEqual([{ text: 'call list', source: { file: 'main.ts', line: 3 } }]);
});

test('a crowd folds with its true count, and never unfolds without bound', () => {
  const graph = sketch(Array.from({ length: 1000 }, (_, i) => `a.ts#f${i} invokes b.ts#busy`).join('\n'));
  const usedBy = (unfolded) => draw(graph, { kind: 'neighbourhood', id: 'b.ts#busy' }, { unfolded }).bands[0];
  expect([usedBy({}).cards.length, usedBy({}).more]).toEqual([8, 992]);
  expect([usedBy({ 'Used by': 5000 }).cards.length, usedBy({ 'Used by': 5000 }).more]).toEqual([200, 800]);
});

test('the overview looks through src, and puts the client above its server', () => {
  const graph = sketch(
    `api/src/db/a.ts#a invokes api/src/db/b.ts#b
     api/src/http/c.ts#c invokes api/src/db/a.ts#a
     api/src/http/d.ts#d invokes api/src/db/a.ts#a
     web/src/pages/e.ts#e invokes web/src/lib/g.ts#g
     web/src/pages/f.ts#f invokes web/src/lib/h.ts#h
     web/src/lib/g.ts#g calls api:GET_/x`,
    { nodes: { 'api:GET /x': { file: 'api/src/http/c.ts' } } },
  );
  const picture = draw(graph, { kind: 'overview', path: '' });
  expect(bandsOf(picture)).toEqual(['web: src/pages, src/lib', 'api: src/http, src/db']);
  expect(picture.links.map(({ from, to, count }) => `${from} ${count} ${to}`)).toEqual([
    'api/src/http/ 2 api/src/db/',
    'web/src/lib/ 1 api/src/http/',
    'web/src/pages/ 2 web/src/lib/',
  ]);
});

test('a diff shows nodes, edges and degrees', () => {
  const [before, after] = ['old', 'new'].map((name) =>
    sketch(`a.ts#f invokes a.ts#${name}\na.ts#${name} invokes a.ts#g`),
  );
  const picture = draw(after, { kind: 'diff', snapshot: 's', label: 'then' }, {}, before);
  expect(bandsOf(picture)).toEqual(['Added: new', 'Removed: old', 'Edges swapped: a.ts, f, g']);
  expect(picture.links.filter((link) => link.from === 'a.ts#f').map((link) => link.change)).toEqual([
    'added',
    'removed',
  ]);
});

test('what has left the graph gets a message', () => {
  expect(() => draw(sketch(STACK), { kind: 'impact', id: 'gone.ts#f' })).toThrow(UserError);
  expect(() => draw(sketch(STACK), { kind: 'overview', path: 'gone/' })).toThrow(UserError);
});

test('the graph that graph.html carries gives the same pictures', () => {
  const graph = sketch(`${STACK}t.ts#T references s.ts#Orders typeOnly`, {
    problems: [{ file: 'x.ts', message: 'bad' }],
  });
  const carried = unpackGraph(JSON.parse(JSON.stringify(packGraph(graph))));
  for (const { id } of graph.nodes()) {
    for (const kind of ['impact', 'neighbourhood'])
      expect(draw(carried, { kind, id })).toEqual(draw(graph, { kind, id }));
  }
});
