// A project's live index: the one object that the editor, the CLI and the MCP server hold.
// Operations run one at a time, answers come from memory, and files are written apart from both.
import pLimit from 'p-limit';
import type { Graph } from '../graph/graph';
import { isInputPath } from '../languages';
import { UserError } from '../model/errors';
import { warmUp } from '../queries/warm-up';
import { messageOf } from '../store/failures';
import { STORE_NAME } from '../store/folder';
import { History, type SnapshotInfo } from '../store/history';
import { projectPathsOf, resolveRoot } from '../workspace/paths';
import { ProjectWatcher } from '../workspace/watcher';
import { Baselines } from './baselines';
import { Indexer } from './indexer';
import { warmUpParser } from './parse-file';
import { Persister, type WriteMode, type WriteOptions } from './persister';
import type { FileRecord } from './project-index';
import { Blocked, EMPTY, FRESH, type Readiness, WOULD_BE_EMPTIED } from './readiness';
import { SpareTime } from './spare-time';
import { Status } from './status';
import type { EngineOptions, IndexResult, Progress } from './types';
import { type Audit, type Trust, Verifier } from './verifier';
import { WriteBehind } from './write-behind';

export type { SnapshotInfo } from '../store/history';
export type { EngineOptions, EngineState, IndexResult, Progress } from './types';

export class Engine {
  readonly baselines: Baselines;
  private readonly operations = pLimit(1);
  private readonly writes = pLimit(1);
  private readonly status: Status;
  private readonly indexer: Indexer;
  private readonly history: History;
  private readonly persister: Persister;
  private readonly verifier: Verifier;
  private live?: { watcher: ProjectWatcher; writeBehind: WriteBehind; spareTime: SpareTime; started: Promise<void> };

  /** Does not index yet. Throws a UserError unless `dir` is a folder. */
  static async open(dir: string, options: EngineOptions = {}): Promise<Engine> {
    return new Engine(await resolveRoot(dir), options);
  }

  private constructor(
    /** The folder's real path, with links resolved. */
    readonly root: string,
    private readonly options: EngineOptions,
  ) {
    const log = (line: string): void => options.log?.(line);
    this.status = new Status((state) => options.onState?.(state), log);
    const onProgress = (progress: Progress): void => options.onProgress?.(progress);
    this.indexer = new Indexer(root, onProgress, log);
    this.history = new History(root, (shards) => this.indexer.earlierGraph(shards));
    this.persister = new Persister(root, this.indexer, this.history, log);
    this.verifier = new Verifier(root, this.indexer, this.persister, onProgress, log);
    const records = async (): Promise<FileRecord[]> => {
      if (!(await this.operations(() => this.indexer.isBuilt))) await this.refresh();
      return this.operations(() => this.indexer.records());
    };
    this.baselines = new Baselines(root, this.history, records, log);
  }

  /** Read it anew after each operation. Cached records are decoded on first use. */
  get graph(): Graph {
    return this.indexer.graph;
  }

  /** Why the last write failed, if it did. Answers are right all the same. */
  get writeError(): string | undefined {
    return this.status.fault('write');
  }

  /** Changes with the content of any file that the graph is made from. */
  get fingerprint(): string {
    return this.indexer.fingerprint();
  }

  /** Of the bytes from which the graph has a file. */
  digestOf(path: string): string | undefined {
    return this.indexer.digestOf(path);
  }

  /** On a watching engine, does the steps between other work. Never rejects. */
  async inSpareTime(steps: (graph: Graph) => Iterable<void>): Promise<void> {
    await this.live?.spareTime.run(() => steps(this.graph));
  }

  /** As of the last refresh, which must have succeeded. */
  async readiness(): Promise<Readiness> {
    if (this.indexer.summary.files > 0) return FRESH;
    return (await this.persister.holdsFiles()) ? WOULD_BE_EMPTIED : EMPTY;
  }

  /** Compares the index with a clean build, which with `repair` takes its place. */
  async audit(options: { repair: boolean }): Promise<Audit> {
    if (await this.persister.isBehind()) await this.flush();
    return this.change(() => this.verifier.audit(options));
  }

  /** A failure sets `writeError` and does not throw. */
  recordVerdict(failures: number, fingerprint: string): Promise<void> {
    return this.verifier.record(failures, fingerprint).catch((error) => this.noteWriteFailure(error));
  }

  trust(): Promise<Trust> {
    return this.verifier.trust();
  }

  /** The path by which the graph knows a file, however it is spelled. Undefined outside the project. */
  projectPath(absolutePath: string): string | undefined {
    return projectPathsOf(this.root, absolutePath).at(-1);
  }

  /** Looks at the whole folder; afterwards the graph is fresh. */
  refresh(): Promise<IndexResult> {
    return this.index(['']);
  }

  /** Looks only at these files or folders, which may be new or gone. */
  update(absolutePaths: string[]): Promise<IndexResult> {
    return this.index(absolutePaths.flatMap((path) => projectPathsOf(this.root, path)));
  }

