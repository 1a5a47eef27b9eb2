// Keeps a ProjectIndex equal to the files on disk, starting from the cache where there is one.
// Its state changes within one tick, so a reader between two awaits always sees a whole graph.
import { hash } from 'node:crypto';
import type { Graph } from '../graph/graph';
import { unique } from '../model/collections';
import { languageOfManifest } from '../model/languages';
import { compareProblems } from '../model/order';
import type { GraphState } from '../store/split';
import type { Survey } from '../workspace/discover';
import { parentOf } from '../workspace/paths';
import { BUILD } from './build';
import { type Changes, findChanges, type KnownFile } from './changes';
import { Crew } from './crew';
import { type CachedIndex, IndexCache } from './index-cache';
import { linkAll } from './link-all';
import { parseAll } from './parse-all';
import type { ParsedFile } from './parse-file';
import { type FileRecord, ProjectIndex } from './project-index';
import { timed } from './timing';
import type { IndexResult, IndexSummary, Progress } from './types';
import type { Update } from './update';

const EMPTY: IndexSummary = { files: 0, nodes: 0, edges: 0, problems: [] };
/** Hashing fewer files than this again is cheaper than a write. */
const RESTAMPS_WORTH_SAVING = 200;

export class Indexer {
  readonly cache: IndexCache;
  private known = new Map<string, KnownFile>();
  private survey?: Survey;
  private cached?: CachedIndex;
  private decoded?: ProjectIndex;
  private lastFingerprint?: { revision: number; text: string };
  private savedRevision = -1;
  private unsavedRestamps = 0;
  /** The source files that were parsed since their text was last kept, each with git's id for that text. */
  readonly unkeptTexts = new Map<string, string>();
  /** The graph as it was last read from the store or written to it. */
  lastStored?: GraphState;
  summary = EMPTY;
  /** Grows whenever the graph may have changed. */
  revision = 0;
  /** The whole folder has been looked at, and no run has failed since. */
  isBuilt = false;

  constructor(
    private readonly root: string,
    private readonly onProgress: (progress: Progress) => void,
    private readonly log: (line: string) => void,
    { usesCache = true } = {},
  ) {
    this.cache = new IndexCache(root);
    // The cache is loaded at revision 0.
    if (!usesCache) this.revision++;
  }

  get graph(): Graph {
    return this.cached?.graph() ?? this.index.graph;
  }

  /** Every file that the graph was made from, sorted. */
  inputs(): [path: string, file: KnownFile][] {
    return [...this.known.keys()].sort().map((path) => [path, this.known.get(path)!]);
  }

  digestOf(path: string): string | undefined {
    return this.known.get(path)?.digest;
  }

  /** Equal inputs give an equal graph, so this tells what is out of date without looking at the graph. */
  fingerprint(): string {
    if (this.lastFingerprint?.revision !== this.revision) {
      const lines = this.inputs().map(([path, file]) => `${path}\0${file.digest}`);
      const text = hash('sha1', [BUILD, this.root, lines.join('\0')].join('\0'));
      this.lastFingerprint = { revision: this.revision, text };
    }
    return this.lastFingerprint.text;
  }

  state(): GraphState {
    return { fingerprint: this.fingerprint(), parts: [...this.graph.allParts()] };
  }

  /** An earlier graph, from its shards in the cache. */
  earlierGraph(shards: string[]): Promise<Graph | undefined> {
    // Those of the present graph are decoded first, so that both can share them.
    this.cached?.graph();
    return this.cache.graphOf(shards);
  }

  /** Takes over what another indexer of the same folder has built. */
  adopt(other: Indexer): void {
    ({ known: this.known, survey: this.survey, summary: this.summary, index: this.decoded } = other);
    this.cached = this.lastStored = undefined;
    this.revision++;
  }

  /** Steps that spare the first edit the decoding of the cache. */
  *warmUp(): Generator<void> {
    yield* this.cached?.decodeRecords() ?? [];
    if (this.cached) void this.index;
  }

  packageFolders(): string[] {
    return unique([...this.known.keys()].flatMap((path) => (languageOfManifest(path) && parentOf(path)) || [])).sort();
  }

  records(): FileRecord[] {
    return [...this.index.records()];
  }

  async bringUpToDate(scopes: string[]): Promise<IndexResult> {
    const start = performance.now();
    const wasBuilt = this.isBuilt;
    if (this.revision === 0) await timed('load', () => this.loadCache());
    const crew = new Crew(this.log);
    try {
      this.onProgress({ phase: 'scan', done: 0, total: 0 });
      const { known, survey, revision } = this;
      const wasEmpty = known.size === 0;
      const changes = await timed('scan', () => findChanges(this.root, wasBuilt ? scopes : [''], known, survey));
      const parsed = await timed('parse', () => this.parse(crew, changes));
      const counts = await timed('link', () => this.apply(crew, changes, parsed));
      this.isBuilt = true;
      const found = this.revision === revision ? 'fresh' : wasEmpty ? 'empty' : 'stale';
      return {
        ...this.summary,
        ...counts,
        found,
        ...this.takeSurvey(changes),
        milliseconds: Math.round(performance.now() - start),
      };
    } catch (error) {
      this.isBuilt = false;
      throw error;
    } finally {
      crew.dismiss();
    }
  }

