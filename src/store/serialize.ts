// The bytes of graph.json: one node or edge to a line, with keys in a fixed order, so that equal graphs give equal
// bytes. They come in chunks, because a large graph is longer than a string can be.
import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { EdgeSite, GraphEdge, GraphNode, GraphPart, Problem, Unresolved } from '../model/graph';
import type { StoredGraph } from './stored-graph';

/** Fails to compile when the model gains a field that is not written. */
type AllFields<Shape> = Record<keyof Shape, unknown>;

function orderNode(node: GraphNode): AllFields<GraphNode> {
  const { id, type, name, file, role, framework, isDefaultExport, shape, loc, declared, line, endLine } = node;
  return { id, type, name, file, role, framework, isDefaultExport, shape, loc, declared, line, endLine };
}

function orderSite({ file, line, method, path }: EdgeSite): AllFields<EdgeSite> {
  return { file, line, method, path };
}

function orderEdge(edge: GraphEdge): AllFields<GraphEdge> {
  const { from, to, kind, confidence, reason, typeOnly, apps, via } = edge;
  const source = edge.source && orderSite(edge.source);
  return { from, to, kind, source, confidence, reason, typeOnly, sites: edge.sites?.map(orderSite), apps, via };
}

function orderUnresolved({ from, kind, name, file, line, server }: Unresolved): AllFields<Unresolved> {
  return { from, kind, name, file, line, server };
}

function orderProblem({ file, line, message, hidesNothing }: Problem): AllFields<Problem> {
  return { file, line, message, hidesNothing };
}

/** Texts of this many items stay small enough to be cheap garbage. */
const ITEMS_PER_TEXT = 200;
const CHUNK_BYTES = 1 << 20;

function* lines<Item>(open: string, items: Item[], textOf: (some: Item[]) => string, close: string): Generator<string> {
  yield open;
  for (let start = 0; start < items.length; start += ITEMS_PER_TEXT) {
    yield start === 0 ? '\n' : ',\n';
    yield textOf(items.slice(start, start + ITEMS_PER_TEXT));
  }
  yield items.length > 0 ? `\n${close}` : close;
}

/** One `stringify` for many items is twice as fast as one each. A bare quote, as before a key, is never part of a value. */
function list<Item>(before: string, items: Item[], order: (item: Item) => object, firstKey: string): Generator<string> {
  const textOf = (some: Item[]): string =>
    JSON.stringify(some.map(order)).slice(1, -1).replaceAll(`},{"${firstKey}":`, `},\n{"${firstKey}":`);
  return lines(`${before}[`, items, textOf, ']');
}

function table(before: string, entries: Record<string, object>): Generator<string> {
  const lineOf = (key: string): string => `${JSON.stringify(key)}:${JSON.stringify(entries[key])}`;
  return lines(`${before}{`, Object.keys(entries), (keys) => keys.map(lineOf).join(',\n'), '}');
}

/** Pauses after each chunk, so that a live engine goes on answering. */
export async function* inChunks(texts: Iterable<string>): AsyncGenerator<Buffer> {
  const pending: Buffer[] = [];
  let size = 0;
  for (const text of texts) {
    pending.push(Buffer.from(text));
    size += pending.at(-1)!.length;
    if (size < CHUNK_BYTES) continue;
    yield Buffer.concat(pending.splice(0));
    size = 0;
    await setImmediate();
  }
  yield Buffer.concat(pending);
}

/** The only part that differs between two files of the same graph. */
export function opening({ version, indexedAt }: StoredGraph): string {
  return `{"version":${version},"indexedAt":${JSON.stringify(indexedAt)}`;
}

export function* body({ root, commit, providers, files, nodes, edges, symbols }: StoredGraph): Generator<string> {
  yield `,${JSON.stringify({ root, commit, providers }).slice(1, -1)}`;
  yield* table(',\n"files":', files);
  yield* list(',\n"nodes":', nodes, orderNode, 'id');
  yield* list(',\n"edges":', edges, orderEdge, 'from');
  if (symbols) yield* table(',\n"symbols":', symbols);
}

export function* detailText({ nodes, edges, unresolved, problems, calls }: GraphPart): Generator<string> {
  yield* list('{\n"nodes":', nodes, orderNode, 'id');
  yield* list(',\n"edges":', edges, orderEdge, 'from');
  yield* list(',\n"unresolved":', unresolved, orderUnresolved, 'from');
  yield* list(',\n"problems":', problems, orderProblem, 'file');
  yield `,\n"calls":${JSON.stringify({ resolved: calls.resolved, external: calls.external })}}`;
}

/** Where the parts of a written file lie, and what it holds. */
export interface Layout {
  /** The SHA-1 of all but the opening. */
  digest: string;
  bodyEnd: number;
  /** From the first byte of `detail`'s value to just after its last. */
  detail?: [start: number, end: number];
}

/** The whole file. `layout` is filled in as the chunks are taken. */
export async function* serializeGraph(stored: StoredGraph, layout: Partial<Layout>): AsyncGenerator<Buffer> {
  const hash = createHash('sha1');
  const head = Buffer.from(opening(stored));
  let offset = head.length;
  async function* encode(texts: Iterable<string>): AsyncGenerator<Buffer> {
    for await (const bytes of inChunks(texts)) {
      hash.update(bytes);
      offset += bytes.length;
      yield bytes;
    }
  }
  yield head;
  yield* encode(body(stored));
  layout.bodyEnd = offset;
  if (stored.detail) {
    yield* encode([',\n"detail":']);
    const start = offset;
    yield* encode(detailText(stored.detail));
    layout.detail = [start, offset];
  }
  yield* encode(['}\n']);
  layout.digest = hash.digest('hex');
}
