// Holds the graph in memory and the stored one against a build from nothing, and remembers how that went.
import type { Graph } from '../graph/graph';
import { UserError } from '../model/errors';
import { differences, flaws } from '../queries/integrity';
import { messageOf } from '../store/failures';
import { StoreFolder } from '../store/folder';
import { readVerdict, writeVerdict } from '../store/verdict';
import { Indexer } from './indexer';
import type { Persister } from './persister';
import type { Progress } from './types';

const MOST_CATCH_UPS = 3;

/** Each entry is a sentence about one thing that is wrong. */
export interface Audit {
  /** Within the graph in memory. */
  integrity: string[];
  /** Between that graph and a clean build. */
  cleanBuild: string[];
  /** Between graph.json and a clean build. Undefined where no graph.json of these files could be had. */
  stored: string[] | undefined;
}

export interface Trust {
  /** `outdated`: it passed, and files or the engine have changed since. A failure stands until the next pass. */
  state: 'verified' | 'outdated' | 'failed' | 'unverified';
  at?: string;
  failures?: number;
}

export class Verifier {
  private readonly folder: StoreFolder;

  constructor(
    private readonly root: string,
    private readonly live: Indexer,
    private readonly persister: Persister,
    private readonly onProgress: (progress: Progress) => void,
    private readonly log: (line: string) => void,
  ) {
    this.folder = new StoreFolder(root);
  }

  /** Nothing else may update the live index meanwhile. */
  async audit({ repair }: { repair: boolean }): Promise<Audit> {
    const clean = await this.cleanBuild();
    const audit = {
      integrity: flaws(this.live.graph),
      cleanBuild: differences(this.live.graph, clean.graph),
      stored: await this.storedDifferences(clean.graph),
    };
    if (repair) this.live.adopt(clean);
    return audit;
  }

  /** `fingerprint` is the index's at the time of the checks. */
  record(failures: number, fingerprint: string): Promise<void> {
    return writeVerdict(this.folder, { at: new Date().toISOString(), failures, fingerprint });
  }

  async trust(): Promise<Trust> {
    const verdict = await readVerdict(this.folder);
    if (!verdict) return { state: 'unverified' };
    const { at, failures, fingerprint } = verdict;
    if (failures !== 0) return { state: 'failed', at, failures };
    return { state: fingerprint === this.live.fingerprint() ? 'verified' : 'outdated', at };
  }

  /** Of the same files as the live index: an edit made meanwhile must not pass for a fault. */
  private async cleanBuild(): Promise<Indexer> {
    const clean = new Indexer(this.root, this.onProgress, this.log, { usesCache: false });
    await clean.bringUpToDate(['']);
    for (let round = 0; round < MOST_CATCH_UPS; round++) {
      await this.live.bringUpToDate(['']);
      if ((await clean.bringUpToDate([''])).found === 'fresh') return clean;
    }
    throw new UserError('Files keep changing. Verify again when they are at rest.');
  }

  private async storedDifferences(clean: Graph): Promise<Audit['stored']> {
    try {
      const stored = await this.persister.storedGraph();
      return stored && differences(stored, clean);
    } catch (error) {
      if (error instanceof UserError) return [messageOf(error)];
      throw error;
    }
  }
}
