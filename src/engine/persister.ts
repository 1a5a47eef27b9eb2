// Brings the files in the project's store up to the graph in memory, and leaves alone those that already are.
import { createHash } from 'node:crypto';
import { renderGraphHtml } from '../export/html';
import { ArchivePolicy } from '../store/archive-policy';
import { StoreFolder } from '../store/folder';
import { GraphFile } from '../store/graph-file';
import type { History } from '../store/history';
import { readReceipt, writeWithReceipt } from '../store/receipt';
import { captureGraph } from '../store/split';
import { Texts } from '../store/texts';
import { headCommit } from '../workspace/git';
import { projectName } from '../workspace/paths';
import { BUILD } from './build';
import type { Indexer } from './indexer';
import { keepTexts } from './text-keeper';
import { timed } from './timing';

const PAGE = 'graph.html';
/** The page is rendered without a pause. Up to this size that takes less time than a save may. */
const MAX_EDGES_OF_LIVE_PAGE = 20_000;

/** `live` is behind a live engine's answers, and `last` is when that engine closes. */
export type WriteMode = 'explicit' | 'live' | 'last';

export class Persister {
  private readonly folder: StoreFolder;
  private readonly graphFile: GraphFile;
  private readonly texts: Texts;
  private readonly livePolicy = new ArchivePolicy();

  constructor(
    private readonly root: string,
    private readonly indexer: Indexer,
    history: History,
    log: (line: string) => void,
  ) {
    this.folder = new StoreFolder(root);
    this.graphFile = new GraphFile(this.folder, history, log);
    this.texts = new Texts(root, history);
  }

  write(mode: WriteMode): Promise<void> {
    return timed('write', async () => {
      const commit = await headCommit(this.root);
      await this.folder.prepare();
      // One that fails must not keep the others from being tried.
      const failures: unknown[] = [];
      for (const step of [
        () => keepTexts(this.root, commit, this.indexer, this.texts),
        () => this.indexer.saveCache(),
        () => this.writeGraph(commit, mode),
        () => this.writePage(mode),
      ]) {
        if (this.indexer.isBuilt) await step().catch((error: unknown) => failures.push(error));
      }
      if (failures.length > 0) throw failures[0];
    });
  }

  keepAs(name: string): Promise<boolean> {
    return this.graphFile.keepAs(name);
  }

  private async writeGraph(commit: string | undefined, mode: WriteMode): Promise<void> {
    const written = await this.graphFile.writtenFrom();
    const inputs = this.indexer.inputs();
    const fingerprint = this.fingerprint(inputs, commit);
    if (written === fingerprint || !this.indexer.isBuilt) return;
    const hashes = inputs.filter(([, file]) => file.isSource).map(([path, file]) => [path, file.digest] as const);
    const content = { root: this.root, commit, hashes, graph: captureGraph(this.indexer.graph) };
    await this.graphFile.write(content, fingerprint, mode === 'explicit' ? undefined : this.livePolicy);
  }

  private async writePage(mode: WriteMode): Promise<void> {
    if (mode === 'live' && this.indexer.summary.edges > MAX_EDGES_OF_LIVE_PAGE) return;
    const written = await readReceipt(this.folder, PAGE);
    const fingerprint = this.fingerprint(this.indexer.inputs());
    if (written?.fingerprint === fingerprint || !this.indexer.isBuilt) return;
    const html = await renderGraphHtml(this.indexer.graph, projectName(this.root), this.indexer.packageFolders());
    await this.folder.withDraft([html], (draft) => writeWithReceipt(this.folder, PAGE, draft, { fingerprint }));
  }

  /** Equal inputs give an equal graph, so this tells what is out of date without looking at the graph. */
  private fingerprint(inputs: ReturnType<Indexer['inputs']>, commit?: string): string {
    const lines = inputs.map(([path, file]) => `${path}\0${file.digest}`);
    return createHash('sha1')
      .update([BUILD, this.root, commit, lines.join('\0')].join('\0'))
      .digest('hex');
  }
}
