// Keeps the graph of a set of files up to date in memory. An edit relinks its file and the readers of what it changed.
import { FRAMEWORKS } from '../frameworks';
import type { Claim } from '../frameworks/claims';
import { join } from '../frameworks/join/join';
import { Graph } from '../graph/graph';
import type { LinkedFile } from '../link/file-output';
import { FileSet } from '../link/file-set';
import { linkFailedFile, linkFile, SETTINGS_FILE, type TrackedFile } from '../link/link-file';
import { Linker } from '../link/linker';
import { groupBy } from '../model/collections';
import type { Extraction } from '../model/extraction';
import { emptyPart, type GraphEdge, type GraphPart } from '../model/graph';
import { changedKeys, type Key } from '../model/offers';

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

function hasKey(sorted: Uint32Array, key: Key): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < key) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === key;
}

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
  private readonly files = new FileSet();
  /** Lives no longer than one `apply`. */
  private linker: Linker | undefined;
  private readonly byPath = new Map<string, FileRecord>();

  constructor(records: Iterable<FileRecord> = [], published?: Published) {
    this.graph = published?.graph ?? new Graph();
    this.looseEdges = published?.looseEdges ?? new Map();
    for (const record of records) {
      this.byPath.set(record.extraction.path, record);
      this.files.restore(record.extraction);
    }
    if (!published && this.byPath.size > 0) this.publish(this.byPath.keys(), true);
  }

  record(path: string): FileRecord | undefined {
    return this.byPath.get(path);
  }

  records(): Iterable<FileRecord> {
    return this.byPath.values();
  }

  apply(changed: readonly Extraction[], removed: readonly string[]): { linked: string[] } {
    const before = new Map<string, LinkedFile<Claim> | undefined>();
    let keys: Key[][] = [];
    for (const [path, extraction] of [
      ...removed.map((gone) => [gone, undefined] as const),
      ...changed.map((one) => [one.path, one] as const),
    ]) {
      const old = this.byPath.get(path)?.linked;
      if (!before.has(path)) before.set(path, old);
      keys.push(this.files.set(path, extraction));
      if (extraction) this.byPath.set(path, { extraction });
      else this.byPath.delete(path);
      if (!extraction?.isSource) keys.push(changedKeys(old?.offers, undefined));
    }

    const linked = new Set<string>();
    const isLinkable = ({ path, isSource }: Extraction): boolean => isSource || path.toLowerCase() === SETTINGS_FILE;
    let pending = [...changed.filter(isLinkable).map(({ path }) => path), ...this.readersOf(keys.flat())];
    while (pending.length > 0) {
      keys = [];
      for (const path of pending.sort()) {
        const { extraction, linked: old } = this.byPath.get(path)!;
        if (!before.has(path)) before.set(path, old);
        const { linked: result, reads } = this.link(path);
        this.byPath.set(path, { extraction, linked: result, reads });
        keys.push(changedKeys(before.get(path)?.offers, result.offers));
        linked.add(path);
      }
      pending = linked.size === this.byPath.size ? [] : this.readersOf(keys.flat(), linked);
    }

    this.dropLinker();
    this.publish(
      before.keys(),
      [...before].some(([path, old]) => joinInput(old) !== joinInput(this.byPath.get(path)?.linked)),
    );
    return { linked: [...linked].sort() };
  }

  private link(path: string): TrackedFile<Claim> {
    try {
      return linkFile((this.linker ??= new Linker(this.files, FRAMEWORKS)), path, FRAMEWORKS);
    } catch (failure) {
      // One file that defeats the linker must not cost the graph. It is reported, and the half-filled memory dropped.
      this.dropLinker();
      const linked = linkFailedFile((this.linker = new Linker(this.files, [])), path, failure);
      this.dropLinker();
      return linked;
    }
  }

  private dropLinker(): void {
    this.linker?.close();
    this.linker = undefined;
  }

  private readersOf(changed: readonly Key[], except?: ReadonlySet<string>): string[] {
    const keys = new Set(changed);
    const readers: string[] = [];
    for (const [path, { reads }] of keys.size > 0 ? this.byPath : []) {
      if (!reads || except?.has(path)) continue;
      if (changed.length < 16 ? changed.some((key) => hasKey(reads, key)) : reads.some((key) => keys.has(key)))
        readers.push(path);
    }
    return readers;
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
