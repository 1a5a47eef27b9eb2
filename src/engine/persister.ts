// Brings the files in the project's store up to the graph in memory, and leaves alone those that already are.
import { existsSync } from 'node:fs';
import { renderGraphHtml } from '../export/html';
import type { Graph } from '../graph/graph';
import { ArchivePolicy } from '../store/archive-policy';
import { StoreFolder } from '../store/folder';
import { GraphFile } from '../store/graph-file';
import type { History } from '../store/history';
import { readReceipt, voidReceipt, writeWithReceipt } from '../store/receipt';
import { captureGraph } from '../store/split';
import { Texts } from '../store/texts';
import { WriterLock } from '../store/writer-lock';
import { headCommit } from '../workspace/git';
import { projectName } from '../workspace/paths';
import type { Indexer } from './indexer';
import { Blocked, WOULD_BE_EMPTIED } from './readiness';
import { keepTexts } from './text-keeper';
import { timed } from './timing';

const PAGE = 'graph.html';
/** The page is rendered without a pause. Up to this size that takes less time than a save may. */
const MAX_EDGES_OF_LIVE_PAGE = 20_000;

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
    const fingerprint = this.indexer.fingerprint(await headCommit(this.root));
    const written = await this.graphFile.writtenFrom();
    return written === undefined ? !existsSync(this.folder.path('graph.json')) : written !== fingerprint;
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
    const commit = await headCommit(this.root);
    this.isGuarded = !force && (await this.holdsFiles());
    for (const name of rewrite ? ['graph.json', PAGE] : []) await voidReceipt(this.folder, name);
    // One that fails must not keep the others from being tried.
    const failures: unknown[] = [];
    for (const step of [
      () => keepTexts(this.root, commit, this.indexer, this.texts),
      () => this.indexer.saveCache(),
      () => this.writeGraph(commit, mode),
      () => this.writePage(mode),
    ]) {
      if (this.mayWrite) await step().catch((error: unknown) => failures.push(error));
    }
    if (this.indexer.isBuilt && !this.mayWrite) throw new Blocked(WOULD_BE_EMPTIED);
    if (failures.length > 0) throw failures[0];
  }

  /** Ask anew after every pause: a live index moves on meanwhile. */
  private get mayWrite(): boolean {
    return this.indexer.isBuilt && !(this.isGuarded && this.indexer.summary.files === 0);
  }

  private async writeGraph(commit: string | undefined, mode: WriteMode): Promise<void> {
    const written = await this.graphFile.writtenFrom();
    const fingerprint = this.indexer.fingerprint(commit);
    if (written === fingerprint || !this.mayWrite) return;
    const hashes = this.indexer
      .inputs()
      .filter(([, file]) => file.isSource)
      .map(([path, file]) => [path, file.digest] as const);
    const content = { root: this.root, commit, hashes, graph: captureGraph(this.indexer.graph) };
    await this.graphFile.write(content, fingerprint, mode === 'explicit' ? undefined : this.livePolicy);
  }

  private async writePage(mode: WriteMode): Promise<void> {
    if (mode === 'live' && this.indexer.summary.edges > MAX_EDGES_OF_LIVE_PAGE) return;
    const written = await readReceipt(this.folder, PAGE);
    const fingerprint = this.indexer.fingerprint();
    if (written?.fingerprint === fingerprint || !this.mayWrite) return;
    const html = await renderGraphHtml(this.indexer.graph, projectName(this.root), this.indexer.packageFolders());
    await this.folder.withDraft([html], (draft) => writeWithReceipt(this.folder, PAGE, draft, { fingerprint }));
  }
}
