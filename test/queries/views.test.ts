import { expect, test } from 'vitest';
import { quotedForMermaid } from '../../src/export/mermaid-label';
import { mermaidOfPicture } from '../../src/export/mermaid-picture';
import { packParts, unpackParts } from '../../src/export/packed-parts';
import { Graph } from '../../src/graph/graph';
import { UserError } from '../../src/model/errors';
import { emptyPart } from '../../src/model/graph';
import { drawView } from '../../src/queries/views/draw';
import { keptDiff } from '../../src/queries/views/kept-diff';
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
  expect(bandsOf(picture)).toEqual(['Removed: old', 'Edges changed: f, g, a.ts', 'Added: new']);
  expect(picture.links.filter((link) => link.from === 'a.ts#f').map((link) => link.change)).toEqual([
    'removed',
    'added',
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
  const carried = new Graph();
  carried.replace(new Map(unpackParts(packParts(graph.partsByKey()))));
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
  expect(bandsOf(picture).slice(0, 2)).toEqual(['Endpoints still called: GET /x', 'Their callers: load']);
  expect(picture.links).toContainEqual(expect.objectContaining({ from: 'w.ts#load', to: 'api:GET /x' }));
  expect(picture.bands[0].cards[0]).toMatchObject({ change: 'removed', source: { isOld: true } });
});

test('Mermaid keeps a name inside its label', () => {
  const graph = sketch('a.ts#f invokes a.ts#g @0.5', { nodes: { 'a.ts#f': { name: '"]\n<b>`' } } });
  const text = mermaidOfPicture(draw(graph, { kind: 'impact', id: 'a.ts#g' }));
  expect(text).toContain('n0["#34;#93;#10;#60;b#62;#96;"]');
  expect(text).toContain('n0 -.->|"0.5"| n1');
});

test.each([
  ['+ added', '"#43; added"'],
  ['---', '"#45;--"'],
  ['1. first', '"1#46; first"'],
  ['www.example.com', '"www#46;example.com"'],
  ['a direction LR', '"a direction#32;LR"'],
  ['__proto__', '"#95;#95;proto#95;#95;"'],
  ['', '"#32;"'],
  ['GET /a-b/v1.2', '"GET /a-b/v1.2"'],
])('Mermaid reads no Markdown and no statement in the label %j', (text, label) => {
  expect(quotedForMermaid(text)).toBe(label);
});

test('a diff is made once for each state of the graph', () => {
  const [before, after] = [sketch('a.ts#f invokes a.ts#g'), sketch('a.ts#f invokes a.ts#g')];
  const first = keptDiff(before, after, []);
  expect(keptDiff(before, after, [])).toBe(first);
  expect(keptDiff(before, after, ['lib'])).not.toBe(first);
  after.replace(
    new Map([['b.ts', { ...emptyPart(), nodes: [{ id: 'b.ts', type: 'file', name: 'b.ts', file: 'b.ts' }] }]]),
  );
  expect(keptDiff(before, after, ['lib']).nodes.added).toMatchObject([{ id: 'b.ts' }]);
});

test('a folded diff shows each type that was added, and what was rewired before what only gained users', () => {
  const old = 'a.ts#user invokes a.ts#other\na.ts#other invokes a.ts#helper';
  const added = Array.from({ length: 20 }, (_, i) => `component a.ts#C${i}\na.ts#C${i} invokes a.ts#helper`);
  const after = sketch([old, ...added, 'hook z.ts#useLate', 'a.ts#user invokes z.ts#useLate'].join('\n'));
  const { bands } = draw(after, { kind: 'diff', snapshot: 's', label: 'then' }, {}, sketch(old));
  const [changed, came] = bands.map(({ cards }) => cards.map(({ label }) => label));
  expect(changed.indexOf('user')).toBeLessThan(changed.indexOf('helper'));
  expect(came).toContain('useLate');
  expect(bands[1].more).toBeGreaterThan(0);
});

test('a folded impact keeps the dependents through which most is reached', () => {
  const callers = Array.from({ length: 60 }, (_, i) => `a.ts#f${i} invokes b.ts#busy`);
  const graph = sketch([...callers, 'z.ts#hub invokes b.ts#busy', 'z.ts#far invokes z.ts#hub'].join('\n'));
  expect(draw(graph, { kind: 'impact', id: 'b.ts#busy' }).bands[0].cards[0].label).toBe('hub');
});
