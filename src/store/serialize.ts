// The bytes of graph.json: one node or edge to a line, with keys in a fixed order, so that equal graphs give equal
// bytes. They come in chunks, because a large graph is longer than a string can be.
import { createHash } from 'node:crypto';
import type { EdgeSite, GraphEdge, GraphNode, GraphPart, Problem, Unresolved } from '../model/graph';
import { inSlices } from './slices';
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

function orderUnresolved({ from, kind, name, file, line }: Unresolved): AllFields<Unresolved> {
  return { from, kind, name, file, line };
}

function orderProblem({ file, line, message }: Problem): AllFields<Problem> {
  return { file, line, message };
}

async function* lines<Item>(
  open: string,
  items: Item[],
  lineOf: (item: Item) => string,
  close: string,
): AsyncGenerator<string> {
  let separator = '\n';
  yield open;
  for await (const slice of inSlices(items)) {
    yield separator + slice.map(lineOf).join(',\n');
    separator = ',\n';
  }
  yield items.length > 0 ? `\n${close}` : close;
}

function list<Item>(before: string, items: Item[], order: (item: Item) => object): AsyncGenerator<string> {
  return lines(`${before}[`, items, (item) => JSON.stringify(order(item)), ']');
}

function table(before: string, entries: Record<string, object>): AsyncGenerator<string> {
  return lines(
    `${before}{`,
    Object.keys(entries),
    (key) => `${JSON.stringify(key)}:${JSON.stringify(entries[key])}`,
    '}',
  );
}

/** The only part that differs between two files of the same graph. */
export function opening({ version, indexedAt }: StoredGraph): string {
  return `{"version":${version},"indexedAt":${JSON.stringify(indexedAt)}`;
}

export async function* body({
  root,
  commit,
  providers,
  files,
  nodes,
  edges,
  symbols,
}: StoredGraph): AsyncGenerator<string> {
  yield `,${JSON.stringify({ root, commit, providers }).slice(1, -1)}`;
  yield* table(',\n"files":', files);
  yield* list(',\n"nodes":', nodes, orderNode);
  yield* list(',\n"edges":', edges, orderEdge);
  if (symbols) yield* table(',\n"symbols":', symbols);
}

export async function* detailText({ nodes, edges, unresolved, problems, calls }: GraphPart): AsyncGenerator<string> {
  yield* list('{\n"nodes":', nodes, orderNode);
  yield* list(',\n"edges":', edges, orderEdge);
  yield* list(',\n"unresolved":', unresolved, orderUnresolved);
  yield* list(',\n"problems":', problems, orderProblem);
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
  async function* encode(texts: AsyncIterable<string> | string[]): AsyncGenerator<Buffer> {
    for await (const text of texts) {
      const bytes = Buffer.from(text);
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
