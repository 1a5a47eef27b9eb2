// Keeps the graph of a set of files up to date in memory. An edit relinks its file and the readers of what it changed.
import { FRAMEWORKS } from '../frameworks';
import type { Claim } from '../frameworks/claims';
import { join } from '../frameworks/join/join';
import { Graph } from '../graph/graph';
import type { LinkedFile } from '../link/file-output';
import { FileSet } from '../link/file-set';
import { groupBy } from '../model/collections';
import type { Extraction } from '../model/extraction';
import { emptyPart, type GraphEdge, type GraphPart } from '../model/graph';
import { Update } from './update';

export interface FileRecord {
  extraction: Extraction;
  /** Absent for a file that only configures others. */
  linked?: LinkedFile<Claim>;
  /** The sorted keys of all that linking it consulted. */
  reads?: Uint32Array;
}

/** What an index has made of its records. With it, they need not be joined again. */
export interface Published {
  /** A file's `linked.part` is the part under its path. */
  graph: Graph;
  /** By the node that they start at. A join replaces the map whole. */
  looseEdges: ReadonlyMap<string, GraphEdge[]>;
}

/** No file's path begins so. */
const JOIN = '\0join';
const LOOSE = '\0loose ';
const UNREAD = '\0unread ';

function feedsJoin(linked: LinkedFile<Claim> | undefined): linked is LinkedFile<Claim> {
  return linked !== undefined && linked.claims.length + linked.foreignEdges.length > 0;
}

function joinInput(linked: LinkedFile<Claim> | undefined): string {
  return feedsJoin(linked)
    ? JSON.stringify([linked.claims, linked.handlerEdges, linked.handlerOwners, linked.foreignEdges])
    : '';
}

export class ProjectIndex implements Published {
  readonly graph: Graph;
  looseEdges: Published['looseEdges'];
  private readonly files: FileSet;
  private readonly byPath = new Map<string, FileRecord>();

  constructor(records: Iterable<FileRecord> = [], published?: Published) {
    this.graph = published?.graph ?? new Graph();
    this.looseEdges = published?.looseEdges ?? new Map();
    for (const record of records) this.byPath.set(record.extraction.path, record);
    this.files = new FileSet(Array.from(this.byPath.values(), ({ extraction }) => extraction));
    if (!published && this.byPath.size > 0) this.publish(this.byPath.keys(), true);
  }

  record(path: string): FileRecord | undefined {
    return this.byPath.get(path);
  }

  records(): Iterable<FileRecord> {
    return this.byPath.values();
  }

  /** On this thread, and without a pause. */
  apply(changed: readonly Extraction[], removed: readonly string[]): { linked: string[] } {
    const update = this.begin(changed, removed);
    while (update.pending.length > 0) update.accept(update.pending.map((path) => update.linker.link(path)));
    return this.commit(update);
  }

  /** The records and the graph stay as they are until `commit`. No other update may begin before that. */
  begin(changed: readonly Extraction[], removed: readonly string[]): Update {
    return new Update(this.files, this.byPath, changed, removed);
  }

  commit({ records }: Update): { linked: string[] } {
    let mustJoin = false;
    const linked: string[] = [];
    for (const [path, record] of records) {
      mustJoin ||= joinInput(this.byPath.get(path)?.linked) !== joinInput(record?.linked);
      if (record) this.byPath.set(path, record);
      else this.byPath.delete(path);
      if (record?.linked) linked.push(path);
    }
    this.publish(records.keys(), mustJoin);
    return { linked: linked.sort() };
  }

  private publish(paths: Iterable<string>, mustJoin: boolean): void {
    const parts = new Map<string, GraphPart | undefined>();
    for (const path of paths) {
      const record = this.byPath.get(path);
      const problems = record?.extraction.problems;
      parts.set(path, record?.linked?.part);
      parts.set(UNREAD + path, problems?.length ? { ...emptyPart(), problems } : undefined);
    }
    if (mustJoin) {
      const feeding = [...this.byPath].filter(([, { linked }]) => feedsJoin(linked)).map(([path]) => path);
      const { part, looseEdges } = join(
        feeding.sort().map((path) => this.byPath.get(path)!.linked!),
        FRAMEWORKS,
      );
      parts.set(JOIN, part);
      this.looseEdges = groupBy(looseEdges, ({ from }) => from);
    }
    this.graph.replace(parts);
    this.publishLooseEdges(mustJoin ? undefined : parts);
  }

  /** A file's own edge wins over the same one from the join. */
  private publishLooseEdges(changed: ReadonlyMap<string, unknown> | undefined): void {
    const byFile = groupBy(this.looseEdges, ([from]) => this.graph.node(from)?.file ?? '');
    const parts = new Map<string, GraphPart | undefined>();
    for (const key of changed ? [] : this.graph.partsByKey().keys())
      if (key.startsWith(LOOSE)) parts.set(key, undefined);
    for (const [path, groups] of byFile) {
      if (changed && !changed.has(path)) continue;
      const drawn = groupBy(this.byPath.get(path)?.linked?.part.edges ?? [], ({ from }) => from);
      const edges = groups.flatMap(([from, loose]) =>
        loose.filter((edge) => !drawn.get(from)?.some(({ kind, to }) => kind === edge.kind && to === edge.to)),
      );
      parts.set(LOOSE + path, { ...emptyPart(), edges });
    }
    this.graph.replace(parts);
  }
}
