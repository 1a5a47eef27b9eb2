import { expect, test } from 'vitest';
import { countsOf, withCounts } from '../../src/extension/worker/lens-counts';
import { emptyPart } from '../../src/model/graph';
import { sketch } from '../queries/sketch';

const DECLARATIONS = [
  { id: 'a.ts#above', type: 'function', line: 1 },
  { id: 'a.ts#seen', type: 'function', line: 50 },
  { id: 'a.ts#other', type: 'variable', line: 51 },
];
const VIEW = { kinds: ['function'], firstLine: 40 };
const graphOfThree = () => sketch('a.ts#above invokes a.ts#seen\na.ts#seen references a.ts#other');
const totals = (graph, budget) => withCounts(graph, DECLARATIONS, VIEW, budget).map(({ counts }) => counts?.total);

test('counts come with the lenses from the first line in view on, for the chosen kinds', () => {
  expect(totals(graphOfThree(), Infinity)).toEqual([undefined, 1, undefined]);
});

test('without time only what was asked for comes, with what is below it, and nothing that was known of an earlier graph', () => {
  const graph = graphOfThree();
  for (const { id, line } of DECLARATIONS) graph.node(id).line = line;
  expect(countsOf(graph, graph.node('a.ts#seen')).total).toBe(1);
  expect(totals(graph, 0)).toEqual([undefined, 1, 2]);
  graph.replace(new Map([['b.ts', emptyPart()]]));
  expect(totals(graph, 0)).toEqual([undefined, undefined, undefined]);
});
