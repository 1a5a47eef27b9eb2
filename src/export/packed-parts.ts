// The compact form in which the cache and graph.html hold parts of a graph: each text once, and the rest as numbers.
// It runs in Node and in the page, so it uses neither's API.
import { EDGE_KINDS, NODE_TYPES } from '../model/graph';
import type { EdgeSite, GraphEdge, GraphNode, GraphPart, Unresolved } from '../model/graph';
import { rememberingLast } from '../model/remembering-last';

/** A text is given by its place in `texts`, and what few items have by its place in `extras`. */
type Packed = [texts: string[], extras: object[]];
const NONE = -1;

/** The count of numbers, the numbers, and `Packed` as JSON. */
export function packParts(parts: Iterable<[key: string, part: GraphPart]>): Uint8Array {
  const places = new Map<string, number>();
  const numbers = [0];
  const extras: object[] = [];
  const text = (value: string): number => places.get(value) ?? places.set(value, places.size).size - 1;
  const [start, path] = [rememberingLast(text), rememberingLast(text)];
  const extra = (fields: object): number => extras.push(fields) - 1;

  function addNode(node: GraphNode): void {
    const { id, type, name, file, line, endLine, loc } = node;
    const { role, framework, isDefaultExport, isTest, shape, declared, contracts } = node;
    const hasMore = (role ?? framework ?? isDefaultExport ?? isTest ?? shape ?? declared ?? contracts) !== undefined;
    numbers.push(text(id), NODE_TYPES.indexOf(type), text(name), file === undefined ? NONE : path(file));
    numbers.push(line ?? NONE, endLine ?? NONE, loc ?? NONE);
    numbers.push(hasMore ? extra({ role, framework, isDefaultExport, isTest, shape, declared, contracts }) : NONE);
  }
  function addSite({ file, line, method, path: asked }: EdgeSite): void {
    numbers.push(path(file), line, (method ?? asked) === undefined ? NONE : extra({ method, path: asked }));
  }
  function addEdge({ from, to, kind, source, typeOnly, sites, confidence, reason, apps }: GraphEdge): void {
    numbers.push(start(from), text(to), EDGE_KINDS.indexOf(kind));
    addSite(source);
    numbers.push(typeOnly === undefined ? NONE : Number(typeOnly), sites?.length ?? NONE);
    sites?.forEach(addSite);
    numbers.push((confidence ?? reason ?? apps) === undefined ? NONE : extra({ confidence, reason, apps }));
  }
  function addUnresolved({ kind, name, from, file, line, server }: Unresolved): void {
    numbers.push(text(kind), text(name), start(from), path(file), line, server === undefined ? NONE : text(server));
  }

  for (const [key, { nodes, edges, unresolved, problems, calls }] of parts) {
    numbers.push(text(key), nodes.length, edges.length, unresolved.length);
    nodes.forEach(addNode);
    edges.forEach(addEdge);
    unresolved.forEach(addUnresolved);
    numbers.push(extra({ problems, calls }));
  }
  numbers[0] = numbers.length;
  const json = new TextEncoder().encode(JSON.stringify([[...places.keys()], extras] satisfies Packed));
  const bytes = new Uint8Array(4 * numbers.length + json.length);
  new Int32Array(bytes.buffer, 0, numbers.length).set(numbers);
  bytes.set(json, 4 * numbers.length);
  return bytes;
}

export function unpackParts(bytes: Uint8Array): [key: string, part: GraphPart][] {
  const end = 4 * new DataView(bytes.buffer, bytes.byteOffset).getInt32(0, true);
  const numbers = new Int32Array(new Uint8Array(bytes.subarray(0, end)).buffer);
  const [texts, extras] = JSON.parse(new TextDecoder().decode(bytes.subarray(end))) as Packed;
  let at = 1;
  const next = (): number => numbers[at++]!;
  const text = (): string => texts[next()]!;
  /** Passes over a field that is absent. */
  const has = (): boolean => numbers[at] !== NONE || (at++, false);
  const withExtra = <Item extends object>(item: Item): Item => (has() ? Object.assign(item, extras[next()]) : item);

  function list<Item>(length: number, read: () => Item): Item[] {
    const items = new Array<Item>(length);
    for (let i = 0; i < length; i++) items[i] = read();
    return items;
  }
  function readNode(): GraphNode {
    const node: GraphNode = { id: text(), type: NODE_TYPES[next()]!, name: text() };
    if (has()) node.file = text();
    if (has()) node.line = next();
    if (has()) node.endLine = next();
    if (has()) node.loc = next();
    return withExtra(node);
  }
  const readSite = (): EdgeSite => withExtra({ file: text(), line: next() });
  function readEdge(): GraphEdge {
    const edge: GraphEdge = { from: text(), to: text(), kind: EDGE_KINDS[next()]!, source: readSite() };
    if (has()) edge.typeOnly = next() === 1;
    if (has()) edge.sites = list(next(), readSite);
    return withExtra(edge);
  }
  function readUnresolved(): Unresolved {
    const site = { kind: text(), name: text(), from: text(), file: text(), line: next() } as Unresolved;
    if (has()) site.server = text();
    return site;
  }

  const parts: [string, GraphPart][] = [];
  while (at < numbers.length) {
    const [key, nodes, edges, unresolved] = [text(), next(), next(), next()];
    const lists = { nodes: list(nodes, readNode), edges: list(edges, readEdge) };
    parts.push([key, withExtra({ ...lists, unresolved: list(unresolved, readUnresolved) }) as GraphPart]);
  }
  return parts;
}
