// What must hold in any graph, and where two graphs that should be the same are not. Each finding is a sentence.
import type { Graph } from '../graph/graph';
import { groupBy } from '../model/collections';
import type { GraphEdge } from '../model/graph';
import { compareText } from '../model/order';

const edgeName = ({ from, kind, to }: GraphEdge): string => `edge ${from} ${kind} ${to}`;

export function flaws(graph: Graph): string[] {
  const found: string[] = [];
  for (const { id, file, line = 1, endLine = line } of graph.nodes()) {
    if (file !== undefined && !graph.node(file)) found.push(`The node ${id} is in ${file}, which is not in the graph.`);
    if (line < 1 || endLine < line) found.push(`The node ${id} has the lines ${line} to ${endLine}.`);
  }
  for (const [name, edges] of groupBy(graph.edges(), edgeName)) {
    const { from, to, confidence = 1 } = edges[0]!;
    if (edges.length > 1) found.push(`The ${name} is there ${edges.length} times.`);
    if (!graph.node(from) || !graph.node(to)) found.push(`The ${name} lacks one of its nodes.`);
    if (!(confidence > 0 && confidence <= 1)) found.push(`The ${name} has the confidence ${confidence}.`);
  }
  return found.sort();
}

/** The same for equal data, whatever the order of its keys and whether an absent one is spelled out. */
function canonical(item: object): string {
  return JSON.stringify(item, (_, value) =>
    typeof value !== 'object' || value === null || Array.isArray(value)
      ? value
      : Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareText(a, b))),
  );
}

function compare<Item extends object>(items: Item[], expected: Item[], nameOf: (item: Item) => string): string[] {
  const wanted = groupBy(expected, nameOf);
  const textOf = (group: Item[]): string => group.map(canonical).sort().join();
  const found: string[] = [];
  for (const [name, group] of groupBy(items, nameOf)) {
    const twins = wanted.get(name);
    wanted.delete(name);
    if (!twins) found.push(`The ${name} should not be there.`);
    else if (JSON.stringify(group) !== JSON.stringify(twins) && textOf(group) !== textOf(twins))
      found.push(`The ${name} differs.`);
  }
  for (const name of wanted.keys()) found.push(`The ${name} is missing.`);
  return found.sort();
}

export function differences(graph: Graph, expected: Graph): string[] {
  return [
    ...compare([...graph.nodes()], [...expected.nodes()], ({ id }) => `node ${id}`),
    ...compare(graph.edges(), expected.edges(), edgeName),
    ...compare(
      graph.unresolved(),
      expected.unresolved(),
      (site) => `unresolved ${site.kind} at ${site.file}:${site.line}`,
    ),
    ...compare(graph.problems(), expected.problems(), ({ file }) => `problem with ${file}`),
    ...compare([graph.callCounts()], [expected.callCounts()], () => 'count of calls'),
  ];
}
