// How an index lies in the cache. The graph is apart from the records, so that a question decodes only the graph.
import { deserialize, serialize } from 'node:v8';
import { gunzipSync } from 'node:zlib';
import { pieceOf } from '../export/html';
import { unpackParts } from '../export/packed-parts';
import { Graph } from '../graph/graph';
import type { GraphPart } from '../model/graph';
import { Cache } from '../store/cache';
import { type Entries, type Shard, Shelf } from '../store/shelf';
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
  /** Of that same graph. Call it at most once. */
  index(): ProjectIndex;
}

const FILES_PER_SHARD = 64;

/** The graph has it. */
function withoutPart([path, record]: Entries<FileRecord>[number]): [string, object] {
  return [path, { ...record, linked: record.linked && { ...record.linked, part: undefined } }];
}

export class IndexCache {
  private readonly cache: Cache<Manifest>;
  private readonly parts = new Shelf<GraphPart>({
    itemsPerShard: FILES_PER_SHARD,
    encode: pieceOf,
    decode: (bytes) => unpackParts(gunzipSync(bytes, { chunkSize: 1 << 18 }).toString()),
    keepsBytes: true,
  });
  private readonly records = new Shelf<FileRecord>({
    itemsPerShard: FILES_PER_SHARD,
    encode: (entries) => serialize(entries.map(withoutPart)),
    decode: deserialize,
  });
  private readonly looseEdges = new Shelf<Published['looseEdges']>({
    itemsPerShard: 1,
    encode: serialize,
    decode: deserialize,
  });

  constructor(root: string) {
    this.cache = new Cache(root, BUILD ?? 'unbundled');
  }

  async load(log: (line: string) => void): Promise<CachedIndex | undefined> {
    const cached = await this.cache.load(log);
    if (!cached) return undefined;
    const [parts, records, looseEdges] = cached.shelves;
    let decoded: Graph | undefined;
    const graph = (): Graph => {
      if (!decoded) (decoded = new Graph()).replace(this.parts.restore(parts!));
      return decoded;
    };
    const index = (): ProjectIndex => {
      const byPath = this.records.restore(records!);
      for (const [path, { linked }] of byPath) if (linked) linked.part = graph().partsByKey().get(path)!;
      const published = { graph: graph(), looseEdges: this.looseEdges.restore(looseEdges!).get('')! };
      return new ProjectIndex(byPath.values(), published);
    };
    return { manifest: cached.manifest, graph, index };
  }

  /** The shards of a graph, which are also the pieces of graph.html. */
  piecesOf(graph: Graph): Shard[] {
    return this.parts.shardsOf(graph.partsByKey());
  }

  /** Saves the index as it is at the call. */
  save(manifest: Manifest, index: ProjectIndex): Promise<void> {
    const records = new Map(Array.from(index.records(), (record) => [record.extraction.path, record]));
    return this.cache.save(manifest, [
      this.piecesOf(index.graph),
      this.records.shardsOf(records),
      this.looseEdges.shardsOf(new Map([['', index.looseEdges]])),
    ]);
  }
}