  async saveCache(): Promise<void> {
    const { revision, unsavedRestamps } = this;
    if (revision === this.savedRevision && unsavedRestamps < RESTAMPS_WORTH_SAVING) return;
    const { summary, survey } = this;
    await this.cache.save({ known: new Map(this.known), summary, survey, fingerprint: this.fingerprint() }, this.index);
    this.savedRevision = revision;
    this.unsavedRestamps -= unsavedRestamps;
  }

  private get index(): ProjectIndex {
    if (this.cached) {
      this.decoded = this.cached.index();
      this.lastStored = { fingerprint: this.cached.manifest.fingerprint, parts: [...this.decoded.graph.allParts()] };
      this.cached = undefined;
    }
    return (this.decoded ??= new ProjectIndex());
  }

  private async loadCache(): Promise<void> {
    const cached = await this.cache.load(this.log);
    this.revision++;
    if (!cached) return;
    ({ known: this.known, summary: this.summary, survey: this.survey } = cached.manifest);
    this.lastFingerprint = { revision: this.revision, text: cached.manifest.fingerprint };
    this.cached = cached;
    this.decoded = undefined;
    this.savedRevision = this.revision;
  }

  private takeSurvey({ survey = this.survey! }: Changes): Pick<IndexResult, 'scope' | 'earlierScope'> {
    const earlierScope = this.survey?.scope === survey.scope ? undefined : this.survey?.scope;
    if (earlierScope) this.savedRevision = -1;
    this.survey = survey;
    return { scope: survey.scope, earlierScope };
  }

  private parse(crew: Crew, { changed }: Changes): Promise<(ParsedFile | undefined)[]> {
    const onProgress = (done: number): void => this.onProgress({ phase: 'parse', done, total: changed.length });
    return parseAll(crew, this.root, changed, onProgress);
  }

  private async apply(
    crew: Crew,
    changes: Changes,
    parsed: (ParsedFile | undefined)[],
  ): Promise<Pick<IndexResult, 'parsed' | 'linked' | 'removed'>> {
    const extractions = parsed.flatMap((file) => file?.extraction ?? []);
    const vanished = changes.changed.filter(({ path }, i) => !parsed[i] && this.known.has(path));
    const removed = [...changes.removed, ...vanished.map(({ path }) => path)];
    const removedSources = removed.filter((path) => this.known.get(path)!.isSource).length;
    let linked = 0;
    try {
      const update = extractions.length + removed.length > 0 ? this.index.begin(extractions, removed) : undefined;
      if (update) await linkAll(crew, update, (done, total) => this.onProgress({ phase: 'link', done, total }));
      crew.dismiss();
      this.note(changes, parsed, removed);
      if (update) linked = this.commit(update);
    } catch (error) {
      // A half-applied change cannot be trusted: the next run starts from nothing.
      this.revision++;
      this.known = new Map();
      this.summary = EMPTY;
      this.decoded = this.cached = this.lastFingerprint = undefined;
      throw error;
    }
    return { parsed: extractions.filter((file) => file.isSource).length, linked, removed: removedSources };
  }

  private note({ restamped, changed }: Changes, parsed: (ParsedFile | undefined)[], removed: string[]): void {
    for (const { path, stamp } of restamped) this.known.set(path, { ...this.known.get(path)!, stamp });
    this.unsavedRestamps += restamped.length;
    changed.forEach(({ path, stamp }, i) => {
      if (!parsed[i]) return;
      const { digest, blob, isReadable, extraction } = parsed[i];
      const isSource = isReadable && extraction.isSource;
      // A read may fail for a passing reason, so it is tried again at each look.
      this.known.set(path, { digest, isSource, stamp: isReadable ? stamp : undefined });
      if (isSource) this.unkeptTexts.set(path, blob!);
    });
    for (const path of removed) this.known.delete(path);
  }

  private commit(update: Update): number {
    this.revision++;
    const { linked } = this.index.commit(update);
    const { graph } = this;
    let files = 0;
    for (const file of this.known.values()) if (file.isSource) files++;
    const problems = graph.problems().sort(compareProblems);
    this.summary = { files, nodes: graph.nodeCount, edges: graph.edgeCount, problems };
    return linked.length;
  }
}
