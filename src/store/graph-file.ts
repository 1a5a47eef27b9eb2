// Replaces graph.json: not at all if its content is the same, and not before the old one is safe in the history.
import { createHash, hash } from 'node:crypto';
import type { Stats } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import type { Graph } from '../graph/graph';
import { UserError } from '../model/errors';
import type { ArchivePolicy } from './archive-policy';
import { parseStoredGraph, toGraph } from './check-graph';
import { allDone } from './failures';
import { READ_OWN_FILE, type StoreFolder } from './folder';
import { readHead } from './head';
import type { Archivable, History } from './history';
import { bytesOf } from './read-graph';
import { readReceipt, type Receipt, writeReceipt, writeWithReceipt } from './receipt';
import { BEFORE_DETAIL, type Copier, type Layout, textOf, wholeFile } from './serialize';
import { type GraphContent, type GraphState, splitGraph } from './split';

const NAME = 'graph.json';

/** What a file was written from. */
export interface Origin extends Receipt {
  commit?: string;
}

interface GraphReceipt extends Origin, Layout {
  indexedAt: string;
  /** A hash of the commit and the source files' hashes. */
  sources: string;
}

interface Previous extends Archivable {
  commit?: string;
  stats: Stats;
  receipt?: GraphReceipt;
  copy?: Copier;
}

export interface GraphWriteOptions {
  /** Without one, every graph that is replaced is archived. */
  policy?: ArchivePolicy;
  /** If the file holds this graph, what has not changed since is copied from it. */
  earlier?: GraphState;
  shards?: Promise<Receipt['shards']>;
}

async function digestOf(text: Archivable): Promise<string> {
  const digest = createHash('sha1');
  for await (const bytes of wholeFile(text)) digest.update(bytes);
  return digest.digest('hex');
}

export class GraphFile {
  constructor(
    private readonly folder: StoreFolder,
    private readonly history: History,
    private readonly log: (line: string) => void,
  ) {}

  /** Undefined unless the file is still as it was left. */
  writtenFrom(): Promise<Origin | undefined> {
    return readReceipt<Origin>(this.folder, NAME);
  }

  async holdsFiles(): Promise<boolean> {
    const head = await readHead(this.folder.path(NAME)).catch(() => undefined);
    return Object.keys(head?.files ?? {}).length > 0;
  }

  /** Undefined if there is none. Throws a UserError for a damaged one. */
  read(): Promise<Graph | undefined> {
    return this.withFile(async (handle) => handle && toGraph(await parseStoredGraph(bytesOf(handle), NAME)));
  }

  write(content: GraphContent, { policy, earlier, shards }: GraphWriteOptions = {}): Promise<void> {
    return this.withFile(async (handle) => {
      const { fingerprint, commit, hashes } = content;
      const sources = hash('sha1', JSON.stringify([commit, hashes]));
      const previous = handle && (await this.examine(handle));
      const old = previous?.receipt;
      const shared = earlier?.fingerprint === old?.fingerprint ? earlier?.parts : undefined;
      const split = splitGraph(content, shared);
      const textAt = async (indexedAt: string): Promise<ReturnType<typeof textOf>> =>
        textOf({ ...(await split), indexedAt }, shared && previous?.copy);

      const mayBeSame = previous && (!old || old.sources === sources);
      const isSame = mayBeSame && (await digestOf(await textAt(previous.indexedAt))) === (await digestOf(previous));
      if (isSame && old)
        return writeReceipt(this.folder, NAME, previous.stats, { ...old, fingerprint, shards: await shards });

      const isDue = previous && !isSame && (policy?.isDue(previous.commit !== commit) ?? true);
      const archived = isDue && this.history.archive(previous).then(() => policy?.noteArchived());
      const replaced = textAt(new Date().toISOString()).then((text) =>
        this.folder.withDraft(wholeFile(text), async (draft) => {
          await archived;
          // Windows does not replace a file that is open.
          await handle?.close();
          const receipt: GraphReceipt = { fingerprint, commit, sources, indexedAt: text.indexedAt, ...text.layout };
          await writeWithReceipt(this.folder, NAME, draft, { ...receipt, shards: await shards });
        }),
      );
      await allDone([archived, replaced]);
    });
  }

  /** Copies the file as it is into the history. False if there is none to copy. */
  keepAs(name: string): Promise<boolean> {
    return this.withFile(async (handle) => {
      const graph = handle && (await this.examine(handle));
      if (graph) await this.history.archive(graph, name);
      return graph !== undefined;
    });
  }

  /** The file stays open meanwhile, so that it is the same one throughout even if another process replaces it. */
  private async withFile<Result>(use: (handle: FileHandle | undefined) => Promise<Result>): Promise<Result> {
    const handle = await open(this.folder.path(NAME), READ_OWN_FILE).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT' && error.code !== 'ELOOP') throw error;
      return undefined;
    });
    return use(handle).finally(() => handle?.close());
  }

  private async examine(handle: FileHandle): Promise<Previous | undefined> {
    const stats = await handle.stat();
    if (!stats.isFile()) return undefined;
    const receipt = await readReceipt<GraphReceipt>(this.folder, NAME, stats);
    if (receipt) {
      const { indexedAt, commit, bodyLength, detailLength, stretches } = receipt;
      const start = bodyLength + BEFORE_DETAIL.length;
      const copy: Copier = (name) =>
        stretches[name] && bytesOf(handle, start + stretches[name][0], start + stretches[name][1]);
      const text = {
        body: () => bytesOf(handle, 0, bodyLength),
        detail: () => bytesOf(handle, start, start + detailLength),
      };
      return { indexedAt, commit, stats, receipt, copy, ...text };
    }
    try {
      // The slow way, for a file that was copied, edited or written by another tool.
      const stored = await parseStoredGraph(bytesOf(handle), NAME);
      return { ...textOf(stored), commit: stored.commit, stats };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.log(`${error.message} It is written anew.`);
      return undefined;
    }
  }
}
