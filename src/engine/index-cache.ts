// How an index lies in the cache. The graph is apart from the records, so that a question decodes only the graph.
import { setImmediate } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import { gunzipSync } from 'node:zlib';
import { pieceOf } from '../export/html';
import { unpackParts } from '../export/packed-parts';
import { Graph } from '../graph/graph';
import { perRevision } from '../graph/per-revision';
import type { GraphPart } from '../model/graph';
import { Cache } from '../store/cache';
import { type Entries, Shelf } from '../store/shelf';
import type { Survey } from '../workspace/discover';
import { BUILD } from './build';
import type { KnownFile } from './changes';
import { type FileRecord, ProjectIndex, type Published } from './project-index';
import type { IndexSummary } from './types';

/** All that a run needs when nothing has changed. */
export interface Manifest {
  known: Map<string, KnownFile>;
  summary: IndexSummary;
  survey: Survey | undefined;
  fingerprint: string;
}

export interface CachedIndex {
  manifest: Manifest;
  /** Decoded at the first call. */
  graph(): Graph;
  /** Does most of the work of `index` ahead, a shard at a step. */
  decodeRecords(): Generator<void>;
  /** Of that same graph. Call it at most once. */
  index(): ProjectIndex;
}

type Rest = Pick<Manifest, 'known' | 'survey'> & Pick<Published, 'looseEdges'>;

/** The graph has it. */
function withoutPart([path, record]: Entries<FileRecord>[number]): [string, object] {
  return [path, { ...record, linked: record.linked && { ...record.linked, part: undefined } }];
}

function graphOfParts(parts: Map<string, GraphPart>): Graph {
  const graph = new Graph();
  graph.replace(parts);
  return graph;
}

export class IndexCache {
  private readonly cache: Cache<Omit<Manifest, 'known' | 'survey'>>;
  private readonly parts = new Shelf<GraphPart>({
    itemsPerShard: 64,
    encode: pieceOf,
    decode: (bytes) => unpackParts(gunzipSync(bytes, { chunkSize: 1 << 18 })),
    keepsBytes: true,
  });
  private readonly records = new Shelf<FileRecord>({
    itemsPerShard: 256,
    encode: (entries) => serialize(entries.map(withoutPart)),
    decode: deserialize,
  });
  /** Each field has a shard, since all at once would hold a live engine up. */
  private readonly rest = new Shelf<unknown>({
    itemsPerShard: 1,
    encode: serialize,
    decode: deserialize,
  });
  /** The shards of a graph, which are also the pieces of graph.html. */
  readonly piecesOf = perRevision((graph) => this.parts.shardsOf(graph.partsByKey()));

  constructor(root: string) {
    this.cache = new Cache(root, BUILD ?? 'unbundled');
  }

  async load(log: (line: string) => void): Promise<CachedIndex | undefined> {
    const cached = await this.cache.load(log);
    if (!cached) return undefined;
    const [parts, records, rest] = cached.shelves;
    const { looseEdges, ...files } = Object.fromEntries(this.rest.restore(rest!)) as Rest;
    let decoded: Graph | undefined;
    const graph = (): Graph => (decoded ??= graphOfParts(this.parts.restore(parts!)));
    const byPath = new Map<string, FileRecord>();
    const shelf = this.records;
    function* decodeRecords(): Generator<void> {
      while (records!.length > 0) {
        for (const [path, record] of shelf.restore(records!.splice(0, 1))) byPath.set(path, record);
        yield;
      }
    }
    const index = (): ProjectIndex => {
      Array.from(decodeRecords());
      for (const [path, { linked }] of byPath) if (linked) linked.part = graph().partsByKey().get(path)!;
      return new ProjectIndex(byPath.values(), { graph: graph(), looseEdges });
    };
    return { manifest: { ...cached.manifest, ...files }, graph, decodeRecords, index };
  }

  /** The names that the shards of a graph have in the cache, once it is saved. */
  async namesOf(graph: Graph): Promise<string[]> {
    const names: string[] = [];
    for (const piece of this.piecesOf(graph)) names.push(piece.name ?? this.cache.nameOf(await piece.bytes()));
    return names;
  }

  /** Undefined unless all those shards can be had. */
  async graphOf(names: string[]): Promise<Graph | undefined> {
    const parts = await this.parts.entriesOf(names, (name) => this.cache.readShard(name)).catch(() => undefined);
    return parts && graphOfParts(new Map(parts));
  }

  /** Saves the index as it is at the call. */
  async save({ known, survey, ...manifest }: Manifest, index: ProjectIndex): Promise<void> {
    const rest: Rest = { known, survey, looseEdges: index.looseEdges };
    const records = [...index.records()];
    const pieces = this.piecesOf(index.graph);
    await setImmediate();
    await this.cache.save(manifest, [
      pieces,
      this.records.shardsOf(new Map(records.map((record) => [record.extraction.path, record]))),
      this.rest.shardsOf(new Map(Object.entries(rest))),
    ]);
  }
}
