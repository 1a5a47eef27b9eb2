import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Graph } from '../../src/graph/graph';
import { emptyPart } from '../../src/model/graph';
import { compareEdges } from '../../src/model/order';
import { edge } from './sample';

const id = fc.constantFrom('a', 'b', 'c', 'd');

test('the edges at a node are right however edits, questions and warming up interleave', async () => {
  const step = fc.oneof(fc.constantFrom('ask', 'warm'), fc.tuple(id, fc.option(fc.uniqueArray(id))));
  const property = fc.property(fc.array(step, { minLength: 20 }), (steps) => {
    const graph = new Graph();
    let warming = graph.warmUp();
    for (const step of [...steps, 'ask']) {
      if (step === 'warm') {
        if (warming.next().done) warming = graph.warmUp();
      } else if (step === 'ask') {
        const edges = graph.edges().sort(compareEdges);
        expect(graph.incoming('a')).toEqual(edges.filter(({ to }) => to === 'a'));
        expect(graph.outgoing('a')).toEqual(edges.filter(({ from }) => from === 'a'));
      } else {
        const [from, ends] = step;
        graph.replace(
          new Map([[from, ends ? { ...emptyPart(), edges: ends.map((to) => edge(from, 'imports', to)) } : undefined]]),
        );
      }
    }
  });
  await fc.assert(property, { seed: 4 });
});
