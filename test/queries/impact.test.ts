import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Graph } from '../../src/graph/graph';
import { impact, impactCounts } from '../../src/queries/impact';
import { chainOf } from '../../src/queries/impact-outline';
import { trace } from '../../src/queries/trace';
import { sketch, STACK } from './sketch';

const impactOf = (graph, id) => impact(graph, graph.node(id));
const depths = (graph, id) => Object.fromEntries(impactOf(graph, id).affected.map((node) => [node.id, node.depth]));
const ids = (graph, id) => Object.keys(depths(graph, id)).sort();

describe('from the service to the screen', () => {
  const graph = sketch(STACK);

  test('a method reaches its own line and no sibling, injector, importer or link', () => {
    expect(depths(graph, 's.ts#Orders.list')).toEqual({
      'c.ts#Api.list': 1,
      's.test.ts': 1,
      'api:GET /orders': 2,
      'w.ts#load': 3,
      'w.ts#useOrders': 4,
      'p.tsx#Page': 5,
      'route:/orders': 6,
    });
  });

  test('the summary, and a chain with its places', () => {
    const { summary, affected } = impactOf(graph, 's.ts#Orders.list');
    expect(summary).toEqual({ direct: 2, total: 7, screens: 1, endpoints: 1, tests: 1, code: 4, atLeast: false });
    const screen = affected.at(-1);
    expect(screen.confidence).toBe(0.7);
    expect(screen.chain.map(({ kind }) => kind).join(' ')).toBe('routes_to uses invokes calls routes_to invokes');
    expect(screen.chain[3]).toMatchObject({ source: { file: 'w.ts', line: 16 }, reason: 'a guess' });
  });

  test('a class stands for its members, which are not listed', () => {
    const affected = ids(graph, 's.ts#Orders');
    expect(affected).toEqual(expect.arrayContaining(['c.ts#Api', 'api:DELETE /orders/:id', 'route:/orders']));
    expect(affected).not.toContain('s.ts#Orders.list');
  });

  test('a file affects its direct importers, and they spread nothing', () => {
    expect(depths(graph, 's.ts')['c.ts']).toBe(1);
    expect(ids(graph, 's.ts')).not.toContain('main.ts');
  });

  test('the endpoints of a target file are affected, with or without a handler', () => {
    expect(ids(graph, 'c.ts')).toContain('api:GET /orders');
    const inline = sketch('r.ts defines api:GET_/a\n w.ts#f calls api:GET_/a');
    expect(depths(inline, 'r.ts')).toEqual({ 'api:GET /a': 1, 'w.ts#f': 2 });
  });

  test('links count only for the route itself', () => {
    expect(ids(graph, 'route:/orders')).toEqual(['nav.tsx#Nav']);
  });

  test('the counts for lenses are the summaries', () => {
    const nodes = [...graph.nodes()];
    expect(impactCounts(graph, nodes)).toEqual(nodes.map((node) => impact(graph, node).summary));
  });
});

test('a module affects the modules that import it, but a provider does not affect its module', () => {
  const graph = sketch(`
    module a.ts#A
    module b.ts#B
    service s.ts#S
    b.ts#B imports a.ts#A
    a.ts#A contains s.ts#S`);
  expect(ids(graph, 'a.ts#A')).toEqual(['b.ts#B']);
  expect(ids(graph, 's.ts#S')).toEqual([]);
});

