import { expect, test } from 'vitest';
import { resolveTarget } from '../../src/queries/resolve-target';
import { sketch } from './sketch';

const graph = sketch(
  `
  method src/orders.service.ts#Orders.list
  method src/orders.service.ts#Orders.removeAll
  function src/a/index.ts#list
  function src/b/index.ts#Page
  function src/a/index.ts#Page
  route route:/
  route route:/orders
  route route:/orders/:id
  route route:/docs/:slug*
  api api:GET_/orders
  api api:GET_/orders/:id
  api api:GET_/orders/new
  api api:ROUTE_/hooks/:name
  api api:GET_/health
  api api:HEAD_/health
  api api:TRPC_orders.byId`,
  {
    nodes: {
      'src/orders.service.ts': { loc: 30 },
      'src/orders.service.ts#Orders': { line: 3, endLine: 20 },
      'src/orders.service.ts#Orders.list': { line: 5, endLine: 9 },
    },
  },
);
const LIST = 'src/orders.service.ts#Orders.list';

test.each([
  [LIST, LIST],
  [' Orders.list ', LIST],
  ['orders.service.ts#list', LIST],
  ['removeAll', 'src/orders.service.ts#Orders.removeAll'],
  ['orders.service.ts', 'src/orders.service.ts'],
  ['./src/a/index.ts', 'src/a/index.ts'],
  ['a/index.ts#Page', 'src/a/index.ts#Page'],
  ['src\\orders.service.ts:6', LIST],
  ['/home/me/app/src/orders.service.ts:9:14', LIST],
  ['src/orders.service.ts:12', 'src/orders.service.ts#Orders'],
  ['src/orders.service.ts:1', 'src/orders.service.ts'],
  ['/', 'route:/'],
  ['/orders/', 'route:/orders'],
  ['/orders/42?tab=items', 'route:/orders/:id'],
  ['/orders/[orderId]', 'route:/orders/:id'],
  ['/docs/a/b', 'route:/docs/:slug*'],
  ['/docs/[...path]', 'route:/docs/:slug*'],
  ['GET /orders/42', 'api:GET /orders/:id'],
  ['get /orders/{orderId}', 'api:GET /orders/:id'],
  ['GET /orders/new/', 'api:GET /orders/new'],
  ['POST /hooks/stripe', 'api:ROUTE /hooks/:name'],
  ['TRPC orders.byId', 'api:TRPC orders.byId'],
])('%s is %s', (text, id) => {
  expect(resolveTarget(graph, text, '/home/me/app')).toMatchObject({ status: 'found', node: { id } });
});

test('a Windows path, whatever the case of its drive', () => {
  expect(resolveTarget(graph, 'C:\\app\\src\\orders.service.ts:6', 'c:\\app').node.id).toBe(LIST);
});

test.each([
  ['Page', ['src/a/index.ts#Page', 'src/b/index.ts#Page']],
  ['list', ['src/a/index.ts#list', LIST]],
  ['index.ts', ['src/a/index.ts', 'src/b/index.ts']],
  ['/health', ['api:GET /health', 'api:HEAD /health']],
])('%s is ambiguous', (text, ids) => {
  expect(resolveTarget(graph, text).candidates.map(({ id }) => id)).toEqual(ids);
});

test.each([
  ['Orders.lsit', LIST],
  ['removeall', 'src/orders.service.ts#Orders.removeAll'],
  ['src/order.service.ts', 'src/orders.service.ts'],
  ['src/orders.service.ts:99', 'src/orders.service.ts'],
  ['PUT /orders/:id', 'api:GET /orders/:id'],
])('%s is unknown, and nearest to %s', (text, id) => {
  const { status, nearest } = resolveTarget(graph, text);
  expect([status, nearest[0].id]).toEqual(['unknown', id]);
});

test.each(['', 'ts', '#', '(*[', '/docs/elsewhere/a.ts'])('%j is unknown', (text) => {
  expect(resolveTarget(graph, text).status).toBe('unknown');
});
