// A seeded mix of an agent's questions. A quarter are about the most-used nodes, whose answers are the largest.
import { hash } from 'node:crypto';
import { compareNodes } from '../../../src/model/order';
import { catalog } from '../../../src/operations/catalog';
import { answer } from '../../../src/operations/operation';
import { TargetError } from '../../../src/operations/target';
import { wordsOf } from '../../../src/queries/search';

export const KINDS = ['impact', 'search', 'trace', 'context'];
const MUCH_USED_NODES = 200;

export function picker(seed) {
  let draws = 0;
  return (items) => items[hash('sha1', `${seed} ${draws++}`, 'buffer').readUInt32BE() % items.length];
}

export function questionMaker(graph, seed) {
  const pick = picker(seed);
  const nodes = [...graph.nodes()].filter(({ file }) => file !== undefined).sort(compareNodes);
  const plain = ({ id, name }) => ({ id, name });
  const all = nodes.map(plain);
  const muchUsed = nodes
    .map((node) => [node, graph.incoming(node.id).filter(({ kind }) => kind !== 'imports').length])
    .sort((a, b) => b[1] - a[1])
    .slice(0, MUCH_USED_NODES)
    .map(([node]) => plain(node));
  const node = () => pick(pick([muchUsed, all, all, all]));
  const words = ({ name }, count) => wordsOf(name).slice(-count).join(' ') || name;
  const mistyped = ({ name }) => `${name.slice(0, 2)}q${name.slice(3)}`;
  const forms = {
    impact: [() => ({ target: node().id }), () => ({ target: node().id }), () => ({ target: node().name })],
    search: [({ name }) => name, (one) => words(one, 1), (one) => words(one, 3), mistyped].map((spell) => () => ({
      query: spell(node()),
    })),
    trace: [() => ({ from: node().id }), () => ({ from: node().id, to: node().id })],
    context: [
      () => `How does ${words(node(), 2)} work with ${words(node(), 2)}?`,
      () => `Where is the ${words(node(), 3)} handled?`,
      () => `callers of ${node().name}`,
      () => `explain \`${node().name}\``,
    ].map((spell) => () => ({ question: spell() })),
  };
  return (kind) => pick(forms[kind])();
}

/** The whole operation with its Markdown, without the check for changes. A list of candidates is an answer too. */
export async function ask(engine, kind, input) {
  const operation = catalog.find(({ command }) => command === kind);
  try {
    return (await answer(operation, { engine, graph: engine.graph, root: engine.root }, input)).markdown();
  } catch (error) {
    if (error instanceof TargetError) return error.message;
    throw error;
  }
}