describe('overrides', () => {
  const graph = sketch(`
    a.ts#Disk.save overrides a.ts#Store.save
    a.ts#Cloud.save overrides a.ts#Store.save
    a.ts#Cloud.save invokes a.ts#Store.save
    a.ts#Ssd.save overrides a.ts#Disk.save
    a.ts#Ssd.save invokes a.ts#trim
    a.ts#Store.save invokes a.ts#log
    a.ts#run invokes a.ts#Store.save
    a.ts#upload invokes a.ts#Cloud.save`);

  test('an overrider affects the callers of its bases, but no fellow, even one that calls super', () => {
    expect(depths(graph, 'a.ts#Ssd.save')).toEqual({ 'a.ts#run': 1 });
    expect(depths(graph, 'a.ts#trim')).toEqual({ 'a.ts#Ssd.save': 1, 'a.ts#run': 2 });
    const [{ chain }] = impactOf(graph, 'a.ts#Ssd.save').affected;
    expect(chain.map(({ kind }) => kind)).toEqual(['invokes', 'overrides', 'overrides']);
  });

  test('a base that is the target affects all its overriders', () => {
    expect(ids(graph, 'a.ts#Store.save').join(' ')).toBe(
      'a.ts#Cloud.save a.ts#Disk.save a.ts#Ssd.save a.ts#run a.ts#upload',
    );
  });

  test('a base that is merely affected reaches only the overriders that call it', () => {
    expect(ids(graph, 'a.ts#log')).toEqual(['a.ts#Cloud.save', 'a.ts#Store.save', 'a.ts#run', 'a.ts#upload']);
  });

  test('a wrapper that calls through the interface is a caller like any other', () => {
    const wrapped = sketch(`
      interface a.ts#Store
      a.ts#Disk.save overrides a.ts#Store.save
      a.ts#Cached.save overrides a.ts#Store.save
      a.ts#Cached.save invokes a.ts#Store.save`);
    expect(ids(wrapped, 'a.ts#Disk.save')).toEqual(['a.ts#Cached.save']);
  });
});

describe('names in type positions', () => {
  const graph = sketch(`
    type a.ts#Id
    type a.ts#Ids
    class a.ts#Client
    class a.ts#Retrying
    a.ts#Ids references a.ts#Id typeOnly
    a.ts#join references a.ts#Ids typeOnly
    a.ts#main invokes a.ts#join
    a.ts#Client invokes a.ts#connect
    a.ts#Retrying inherits a.ts#Client
    a.ts#make invokes a.ts#Client
    a.ts#take references a.ts#Client typeOnly
    a.ts#takeRetrying references a.ts#Retrying typeOnly`);

  test('are crossed from the target, affected types and subclasses', () => {
    expect(ids(graph, 'a.ts#Id')).toEqual(['a.ts#Ids', 'a.ts#join', 'a.ts#main']);
    expect(ids(graph, 'a.ts#Client')).toEqual(['a.ts#Retrying', 'a.ts#make', 'a.ts#take', 'a.ts#takeRetrying']);
  });

  test('are not crossed from a class that only behaves differently', () => {
    expect(ids(graph, 'a.ts#connect')).toEqual(['a.ts#Client', 'a.ts#Retrying', 'a.ts#make']);
  });
});

test.each([
  ['variable', { 'b.ts#one': 1, 'b.ts#whole': 1 }],
  ['context', { 'b.ts#one': 1, 'b.ts#whole': 1 }],
  ['class', { 'b.ts#one': 1 }],
  ['component', { 'b.ts#one': 1 }],
])('a member of a %s, and those who use its owner whole', (type, expected) => {
  const graph = sketch(`
    ${type} a.ts#api
    b.ts#one invokes a.ts#api.load
    b.ts#other invokes a.ts#api.save
    b.ts#selects uses a.ts#api
    b.ts#whole references a.ts#api`);
  expect(depths(graph, 'a.ts#api.load')).toEqual(expected);
});

test('a table with a foreign key to the target is affected, but its users are not', () => {
  const graph = sketch(`
    entity d#User
    entity d#Order
    d#Order uses d#User
    a#listOrders uses d#Order`);
  expect(ids(graph, 'd#User')).toEqual(['d#Order']);
});

test('apps that share an endpoint stay apart', () => {
  const graph = sketch(`
    api:POST_/login routes_to shop.ts#login apps=shop
    api:POST_/login routes_to admin.ts#login apps=admin
    shop.ts#login invokes lib.ts#hash
    admin.ts#login invokes lib.ts#hash
    web.ts#shop calls api:POST_/login apps=shop
    web.ts#admin calls api:POST_/login apps=admin
    web.ts#any calls api:POST_/login`);
  expect(ids(graph, 'shop.ts#login')).toEqual(['api:POST /login', 'web.ts#any', 'web.ts#shop']);
  expect(impactOf(graph, 'lib.ts#hash').summary).toMatchObject({ endpoints: 1, total: 6 });
});

