import { expect, test } from 'vitest';
import { diffGraphs } from '../../src/queries/diff';
import { sketch } from './sketch';

test('a moved line is no change', () => {
  const before = sketch('a#f invokes a#g\n a#g invokes a#h');
  const after = sketch('a#g invokes a#h\n a#f invokes a#g', { nodes: { 'a#f': { line: 40 } } });
  expect(diffGraphs(before, after)).toEqual({
    endpoints: [],
    commonChanges: [],
    cycles: [],
    packageDependencies: [],
    moves: [],
    nodes: { added: [], removed: [], byType: {} },
    edges: { added: [], removed: [], byKind: {} },
    degrees: [],
  });
});

test('nodes by type, edges by kind, and degrees', () => {
  const before = sketch('a#f invokes a#g\n a#old invokes a#g');
  const after = sketch('hook a#g\n a#f uses a#g\n a#f calls api:GET_/x');
  const { nodes, edges, degrees } = diffGraphs(before, after);
  const added = (count) => ({ added: count, removed: 0 });
  const removed = (count) => ({ added: 0, removed: count });
  expect(nodes.byType).toEqual({ hook: added(1), api: added(1), function: removed(2) });
  expect(edges.byKind).toEqual({ uses: added(1), calls: added(1), invokes: removed(2), defines: removed(1) });
  expect(degrees.map(({ id, before, after }) => [id, after.in - before.in, after.out - before.out])).toEqual([
    ['a', 0, -1],
    ['a#f', 0, 1],
    ['a#g', -1, 0],
  ]);
});
