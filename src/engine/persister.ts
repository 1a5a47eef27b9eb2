// Brings the files in the project's store up to the graph in memory, and leaves alone those that already are.
import { existsSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { renderGraphHtml } from '../export/html';
import type { Graph } from '../graph/graph';
import { ArchivePolicy } from '../store/archive-policy';
import { allDone } from '../store/failures';
import { StoreFolder } from '../store/folder';
import { GraphFile, type Origin } from '../store/graph-file';
import type { History } from '../store/history';
import { readReceipt, voidReceipt, writeWithReceipt } from '../store/receipt';
import { Texts } from '../store/texts';
import { WriterLock } from '../store/writer-lock';
import { headCommit } from '../workspace/git';
import { projectName } from '../workspace/paths';
import type { Indexer } from './indexer';
import { Blocked, WOULD_BE_EMPTIED } from './readiness';
import { keepTexts } from './text-keeper';
import { timed } from './timing';

const PAGE = 'graph.html';

/** `live` is behind a live engine's answers, and `last` is when that engine closes. */
export type WriteMode = 'explicit' | 'live' | 'last';

export interface WriteOptions {
  /** Leave it undone if another process is writing, rather than wait. */
  ifIdle?: boolean;
  /** Replace a populated graph even with an empty one. */
  force?: boolean;
  /** Take no receipt's word that a file is up to date. */
  rewrite?: boolean;
}

export class Persister {
  readonly lock: WriterLock;
  private readonly folder: StoreFolder;
  private readonly graphFile: GraphFile;
  private readonly texts: Texts;
  private readonly livePolicy = new ArchivePolicy();
  /** During a write: the stored graph must not be replaced with an empty one. */
  private isGuarded = false;

  constructor(
    private readonly root: string,
    private readonly indexer: Indexer,
    history: History,
    log: (line: string) => void,
  ) {
    this.folder = new StoreFolder(root);
    this.lock = new WriterLock(this.folder);
    this.graphFile = new GraphFile(this.folder, history, log);
    this.texts = new Texts(root, history);
  }

  /** False if another process is writing. */
  async write(mode: WriteMode, options: WriteOptions): Promise<boolean> {
    await this.folder.prepare();
    return this.lock.tryWith(() => timed('write', () => this.writeAll(mode, options)));
  }

  holdsFiles(): Promise<boolean> {
    return this.graphFile.holdsFiles();
  }

  /** Whether graph.json is missing, or known to be of other files. One that was tampered with is neither. */
  async isBehind(): Promise<boolean> {
    const commit = await headCommit(this.root);
    const written = await this.graphFile.writtenFrom();
    return written ? !this.isCurrent(written, commit) : !existsSync(this.folder.path('graph.json'));
  }

  /** What graph.json holds, unless it is behind. */
  async storedGraph(): Promise<Graph | undefined> {
    const graph = await this.graphFile.read();
    return (await this.isBehind()) ? undefined : graph;
  }

  keepAs(name: string): Promise<boolean> {
    return this.graphFile.keepAs(name);
  }

  private async writeAll(mode: WriteMode, { force, rewrite }: WriteOptions): Promise<void> {
    this.isGuarded = !force && (await this.holdsFiles());
    for (const name of rewrite ? ['graph.json', PAGE] : []) await voidReceipt(this.folder, name);
    // A long step on a large project, so it does not share a tick with the first steps of the writers.
    this.indexer.fingerprint();
    await setImmediate();
    const commit = headCommit(this.root);
    // Side by side, so that one works while another waits for git, zlib or the disk, and none fails for another.
    await allDone([this.writeCache(commit), this.writeGraph(commit, mode), this.writePage()]);
    if (this.indexer.isBuilt && !this.mayWrite) throw new Blocked(WOULD_BE_EMPTIED);
  }

  /** Ask anew after every pause: a live index moves on meanwhile. */
  private get mayWrite(): boolean {
    return this.indexer.isBuilt && !(this.isGuarded && this.indexer.summary.files === 0);
  }

  private isCurrent(written: Origin | undefined, commit: string | undefined): boolean {
    return written?.fingerprint === this.indexer.fingerprint() && written.commit === commit;
  }

  /** The texts go first: a file that is in the cache is not read again. */
  private async writeCache(head: Promise<string | undefined>): Promise<void> {
    const commit = await head;
    try {
      if (this.mayWrite) await keepTexts(this.root, commit, this.indexer, this.texts);
    } finally {
      if (this.mayWrite) await this.indexer.saveCache();
    }
  }

  private async writeGraph(head: Promise<string | undefined>, mode: WriteMode): Promise<void> {
    const [commit, written] = await Promise.all([head, this.graphFile.writtenFrom()]);
    if (this.isCurrent(written, commit) || !this.mayWrite) return;
    const hashes = this.indexer
      .inputs()
      .filter(([, file]) => file.isSource)
      .map(([path, file]) => [path, file.digest] as const);
    const state = this.indexer.state();
    const policy = mode === 'explicit' ? undefined : this.livePolicy;
    // Where only the commit has moved, the file holds this very graph.
    const earlier = written?.fingerprint === state.fingerprint ? state : this.indexer.lastStored;
    const shards = this.indexer.cache.namesOf(this.indexer.graph);
    await allDone([
      shards,
      this.graphFile.write({ root: this.root, commit, hashes, ...state }, { policy, earlier, shards }),
    ]);
    this.indexer.lastStored = state;
  }

  private async writePage(): Promise<void> {
    const written = await readReceipt(this.folder, PAGE);
    const fingerprint = this.indexer.fingerprint();
    if (written?.fingerprint === fingerprint || !this.mayWrite) return;
    const html = renderGraphHtml(
      this.indexer.cache.piecesOf(this.indexer.graph),
      projectName(this.root),
      this.indexer.packageFolders(),
    );
    await this.folder.withDraft(html, (draft) => writeWithReceipt(this.folder, PAGE, draft, { fingerprint }));
  }
}
