import { expect, test } from 'vitest';
import { packParts, unpackParts } from '../../src/export/packed-parts';
import { emptyPart } from '../../src/model/graph';
import { cardOf } from '../../src/queries/views/cards';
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
`);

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
  expect(cardOf(node).contracts).toBe('3 preconditions, 2 postconditions, 1 invariant clause');
});
