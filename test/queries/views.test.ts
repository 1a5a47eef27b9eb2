import { expect, test } from 'vitest';
import { mermaidOfPicture } from '../../src/export/mermaid-picture';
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
  expect([usedBy({ 'Used by': 5000 }).cards.length, usedBy({ 'Used by': 5000 }).more]).toEqual([208, 792]);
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
  expect(bandsOf(picture)).toEqual(['web: pages, lib', 'api: http, db']);
  expect(picture.links.map(({ from, to, count }) => `${from} ${count} ${to}`)).toEqual([
    'api/src/http/ 2 api/src/db/',
    'web/src/lib/ 1 api/src/http/',
    'web/src/pages/ 2 web/src/lib/',
  ]);
});

test('a diff shows nodes, edges and degrees', () => {
  const [before, after] = ['old', 'new'].map((name) =>
    sketch(
      `${name === 'old' ? 'function' : 'class'} a.ts#${name}\na.ts#f invokes a.ts#${name}\na.ts#${name} ${name === 'old' ? 'invokes' : 'references'} a.ts#g`,
    ),
  );
  const picture = draw(after, { kind: 'diff', snapshot: 's', label: 'then' }, {}, before);
  expect(bandsOf(picture)).toEqual(['Added: new', 'Removed: old', 'Edges changed: f, g, a.ts']);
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
    for (const kind of ['impact', 'flow', 'neighbourhood'])
      expect(draw(carried, { kind, id })).toEqual(draw(graph, { kind, id }));
  }
});

test('a flow runs from the screen to the table, and leaves out what leads to neither', () => {
  const picture = draw(sketch(STACK), { kind: 'flow', id: 'route:/orders' });
  expect(bandsOf(picture)).toEqual([
    'Starts here: /orders',
    'Components: Page',
    'Hooks and state: useOrders',
    'Client code: load',
    'Endpoints: GET /orders',
    'Handlers: Api.list',
    'Services: Orders.list',
    'Tables: Order',
  ]);
  expect(
    picture.bands
      .at(-1)
      .cards[0].chain.map((step) => step.kind)
      .join(' '),
  ).toBe('routes_to uses invokes calls routes_to invokes uses');
});

test.each([
  [{ leastConfidence: 0.8 }, ['Endpoints', 'Handlers', 'If this changes', 'Tests']],
  [{ hiddenKinds: ['routes_to'], hidesTests: true }, ['Handlers', 'If this changes']],
])('the filter %j stops the walk, and leaves the totals', (filters, titles) => {
  const { bands, summary } = draw(sketch(STACK), LIST, filters);
  expect(bands.map((band) => band.title)).toEqual(titles);
  expect(summary).toBe(draw(sketch(STACK), LIST).summary);
});

test('a folded impact keeps whole chains', () => {
  const lines = Array.from({ length: 40 }, (_, i) => [
    `route:/s${i} routes_to p.ts#page${i}`,
    `p.ts#page${i} invokes c.ts#part${39 - i}`,
    `c.ts#part${i} invokes t.ts#target`,
  ]);
  const { bands, links } = draw(sketch(lines.flat().join('\n')), { kind: 'impact', id: 't.ts#target' });
  expect(bands[0].cards.length).toBeGreaterThan(2);
  expect(links.filter((link) => link.indirect)).toEqual([]);
});

test('all bands together stay within a few hundred cards', () => {
  const lines = Array.from({ length: 500 }, (_, i) => `a.ts#f${i} invokes b.ts#hub\nb.ts#hub invokes c.ts#g${i}`);
  const unfolded = { 'Used by': 150, 'Depends on': 150 };
  const { bands } = draw(sketch(lines.join('\n')), { kind: 'neighbourhood', id: 'b.ts#hub' }, { unfolded });
  expect(bands.map((band) => band.cards.length)).toEqual([58, 1, 158, 1]);
});

test('the cards on the screen are not swapped for new ones', () => {
  const graph = sketch(Array.from({ length: 30 }, (_, i) => `a.ts#f${i} invokes b.ts#busy`).join('\n'));
  for (const kind of ['impact', 'neighbourhood']) {
    expect(bandsOf(draw(graph, { kind, id: 'b.ts#busy' }, { kept: ['a.ts#f9'] }))[0]).toContain('f9');
  }
});

test('a diff leads with an endpoint that is gone and still called, and opens what was removed in the old text', () => {
  const call = 'w.ts#load calls api:GET_/x';
  const before = sketch(`${call}\napi:GET_/x routes_to s.ts#handle`, {
    nodes: { 'api:GET /x': { file: 's.ts', declared: true } },
  });
  const picture = draw(sketch(call), { kind: 'diff', snapshot: 's', label: 'then' }, {}, before);
  expect(bandsOf(picture).slice(0, 2)).toEqual(['Callers: load', 'Endpoints still called: GET /x']);
  expect(picture.links).toContainEqual(expect.objectContaining({ from: 'w.ts#load', to: 'api:GET /x' }));
  expect(picture.bands[2].cards[0]).toMatchObject({ change: 'removed', source: { isOld: true } });
});

test('Mermaid keeps a name inside its label', () => {
  const graph = sketch('a.ts#f invokes a.ts#g @0.5', { nodes: { 'a.ts#f': { name: '"]\n<b>`' } } });
  const text = mermaidOfPicture(draw(graph, { kind: 'impact', id: 'a.ts#g' }));
  expect(text).toContain('n0["#34;#93;#10;#60;b#62;#96;"]');
  expect(text).toContain('n0 -.->|"0.5"| n1');
});
