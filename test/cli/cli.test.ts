import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { built, makeProject, throughline, write } from './built';

function succeeds(args, cwd) {
  const { status, stdout, stderr } = throughline(args, cwd);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}

function fails(code, args, cwd) {
  const { status, stdout, stderr } = throughline(args, cwd);
  expect({ status, stdout }).toEqual({ status: code, stdout: '' });
  expect(stderr).not.toMatch(/^\s+at /m);
  return stderr;
}

test('index writes the graph, and a second run parses only what changed', () => {
  const dir = makeProject();
  expect(succeeds(['index', dir])).toContain('4 files');
  expect(fs.readdirSync(path.join(dir, '.pixelcontextifly'))).toEqual(
    expect.arrayContaining(['graph.json', 'graph.html']),
  );
  write(dir, 'more.ts', 'export const more = 1;');
  expect(JSON.parse(succeeds(['index', '--json'], dir))).toMatchObject({ files: 5, parsed: 1 });
});

test('impact runs from the service to the screen, with no index beforehand', () => {
  const { target, affected } = JSON.parse(succeeds(['impact', makeProject(), 'OrdersService.list', '--json']));
  expect(target.id).toBe('api/orders.service.ts#OrdersService.list');
  expect(affected.map(({ id, type, depth, confidence }) => [id, type, depth, confidence])).toEqual([
    ['api/orders.controller.ts#OrdersController.list', 'method', 1, 1],
    ['api:GET /orders', 'api', 2, 1],
    ['web/load.ts#loadOrders', 'function', 3, 1],
    ['web/app/orders/page.tsx#OrdersPage', 'component', 4, 1],
    ['route:/orders', 'route', 5, 1],
  ]);
});

test('every query works in the current folder', () => {
  const dir = makeProject({ 'web/app/page.tsx': `export { default } from './orders/page';` });
  expect(succeeds(['map'], dir)).toMatch(/`\/orders`.*shows `OrdersPage`; calls `GET \/orders`/);
  expect(succeeds(['search', 'api'], dir)).toContain('`api/orders.service.ts`');
  expect(succeeds(['search', 'orders', '--type', 'service'], dir)).toContain('# 1 match ');
  expect(succeeds(['trace', '/', 'OrdersService'], dir)).toContain('5. `OrdersController.list` invokes');
  expect(succeeds(['analyze'], dir)).toContain('# Analysis');
  expect(succeeds(['status'], dir)).toContain('100% of calls are resolved');
});

test('a target may be an absolute path through a link', () => {
  const dir = makeProject();
  const link = path.join(dir, '..', 'link');
  fs.symlinkSync(dir, link, 'junction');
  expect(succeeds(['impact', link, `${link}/api/orders.service.ts:4`])).toContain('# Impact of `OrdersService.list`');
  fs.symlinkSync(path.join(dir, 'api'), path.join(dir, 'alias'), 'junction');
  expect(succeeds(['impact', 'alias/orders.service.ts:4'], dir)).toContain('# Impact of `OrdersService.list`');
});

test('a word that is too long for a path is no folder', () => {
  expect(fails(1, ['diff', 'x'.repeat(300)], makeProject())).toContain('There is no snapshot');
});

test('diff compares with the graph before the last change, or with a named snapshot', () => {
  const dir = makeProject();
  expect(fails(1, ['diff', dir])).toContain('no snapshot');
  write(dir, 'web/load.ts', `\n\nexport const loadOrders = () => fetch('/invoices');`);
  const diff = JSON.parse(succeeds(['diff', '--json'], dir));
  expect(diff.nodes).toMatchObject({ added: [{ id: 'api:GET /invoices' }], removed: [] });
  expect(diff.edges.byKind).toEqual({ calls: { added: 1, removed: 1 } });
  expect(succeeds(['diff', diff.snapshot], dir)).toContain('Edges: 1 added, 1 removed');
  expect(fails(1, ['diff', dir, 'yesterday'])).toContain('yesterday');
});

test('a failure exits with 1 and says why', () => {
  const dir = makeProject();
  expect(fails(1, ['map', path.join(dir, 'missing')])).toContain('does not exist');
  expect(fails(1, ['diff', './missing'], dir)).toContain('does not exist');
  expect(fails(1, ['impact', dir, 'list'])).toMatch(/OrdersController\.list[^]*OrdersService\.list/);
  expect(fails(1, ['impact', dir, 'loadOrdres'])).toContain('web/load.ts#loadOrders');
  const { status, stdout } = throughline(['impact', dir, 'list', '--json']);
  expect([status, JSON.parse(stdout)]).toMatchObject([1, { status: 'ambiguous', candidates: { length: 2 } }]);
});

test.each([
  [[]],
  [['explode']],
  [['impact']],
  [['impact', '.']],
  [['impact', '.', 'GET', '/orders']],
  [['search', 'a', '--type', 'planet']],
  [['map', '--budget-tokens', 'many']],
  [['mcp', '--tools', 'some']],
])('%j is wrong usage, and indexes nothing', (args) => {
  const dir = makeProject();
  expect(fails(2, args, dir)).not.toBe('');
  expect(fs.readdirSync(dir)).toEqual(['api', 'web']);
});

test('help and the version exit with 0', () => {
  expect(succeeds(['--help'])).toContain('impact [dir] <target>');
  expect(succeeds(['--version'])).toMatch(/^\d+\.\d+\.\d+/);
});

test('a syntax error gives a partial answer that says so', () => {
  const output = succeeds(['impact', makeProject({ 'bad.ts': 'export function (((' }), 'OrdersService.list']);
  expect(output).toContain('At least 5 affected');
  expect(output).toContain('`bad.ts:1`');
});

test('control characters in the source never reach the terminal', () => {
  const dir = makeProject({ 'odd.ts': String.raw`export const odd = { 'odd\u001b[2J\u009b'() {} };` });
  for (const options of [[], ['--json']]) {
    const output = succeeds(['search', dir, 'odd', ...options]);
    expect(output).toContain(String.raw`odd\u001b[2J\u009b`);
    expect(output.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  }
});

test('a closed pipe is no crash', async () => {
  const child = spawn(process.execPath, [built('cli.js'), 'map', makeProject()]);
  child.stdout.destroy();
  const [errors, [code]] = await Promise.all([child.stderr.toArray(), once(child, 'close')]);
  expect([code, errors.join('')]).toEqual([0, '']);
});
