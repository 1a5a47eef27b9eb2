import { expect, test } from 'vitest';
import { packParts, unpackParts } from '../../src/export/packed-parts';
import { emptyPart } from '../../src/model/graph';
import { nodeOperation } from '../../src/operations/definitions/node';
import { nodeDetails } from '../../src/queries/node';
import { drawView } from '../../src/queries/views/draw';
import { nodeLine } from '../../src/store/lines';
import { indexText } from '../support/project';

const graph = indexText(`
-- account.e --
class ACCOUNT
feature
	balance: INTEGER
	withdraw (sum: INTEGER)
		require else
			positive: sum > 0; sum < 1000
			covered: sum <= balance
				and balance > 0
		do
			check inner: True end
			from invariant looped: True until True loop end
		ensure then
			promised: -- require nothing
			taken: balance = old balance - sum
		end
invariant
	solvent: across <<1, 2>> as i all balance >= 0 end
end
-- bank/bank.ecf --
<system name="bank" library_target="bank"><target name="bank"/></system>
-- atm/atm.ecf --
<system name="atm"><target name="atm"><library name="bank" location="../bank/bank.ecf"/></target></system>
`);

const cardsOf = (subject, types = []) =>
  drawView(graph, { subject, types, cap: 5, unfolded: {} }, undefined, ['atm', 'bank']).bands.flatMap(
    ({ cards }) => cards,
  );

test('contracts are counted by clause, and a class has those of its features', () => {
  expect(graph.node('account.e#ACCOUNT.withdraw').contracts).toEqual({
    preconditions: 3,
    postconditions: 2,
    invariants: 0,
  });
  expect(graph.node('account.e#ACCOUNT').contracts).toEqual({ preconditions: 3, postconditions: 2, invariants: 1 });
  expect(graph.node('account.e#ACCOUNT.balance').contracts).toBeUndefined();
});

test('the counts are stored and shown', () => {
  const node = graph.node('account.e#ACCOUNT');
  expect(JSON.parse(nodeLine(node))).toEqual(node);
  expect(unpackParts(packParts([['', { ...emptyPart(), nodes: [node] }]]))[0][1].nodes).toEqual([node]);
  const counts = '3 preconditions, 2 postconditions, 1 invariant clause';
  expect(nodeOperation.report(nodeDetails(graph, node), String).summary.join()).toContain(counts);
  for (const subject of [
    { kind: 'overview', path: 'account.e' },
    { kind: 'neighbourhood', id: node.id },
    { kind: 'impact', id: `${node.id}.balance` },
  ])
    expect(cardsOf(subject)).toContainEqual(expect.objectContaining({ id: node.id, contracts: counts }));
});

test("a library's card leads to its ECF, and its folder's card to the folder", () => {
  const library = {
    id: 'bank/bank.ecf#bank',
    type: 'package',
    label: 'bank',
    source: { file: 'bank/bank.ecf', line: 1 },
  };
  const top = { kind: 'overview', path: '' };
  expect(
    cardsOf(top)
      .filter(({ type }) => type === 'package')
      .map(({ opens }) => opens.path),
  ).toEqual(['atm/', 'bank/']);
  expect(cardsOf(top, ['package'])).toContainEqual(library);
  expect(cardsOf({ kind: 'impact', id: library.id }).map(({ id }) => id)).toEqual(['atm/atm.ecf#atm', library.id]);
});
