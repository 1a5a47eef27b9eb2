// Replaces graph.json: not at all if its content is the same, and not before the old one is safe in the history.
import type { Stats } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import type { Graph } from '../graph/graph';
import { UserError } from '../model/errors';
import type { ArchivePolicy } from './archive-policy';
import { parseStoredGraph, toGraph } from './check-graph';
import { undefinedIfMissing } from './failures';
import { READ_OWN_FILE, type StoreFolder } from './folder';
import { readHead } from './head';
import type { Archivable, History } from './history';
import { readReceipt, type Receipt, writeReceipt, writeWithReceipt } from './receipt';
import { body, detailText, inChunks, type Layout, opening, serializeGraph } from './serialize';
import { type GraphContent, splitGraph } from './split';

const NAME = 'graph.json';
const COPY_BYTES = 4 << 20;

interface GraphReceipt extends Receipt, Layout {
  indexedAt: string;
  commit?: string;
}

interface Previous extends Archivable {
  digest: string;
  commit?: string;
  stats: Stats;
  receipt?: GraphReceipt;
}

async function* bytesOf(handle: FileHandle, start: number, end: number): AsyncGenerator<Buffer> {
  for (let position = start; position < end;) {
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(Math.min(COPY_BYTES, end - position)), {
      position,
    });
    if (bytesRead === 0) throw new Error(`${NAME} was cut short while it was archived`);
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}

export class GraphFile {
  constructor(
    private readonly folder: StoreFolder,
    private readonly history: History,
    private readonly log: (line: string) => void,
  ) {}

  /** The fingerprint that was given to `write`, if the file is still as it was left. */
  async writtenFrom(): Promise<string | undefined> {
    return (await readReceipt(this.folder, NAME))?.fingerprint;
  }

  async holdsFiles(): Promise<boolean> {
    const head = await readHead(this.folder.path(NAME)).catch(() => undefined);
    return Object.keys(head?.files ?? {}).length > 0;
  }

  /** Undefined if there is none. Throws a UserError for a damaged one. */
  async read(): Promise<Graph | undefined> {
    const bytes = await this.folder.read(NAME).catch(undefinedIfMissing);
    return bytes && toGraph(parseStoredGraph(bytes, NAME));
  }

  /** Without a policy, every graph that is replaced is archived. */
  async write(content: GraphContent, fingerprint: string, policy?: ArchivePolicy): Promise<void> {
    const indexedAt = new Date().toISOString();
    const layout = {} as Layout;
    const chunks = serializeGraph(await splitGraph(content, indexedAt), layout);
    await this.folder.withDraft(chunks, async (draft) => {
      const isKept = await this.withPrevious(async ({ receipt, ...previous }) => {
        if (previous.digest === layout.digest) {
          if (receipt) await writeReceipt(this.folder, NAME, previous.stats, { ...receipt, fingerprint });
          return receipt !== undefined;
        }
        if (policy && !policy.isDue(previous.commit !== content.commit)) return false;
        await this.history.archive(previous);
        policy?.noteArchived();
        return false;
      });
      const receipt: GraphReceipt = { fingerprint, indexedAt, commit: content.commit, ...layout };
      if (!isKept) await writeWithReceipt(this.folder, NAME, draft, receipt);
    });
  }

  /** Copies the file as it is into the history. False if there is none to copy. */
  keepAs(name: string): Promise<boolean> {
    return this.withPrevious((graph) => this.history.archive(graph, name).then(() => true));
  }

  /** The file stays open meanwhile, so that it is the same one throughout even if another process replaces it. */
  private async withPrevious(use: (previous: Previous) => Promise<boolean>): Promise<boolean> {
    const handle = await open(this.folder.path(NAME), READ_OWN_FILE).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT' && error.code !== 'ELOOP') throw error;
    });
    if (!handle) return false;
    try {
      const previous = await this.examine(handle);
      return previous !== undefined && (await use(previous));
    } finally {
      await handle.close();
    }
  }

  private async examine(handle: FileHandle): Promise<Previous | undefined> {
    const stats = await handle.stat();
    const receipt = await readReceipt<GraphReceipt>(this.folder, NAME, stats);
    if (receipt) {
      const { indexedAt, commit, digest, bodyEnd, detail } = receipt;
      const parts = { body: () => bytesOf(handle, 0, bodyEnd), detail: detail && (() => bytesOf(handle, ...detail)) };
      return { indexedAt, commit, digest, stats, receipt, ...parts };
    }
    try {
      return { ...(await parsePrevious(await handle.readFile())), stats };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.log(`${error.message} It is written anew.`);
      return undefined;
    }
  }
}

/** The slow way, for a file that was copied, edited or written by another tool. */
async function parsePrevious(bytes: Buffer): Promise<Omit<Previous, 'stats'>> {
  const stored = parseStoredGraph(bytes, NAME);
  const { indexedAt, commit, detail } = stored;
  const layout = {} as Layout;
  await finished(Readable.from(serializeGraph(stored, layout)).resume());
  return {
    indexedAt,
    commit,
    digest: layout.digest,
    async *body() {
      yield opening(stored);
      yield* inChunks(body(stored));
    },
    detail: detail && (() => inChunks(detailText(detail))),
  };
}
