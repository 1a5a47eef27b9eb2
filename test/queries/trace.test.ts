import { expect, test } from 'vitest';
import { projectMap } from '../../src/queries/map';
import { trace } from '../../src/queries/trace';
import { sketch, STACK } from './sketch';

const traced = (graph, from, to) => trace(graph, graph.node(from), to && graph.node(to));
const way = (...args) => traced(...args).steps.map(({ from, to }) => `${from.name} > ${to.name}`);
const DOWN = [
  '/orders > Page',
  'Page > useOrders',
  'useOrders > load',
  'load > GET /orders',
  'GET /orders > Api.list',
  'Api.list > Orders.list',
  'Orders.list > Order',
];

test('a screen leads to its tables, without side branches or links', () => {
  expect(way(sketch(STACK), 'route:/orders')).toEqual(DOWN);
  expect(way(sketch(STACK), 'route:/')).toEqual([]);
});

test('between two nodes, either way round', () => {
  const graph = sketch(STACK);
  expect(way(graph, 'route:/orders', 'db.prisma#Order')).toEqual(DOWN);
  expect(traced(graph, 'db.prisma#Order', 'route:/orders')).toMatchObject({ reversed: true, steps: { length: 7 } });
  expect(traced(graph, 'route:/orders', 's.ts#Orders.remove')).toMatchObject({ reversed: false, steps: [] });
});

test('the flow goes on into overriders and the members of an object, but not through types or into another app', () => {
  const graph = sketch(`
    entity d#Used
    entity d#Named
    entity d#Other
    variable a#handlers
    a#main calls api:GET_/x apps=one
    a#main references d#Named typeOnly
    api:GET_/x routes_to a#one apps=one
    api:GET_/x routes_to a#two apps=two
    a#two uses d#Other
    a#one references a#handlers
    a#handlers.run invokes a#Store.save
    a#Disk.save overrides a#Store.save
    a#Disk.save uses d#Used
    a#Disk.save invokes a#one`);
  expect(traced(graph, 'a#main').tables.map(({ name }) => name)).toEqual(['Used']);
  expect(way(graph, 'a#main', 'd#Used')).toEqual(way(graph, 'a#main').filter((step) => step !== 'Disk.save > one'));
});

test('only the unresolved sites below the start are doubts', () => {
  const site = (from) => ({ kind: 'request', name: 'fetch', from, file: 'x', line: 1 });
  const graph = sketch(STACK, { unresolved: [site('u.ts#format'), site('nav.tsx#Nav')] });
  expect(traced(graph, 'route:/orders').unresolved).toEqual([site('u.ts#format')]);
});

test('the map gives each screen its components and endpoints, and each controller its own', () => {
  const map = projectMap(sketch(STACK, { nodes: { 'route:/orders': { file: 'p.tsx' } } }));
  expect(map.screens).toMatchObject([
    { name: '/orders', components: [{ name: 'Page' }], endpoints: [{ name: 'GET /orders' }] },
  ]);
  expect(map.controllers[0].endpoints.map(({ name }) => name)).toEqual(['DELETE /orders/:id', 'GET /orders']);
});

test('the map shows a path that two apps share as two screens', () => {
  const text = `
    component a#A
    component b#B
    route:/login routes_to a#A apps=a
    route:/login routes_to b#B apps=b`;
  expect(projectMap(sketch(text, { nodes: { 'route:/login': { file: 'a' } } })).screens).toMatchObject([
    { app: 'a', components: [{ name: 'A' }] },
    { app: 'b', components: [{ name: 'B' }] },
  ]);
});
