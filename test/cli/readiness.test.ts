// Readiness, trust and `verify`, as a user of the command meets them.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, inStore, storedGraph } from '../support/disk';
import { makeProject, throughline, write } from './built';

function json(dir, ...args) {
  const { status, stdout } = throughline([...args, '--json'], dir);
  return { exit: status, ...JSON.parse(stdout) };
}

test('status tells what it found, and the scope changes with the ignore rules alone', () => {
  const dir = makeProject();
  const { scope, ...first } = json(dir, 'status').readiness;
  expect(first).toEqual({ state: 'fresh', found: 'empty' });
  write(dir, 'new.ts', 'export const added = 1;');
  expect(json(dir, 'status').readiness).toEqual({ state: 'fresh', found: 'stale', scope });
  write(dir, 'api/.gitignore', 'nothing-by-this-name');
  const changed = json(dir, 'status').readiness;
  expect(changed).toEqual({
    state: 'fresh',
    found: 'fresh',
    scope: expect.not.stringMatching(scope),
    earlierScope: scope,
  });
  expect(json(dir, 'status').readiness).toEqual({ state: 'fresh', found: 'fresh', scope: changed.scope });
});

test('a folder without source files blocks a question', () => {
  const dir = folderWith({ 'notes.md': '' });
  expect(json(dir, 'search', 'x')).toMatchObject({
    exit: 1,
    status: 'blocked',
    readiness: { state: 'empty', requiredAction: expect.stringContaining('.gitignore') },
  });
  expect(json(dir, 'index')).toMatchObject({ exit: 0, files: 0 });
});

test('a populated graph is replaced with an empty one only by force, with or without a cache', () => {
  const dir = makeProject();
  throughline(['index'], dir);
  write(dir, '.gitignore', '*');
  expect(json(dir, 'status').readiness.state).toBe('stale');
  fs.rmSync(inStore(dir, 'cache'), { recursive: true });
  expect(json(dir, 'index')).toMatchObject({ exit: 1, status: 'blocked', readiness: { state: 'stale' } });
  expect(Object.keys(storedGraph(dir).files)).toHaveLength(4);
  expect(json(dir, 'index', '--force')).toMatchObject({ exit: 0, files: 0 });
  expect(storedGraph(dir).files).toEqual({});
  expect(fs.readdirSync(inStore(dir, 'history'))).toHaveLength(2);
});

test('verify runs the gold queries, and status shows how that went', () => {
  const settings = (...goldQueries) => `\uFEFF// Ours\n${JSON.stringify({ goldQueries })}`;
  const impact = { query: 'impact', target: 'OrdersService.list' };
  const dir = makeProject({
    'throughline.json': settings(
      { ...impact, includes: ['GET /orders', 'web/load.ts'], excludes: ['OrdersService.remove'] },
      { query: 'trace', target: 'OrdersPage', includes: ['GET /orders'] },
      { query: 'search', target: 'orders service' },
    ),
  });
  const trust = () => json(dir, 'status').trust.state;
  expect(trust()).toBe('unverified');
  expect(json(dir, 'verify')).toMatchObject({ exit: 0, passed: true, goldQueries: 3, failures: { stored: [] } });
  expect(trust()).toBe('verified');
  const wrong = { ...impact, includes: ['OrdersService.remove'], excludes: ['loadOrders', 'misspelt'] };
  write(dir, 'throughline.json', settings(wrong, { query: 'impact', target: 'OrdersService.remove' }));
  expect(trust()).toBe('outdated');
  const { exit, failures } = json(dir, 'verify');
  expect([exit, trust()]).toEqual([1, 'failed']);
  expect(failures.goldQueries).toEqual([
    'impact OrdersService.list: the answer lacks OrdersService.remove.',
    'impact OrdersService.list: the answer holds loadOrders.',
    'impact OrdersService.list: nothing is called misspelt.',
    'impact OrdersService.remove: the answer is empty.',
  ]);
  write(dir, 'throughline.json', settings({ ...impact, include: [] }));
  expect(json(dir, 'verify')).toEqual({ exit: 1, error: expect.stringMatching(/goldQueries\.0.*include/) });
});

test('verify finds damage to graph.json that its size and time hide, and --repair undoes it', () => {
  const dir = makeProject();
  throughline(['index'], dir);
  const file = inStore(dir, 'graph.json');
  const sound = fs.readFileSync(file, 'utf8');
  fs.writeFileSync(file, sound.replace('"name":"loadOrders"', '"name":"loadOrderz"'));
  const receipt = path.join(inStore(dir, 'cache'), 'graph.json.receipt');
  const { size, mtimeMs, ino } = fs.statSync(file);
  const identity = [size, mtimeMs, ino].join();
  fs.writeFileSync(receipt, JSON.stringify({ ...JSON.parse(fs.readFileSync(receipt, 'utf8')), identity }));
  const damage = ['The node web/load.ts#loadOrders differs.'];
  expect(json(dir, 'verify')).toMatchObject({ exit: 1, failures: { cleanBuild: [], stored: damage } });
  expect(json(dir, 'verify', '--repair')).toMatchObject({ exit: 0, repaired: damage });
  expect(json(dir, 'verify').passed).toBe(true);
});