test('depth is that of a shortest chain and confidence that of the best, in any graph', async () => {
  const edge = fc.tuple(fc.nat(7), fc.nat(7), fc.constantFrom(1, 0.5, 0.25));
  await fc.assert(
    fc.property(
      fc.uniqueArray(edge, { selector: ([from, to]) => `${from} ${to}`, maxLength: 30, size: 'max' }),
      (edges) => {
        const lines = edges.map(([from, to, sure]) => `a#f${from} invokes a#f${to} ${sure < 1 ? `@${sure}` : ''}`);
        const [depth, best] = [{ 0: 0 }, { 0: 1 }];
        for (let round = 0; round < 8; round++) {
          for (const [from, to, sure] of edges.filter(([, to]) => to in depth)) {
            depth[from] = Math.min(depth[from] ?? Infinity, depth[to] + 1);
            best[from] = Math.max(best[from] ?? 0, best[to] * sure);
          }
        }
        const graph = sketch(['function a#f0', ...lines].join('\n'));
        const { affected, summary } = impactOf(graph, 'a#f0');
        expect(impactCounts(graph, [graph.node('a#f0')!])).toEqual([summary]);
        expect(affected).toHaveLength(Object.keys(depth).length - 1);
        for (const node of affected) {
          const n = node.name.slice(1);
          expect([node.depth, node.chain.length]).toEqual([depth[n], depth[n]]);
          expect(node.confidence).toBeCloseTo(best[n], 3);
          expect([node.id, ...node.chain.map(({ to }) => to)]).toEqual([...node.chain.map(({ from }) => from), 'a#f0']);
        }
      },
    ),
    { numRuns: 500 },
  );
});

describe('"at least"', () => {
  const site = (kind, name) => ({ kind, name, from: 'u.ts#format', file: 'u.ts', line: 9 });

  test.each([
    ['call', 'list', 's.ts#Orders.list', true],
    ['call', 'list', 'db.prisma#Order', true],
    ['call', 'remove', 's.ts#Orders.list', false],
    ['call', 'load', 'w.ts#load', true],
    ['call', 'load', 's.ts#Orders.list', false],
    ['request', '?', 's.ts#Orders.list', true],
    ['request', 'GET /:param', 's.ts#Orders.list', true],
    ['request', 'POST', 's.ts#Orders.list', false],
    ['request', '?', 'w.ts#load', false],
    ['import', '@/lib/w.js', 's.ts#Orders.list', true],
    ['import', './nav', 's.ts#Orders.list', false],
  ])('an unresolved %s of %s, for %s: %s', (kind, name, target, matters) => {
    const result = impactOf(sketch(STACK, { unresolved: [site(kind, name)] }), target);
    expect(result.unresolved).toEqual(matters ? [site(kind, name)] : []);
    expect(result.summary.atLeast).toBe(matters);
  });

  test('a file that could not be read makes a zero unknown', () => {
    const problems = [{ file: 'x.ts', message: 'broken' }];
    expect(impactOf(sketch('function a#f', { problems }), 'a#f').risk.level).toBe('unknown');
    expect(impactOf(sketch('function a#f'), 'a#f').risk.level).toBe('low');
  });
});

test.each([
  [2, 'low'],
  [3, 'medium'],
  [10, 'high'],
])('%i screens are a %s risk', (length, level) => {
  const graph = sketch(Array.from({ length }, (_, i) => `route:/${i} routes_to a#Page`).join('\n'));
  expect(impactOf(graph, 'a#Page').risk.level).toBe(level);
});

test('an answer follows a change of the graph', () => {
  const partOf = (graph) => ({ nodes: [...graph.nodes()], edges: graph.edges(), unresolved: [], problems: [] });
  const graph = new Graph();
  graph.replace(new Map([['a', partOf(sketch('a#g invokes a#f'))]]));
  expect(ids(graph, 'a#f')).toEqual(['a#g']);
  graph.replace(new Map([['a', partOf(sketch('a#h invokes a#f'))]]));
  expect(ids(graph, 'a#f')).toEqual(['a#h']);
});

test('a chain of 20,000 calls is counted and traced whole, and each listed chain is cut', () => {
  const graph = sketch(Array.from({ length: 20_000 }, (_, i) => `a#f${i + 1} invokes a#f${i}`).join('\n'));
  const [bottom, top] = [graph.node('a#f0'), graph.node('a#f20000')];
  const { depth, chain } = impact(graph, bottom).affected.at(-1);
  expect([depth, chain.length, chain.at(-1).to]).toEqual([20_000, 50, 'a#f19950']);
  expect(chainOf(graph, bottom, top.id)).toHaveLength(20_000);
  expect(trace(graph, top, bottom).steps).toHaveLength(20_000);
});
