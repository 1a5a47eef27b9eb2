// The bytes of graph.json, one node or edge to a line. They come in chunks with pauses between them, because a
// large graph is longer than a string can be, and a live engine must go on answering.
import { setImmediate } from 'node:timers/promises';
import type { GraphEdge, GraphNode, GraphPart, Unresolved } from '../model/graph';
import type { Archivable } from './history';
import { edgeLine, json, nodeLine, problemLine, unresolvedLine } from './lines';
import { inSlices } from './slices';
import type { StoredGraph } from './stored-graph';
import type { SortedList, Stretch } from './stretches';

export const BEFORE_DETAIL = ',\n"detail":';
const BETWEEN_LINES = ',\n';
/** Texts of this many items stay small enough to be cheap garbage. */
const ITEMS_PER_CHUNK = 250;

type List<Item> = Item[] | SortedList<Item>;
type Chunks = AsyncIterable<Buffer>;

export interface Writable extends Omit<StoredGraph, 'detail'> {
  detail?: Pick<GraphPart, 'problems' | 'calls'> & {
    nodes: List<GraphNode>;
    edges: List<GraphEdge>;
    unresolved: List<Unresolved>;
  };
}

/** Where the parts of a written file lie. */
export interface Layout {
  bodyLength: number;
  detailLength: number;
  /** By name, from the start of `detail`'s value. */
  stretches: Record<string, [start: number, end: number]>;
}

/** The bytes of a stretch of the earlier file, if it has one of that name. */
export type Copier = (name: string) => Chunks | undefined;

async function* lines<Item>(items: Item[], lineOf: (item: Item) => string): Chunks {
  let before = '';
  for await (const slice of inSlices(items, ITEMS_PER_CHUNK)) {
    let text = '';
    for (const item of slice) {
      text += before + lineOf(item);
      before = BETWEEN_LINES;
    }
    yield Buffer.from(text, 'latin1');
  }
}

/** Writes one part of the file, and counts its bytes. */
class Writer {
  length = 0;
  readonly stretches: Layout['stretches'] = {};

  constructor(private readonly copy?: Copier) {}

  text(text: string): Buffer {
    return this.counted(Buffer.from(text, 'latin1'));
  }

  async *list<Item>(open: string, list: List<Item>, lineOf: (item: Item) => string, close = ']'): Chunks {
    const whole = (items: Item[]): Stretch<Item>[] =>
      items.length > 0 ? [{ name: '', isUnchanged: false, items: () => items }] : [];
    const stretches = Array.isArray(list) ? whole(list) : list.stretches();
    yield this.text(open);
    for (const [i, { name, isUnchanged, items }] of stretches.entries()) {
      await setImmediate();
      yield this.text(i === 0 ? '\n' : BETWEEN_LINES);
      const start = this.length;
      for await (const bytes of (isUnchanged && this.copy?.(name)) || lines(items(), lineOf)) yield this.counted(bytes);
      this.stretches[name] = [start, this.length];
    }
    yield this.text(stretches.length > 0 ? `\n${close}` : close);
  }

  table(open: string, entries: Record<string, object>): Chunks {
    const lineOf = (key: string): string => `${json(key)}:${json(entries[key])}`;
    return this.list(open, Object.keys(entries), lineOf, '}');
  }

  private counted(bytes: Buffer): Buffer {
    this.length += bytes.length;
    return bytes;
  }
}

/** `layout` is filled in as the chunks are taken. */
export function textOf(graph: Writable, copy?: Copier): Omit<Archivable, 'receipt'> & { layout: Layout } {
  const { version, indexedAt, root, commit, providers, files, nodes, edges, symbols, detail } = graph;
  const layout: Layout = { bodyLength: 0, detailLength: 0, stretches: {} };
  async function* body(): Chunks {
    const out = new Writer();
    yield out.text(json({ version, indexedAt, root, commit, providers }).slice(0, -1));
    yield* out.table(',\n"files":{', files);
    yield* out.list(',\n"nodes":[', nodes, nodeLine);
    yield* out.list(',\n"edges":[', edges, edgeLine);
    if (symbols) yield* out.table(',\n"symbols":{', symbols);
    layout.bodyLength = out.length;
  }
  async function* detailText({ nodes, edges, unresolved, problems, calls }: NonNullable<typeof detail>): Chunks {
    const out = new Writer(copy);
    yield* out.list('{\n"nodes":[', nodes, nodeLine);
    yield* out.list(',\n"edges":[', edges, edgeLine);
    yield* out.list(',\n"unresolved":[', unresolved, unresolvedLine);
    yield* out.list(',\n"problems":[', problems, problemLine);
    yield out.text(`,\n"calls":${json({ resolved: calls.resolved, external: calls.external })}}`);
    Object.assign(layout, { detailLength: out.length, stretches: out.stretches });
  }
  return { indexedAt, layout, body, detail: detail && (() => detailText(detail)) };
}

export async function* wholeFile({ body, detail }: Archivable): AsyncGenerator<string | Uint8Array> {
  yield* body();
  if (detail) {
    yield BEFORE_DETAIL;
    yield* detail();
  }
  yield '}\n';
}
