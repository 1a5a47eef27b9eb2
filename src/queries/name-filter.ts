// Narrows a look-up by name to the nodes worth testing. Each part of a live graph has its own list of names, so a save
// costs one list. For a single question the lists would cost more than they save.
import type { Graph } from '../graph/graph';
import type { GraphNode, GraphPart } from '../model/graph';
import { TextList } from './text-list';

interface Names {
  /** A text for each node, and then any further files that they are in. */
  list: TextList;
  /** Beyond ASCII, a pattern and `toLowerCase` disagree on letter case. */
  isAscii: boolean;
}

export interface NameFilter {
  /** One of these is in the node's name, or in a file's path. Letter case is ignored. */
  some: readonly string[];
  /** Each of these is in its name or its path. */
  every?: readonly string[];
  /** Or else its name matches this pattern, which must be global and take a line's start for a name's. */
  orElse?: RegExp;
}

const known = new WeakMap<GraphPart, Names>();

const liveGraphs = new WeakSet<Graph>();

function namesOf(part: GraphPart): Names {
  let names = known.get(part);
  if (!names) {
    const labels = part.nodes.map(({ id, type, name }) => (type === 'file' ? `${name}\n${id}` : name));
    const files = new Set(part.nodes.map(({ file = '' }) => file));
    for (const { id, type } of part.nodes) if (type === 'file') files.delete(id);
    const list = new TextList([...labels, ...files]);
    known.set(part, (names = { list, isAscii: !/[\u0080-\uffff]/.test(list.joined) }));
  }
  return names;
}

export function* keepNames(graph: Graph): Generator<void> {
  for (const part of [...graph.allParts()]) yield void namesOf(part);
  liveGraphs.add(graph);
}

function anyOf(texts: readonly string[], flags: string): RegExp {
  return new RegExp(texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'), flags);
}

/** A pattern has a limit to its size, and a part of a text is as true a filter as all of it. */
const LONGEST_TEXT = 200;

/** All nodes that pass the filter, and perhaps some more, in no fixed order. */
export function candidates(graph: Graph, { some, every = [], orElse }: NameFilter): GraphNode[] {
  if (!liveGraphs.has(graph)) return [...graph.nodes()];
  const shortened = (texts: readonly string[]): string[] => texts.map((text) => text.slice(0, LONGEST_TEXT));
  const wanted = anyOf(some.length > LONGEST_TEXT ? [''] : shortened(some), 'gi');
  const required = shortened(every.slice(0, LONGEST_TEXT)).map((text) => anyOf([text], 'i'));
  const found: GraphNode[] = [];
  for (const part of graph.allParts()) {
    const { list, isAscii } = namesOf(part);
    let indexes: Iterable<number> = part.nodes.keys();
    if (isAscii) {
      indexes = required.every((pattern) => pattern.test(list.joined)) ? list.matching(wanted) : [];
      const others = orElse ? list.matching(orElse) : [];
      if (others.length > 0) indexes = new Set([...indexes, ...others]);
    }
    for (const index of indexes) if (index < part.nodes.length) found.push(part.nodes[index]!);
  }
  return found;
}
