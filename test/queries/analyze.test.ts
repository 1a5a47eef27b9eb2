import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cyclicComponents } from '../../src/graph/cycles';
import { analyze } from '../../src/queries/analyze';
import { status } from '../../src/queries/status';
import { sketch } from './sketch';

const names = (nodes) => nodes.map(({ name }) => name);

test('a cycle counts only if it exists at run time', () => {
  const { importCycles } = analyze(
    sketch(`
      a imports b
      b imports c
      c imports a
      c imports d
      d imports c typeOnly`),
  );
  expect(importCycles).toMatchObject([{ files: ['a', 'b', 'c'], loop: [{ to: 'b' }, { to: 'c' }, { to: 'a' }] }]);
});

test('two nodes share a component exactly when each reaches the other', async () => {
  const items = [0, 1, 2, 3, 4, 5, 6];
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(6), fc.nat(6)), { maxLength: 14 }), (edges) => {
      const nextOf = (item) => edges.filter(([from]) => from === item).map(([, to]) => to);
      const reaches = (a, b) => {
        const seen = new Set(nextOf(a));
        for (const item of seen) nextOf(item).forEach((next) => seen.add(next));
        return seen.has(b);
      };
      const components = cyclicComponents(items, nextOf);
      for (const a of items) {
        const expected = items.filter((b) => reaches(a, b) && reaches(b, a));
        expect(components.find((component) => component.includes(a))?.toSorted() ?? []).toEqual(expected);
      }
    }),
  );
});

test('a cycle deeper than the stack', () => {
  expect(cyclicComponents([0], (item) => [(item + 1) % 100_000])[0]).toHaveLength(100_000);
});

test('an undeclared endpoint is a finding only beside a server, and not on another host or in a test', () => {
  const text = `
    w#f calls api:GET_/gone
    w#f calls api:GET_/here
    w#f calls api:GET_/on-an-unknown-base @0.6
    w#f calls api:GET_https://example.com/x
    w.test.ts calls api:GET_/missing-on-purpose`;
  expect(analyze(sketch(text)).undeclaredEndpoints).toEqual([]);
  const served = sketch(text, { nodes: { 'api:GET /here': { declared: true } } });
  expect(analyze(served).undeclaredEndpoints).toMatchObject([{ name: 'GET /gone', calls: [{ from: 'w#f' }] }]);
});

test('duplicates share a shape, and an oversized component has 300 lines', () => {
  const nodes = { 'a#A': { shape: 'x', loc: 300 }, 'b#B': { shape: 'x', loc: 299 }, 'c#C': { shape: 'y' } };
  const result = analyze(
    sketch(['a#A', 'b#B', 'c#C', 'd#D', 'e#E'].map((id) => `component ${id}`).join('\n'), { nodes }),
  );
  expect(result.duplicateShapes.map(({ components }) => names(components))).toEqual([['A', 'B']]);
  expect(names(result.oversizedComponents)).toEqual(['A']);
});

test('a god node is busy both ways, counted with its members', () => {
  const lines = Array.from(
    { length: 10 },
    (_, i) => `user${i}#f invokes g#God.m${i}\n g#God.m${i} invokes used${i}#f\n user${i}#f renders b#Button`,
  );
  expect(names(analyze(sketch(lines.join('\n'))).godNodes)).toEqual(['God']);
});

test('an unresolved call of a name that nothing in the project bears is external', () => {
  const unresolved = ['save', 'toFixed'].map((name) => ({ kind: 'call', name, from: 'a', file: 'a', line: 1 }));
  const graph = sketch('method a#A.save', { unresolved, calls: { resolved: 3, external: 5 } });
  expect(status(graph).calls).toEqual({ resolved: 3, unresolved: 1, external: 6, resolvedShare: 0.75 });
});
