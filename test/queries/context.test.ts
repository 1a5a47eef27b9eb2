import { expect, test } from 'vitest';
import { context } from '../../src/queries/context';
import { readQuestion } from '../../src/queries/context/question';
import { nodeDetails } from '../../src/queries/node';
import { indexFiles, parseArchive } from '../support/project';

const { files } = parseArchive(`-- src/billing.ts --
import { send } from './mail';
export function chargeInvoice(id) {
${'  step();\n'.repeat(300)}  return send(id);
}
export class Ledger {
  post() {
    return chargeInvoice(this.next());
  }
  next() {
    return 1;
  }
}
-- src/mail.ts --
/** Talks to ClickHouse. */
export function send(id) {
  return id;
}
export function retry() {
  return send(2);
}
-- src/unrelated.ts --
export const paint = () => 'blue';
-- src/billing.test.ts --
export function chargeInvoices() {}
`);
const { graph } = indexFiles(files);
const ask = (question) => context(graph, question, (file) => files.get(file), 7000);
const roles = (question) => ask(question).symbols.map(({ role, name }) => `${role} ${name}`);

test('words find identifiers in other forms, and bring their neighbours', () => {
  const found = roles('How are invoices charged?');
  expect(found[0]).toBe('match chargeInvoice');
  expect(found).toEqual(expect.arrayContaining(['callee send', 'caller Ledger.post']));
  expect(found.join()).not.toContain('paint');
});

test('each term gets a seed, also from a comment', () => {
  expect(roles('paint retry').slice(0, 2).sort()).toEqual(['match paint', 'match retry']);
  expect(roles('where do we reach clickhouse')[0]).toBe('match send');
});

test.each([
  ['callers of send', 'callers'],
  ['Who calls send?', 'callers'],
  ['where is send used', 'callers'],
  ['What does send call?', 'callees'],
  ['functions called by send', 'callees'],
  ['What is send called by?', 'callers'],
  ['send', 'both'],
])('%s looks at %s', (question, direction) => {
  expect(readQuestion(graph, question)).toMatchObject({ direction, named: [{ name: 'send' }] });
});

test('all callers are counted and given', () => {
  expect(ask('callers of send').neighbours.count).toBe(2);
  expect(roles('callers of send').slice(0, 3)).toEqual(['named send', 'caller chargeInvoice', 'caller retry']);
});

test('two names give the path between them, and a long function its head and its call', () => {
  const { symbols } = ask('from Ledger.post to `send`');
  expect(symbols[2]).toMatchObject({ name: 'chargeInvoice', role: 'path', steps: [{ kind: 'invokes' }] });
  expect(symbols[2].excerpt.map(({ line }) => line)).toEqual(expect.arrayContaining([2, 303]));
  expect(symbols[2].excerpt.length).toBeLessThan(100);
});

test('it says what it did not find, and when text search is better', () => {
  expect(ask('callers of sendFax')).toMatchObject({ unknownNames: ['sendFax'], neighbours: undefined });
  for (const question of ['blue', 'TODO comments about invoices', '???', 'zebra'])
    expect(ask(question).isStructural).toBe(false);
  expect(ask('invoice').isStructural).toBe(true);
});

test("a node's edges are those across its boundary", () => {
  const { outline, callers, callees, imports } = nodeDetails(graph, graph.node('src/billing.ts#Ledger'));
  expect(outline.map(({ name }) => name)).toEqual(['Ledger.post', 'Ledger.next']);
  expect([callers, callees, imports]).toMatchObject([
    [],
    [{ to: 'src/billing.ts#chargeInvoice' }],
    [{ to: 'src/mail.ts' }],
  ]);
  expect(nodeDetails(graph, graph.node('src/mail.ts')).importers).toMatchObject([{ from: 'src/billing.ts' }]);
});