  /** Follows changes on disk from now on, and writes the files behind them. Resolves with a fresh graph. */
  watch(): Promise<void> {
    if (!this.live) {
      const writeBehind = new WriteBehind(() => this.write('live', { ifIdle: true }));
      const watcher = new ProjectWatcher(this.root, isInputPath, {
        // `index` has already reported a failure, and the next batch tries again.
        onPaths: (paths) => this.index(paths).catch(() => undefined),
        onCommit: () => writeBehind.schedule(),
        onFault: (message) => this.status.setFault('watch', message),
      });
      const spareTime = new SpareTime((line) => this.options.log?.(line));
      const started = watcher.start().then(async () => {
        await this.refresh();
        writeBehind.schedule();
        warmUpParser();
        void this.inSpareTime(() => this.indexer.warmUp());
        void this.inSpareTime(warmUp);
      });
      this.live = { watcher, writeBehind, spareTime, started };
    }
    return this.live.started;
  }

  /** Writes the cache, graph.json, history and graph.html, if out of date. A failure sets `writeError` and does not throw. */
  async persist(options?: WriteOptions): Promise<void> {
    if (!(await this.operations(() => this.indexer.isBuilt))) await this.refresh();
    await this.write('explicit', options);
  }

  /** As `persist`, except that a live engine archives only when that is due. */
  flush(): Promise<void> {
    return this.live ? this.write('live') : this.persist();
  }

  /** The path of graph.json, if it holds an earlier graph that could not be archived and replaced. */
  async unreplacedGraph(): Promise<string | undefined> {
    const isStuck = this.writeError && (await this.persister.holdsFiles()) && (await this.persister.isBehind());
    return isStuck ? `${STORE_NAME}/graph.json` : undefined;
  }

  /** Newest first. */
  snapshots(): Promise<SnapshotInfo[]> {
    return this.history.list();
  }

  /** Takes a snapshot's name, or the path of any snapshot or graph.json. */
  loadSnapshot(nameOrPath: string): Promise<Graph> {
    return this.history.load(nameOrPath);
  }

  /** Keeps the graph as it is now, or an earlier snapshot, under a name. It is never evicted. */
  async nameSnapshot(name: string, earlier?: string): Promise<void> {
    if (/^HEAD$/i.test(name) || (await this.baselines.findCommit(name))) {
      throw new UserError(`${JSON.stringify(name)} is a git ref, which a snapshot would hide. Choose another name.`);
    }
    await this.history.withNewName(name, async () => {
      if (earlier !== undefined) return this.writes(() => this.history.copy(earlier, name));
      await this.persist();
      const isKept = !this.writeError && (await this.writes(() => this.persister.keepAs(name)));
      if (!isKept) throw new UserError(this.writeError ?? 'The graph could not be saved.');
    });
  }

  /** The graph that a checkout of a git ref would have. The checkout is not touched. */
  async graphAt(ref: string): Promise<Graph> {
    const commit = await this.baselines.findCommit(ref);
    if (!commit) throw new UserError(`There is no branch, tag or commit ${JSON.stringify(ref)}.`);
    return this.baselines.graphOf(commit);
  }

  /** The folders below the root that have a package.json. */
  packageFolders(): string[] {
    return this.indexer.packageFolders();
  }

  /** Stops watching, and finishes what is under way or still to be written behind. */
  async close(): Promise<void> {
    this.live?.spareTime.stop();
    await this.live?.started.catch(() => undefined);
    await this.live?.watcher.close();
    await this.operations(() => undefined);
    await this.live?.writeBehind.stop();
    if (this.live) await this.write('last');
    await this.writes(() => undefined);
    this.live = undefined;
  }

  private index(scopes: string[]): Promise<IndexResult> {
    return this.change(() => this.indexer.bringUpToDate(scopes));
  }

  private change<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.operations(async () => {
      const revision = this.indexer.revision;
      this.status.setBusy(true);
      try {
        const result = await work();
        this.status.setFault('index', undefined);
        if (this.indexer.revision !== revision) {
          this.live?.writeBehind.schedule();
          this.options.onChange?.();
        }
        return result;
      } catch (error) {
        this.status.setFault('index', messageOf(error));
        throw error;
      } finally {
        this.status.setBusy(false);
      }
    });
  }

  private write(mode: WriteMode, options: WriteOptions = {}): Promise<void> {
    return this.writes(async () => {
      try {
        while (!(await this.persister.write(mode, options))) {
          if (options.ifIdle) return this.live?.writeBehind.schedule();
          await this.persister.lock.whenFree();
          // What the other has written may be newer than what we hold.
          await this.refresh();
        }
        this.status.setFault('write', undefined);
      } catch (error) {
        this.noteWriteFailure(error);
      }
    });
  }

  private noteWriteFailure(error: unknown): void {
    const message = `The graph could not be saved (${messageOf(error)}). Answers come from memory.`;
    this.status.setFault('write', error instanceof Blocked ? error.message : message);
  }
}
