// Earlier graphs. Unlike the rest of the store they cannot be made again, so they are flushed to disk, and only
// files that bear one of our own names are ever removed.
import { existsSync } from 'node:fs';
import { stat, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { constants, createGzip } from 'node:zlib';
import type { Graph } from '../graph/graph';
import { UserError } from '../model/errors';
import { compareText } from '../model/order';
import { type Chunks, StoreFolder } from './folder';
import { detailPathOf, parseStoredGraph } from './check-graph';
import { messageOf } from './failures';
import { readHead } from './head';
import { readGraph } from './read-graph';
import { identityOf, readReceipt, type Receipt, writeReceipt } from './receipt';
import { FORMAT_VERSION, type StoredGraph } from './stored-graph';

export const MAX_SNAPSHOTS = 20;
const AUTOMATIC_NAME = /^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}Z\.json$/;
/** Fit to be a file's name on every system. */
const GIVEN_NAME = /^(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[\p{L}\p{N}]([\p{L}\p{N} ._-]{0,58}[\p{L}\p{N}])?$/iu;

export interface SnapshotInfo {
  /** The file's name in the history folder, without `.json`. */
  name: string;
  indexedAt: string;
  commit?: string;
  /** It bears a user's name, and is never evicted. */
  isNamed?: true;
}

/** A graph's bytes, cut where a snapshot needs them. */
export interface Archivable {
  indexedAt: string;
  /** The version 2 fields, without the closing brace. */
  body(): Chunks;
  detail?(): Chunks;
  receipt?: Receipt;
}

/** Windows allows no colon in a name. */
function nameFor(indexedAt: string): string {
  return new Date(Date.parse(indexedAt) || 0).toISOString().replaceAll(':', '-');
}

async function* closed(body: Chunks, end: string): AsyncGenerator<string | Uint8Array> {
  yield* body;
  yield end;
}

export class History {
  private readonly folder: StoreFolder;

  constructor(
    private readonly root: string,
    /** Many times faster than reading a snapshot, where the cache still has its graph. */
    private readonly fromCache?: (shards: string[]) => Promise<Graph | undefined>,
  ) {
    this.folder = new StoreFolder(root);
  }

  /** Newest first. A file that does not begin as a version 2 graph is left out. */
  async list(): Promise<SnapshotInfo[]> {
    const files = (await this.folder.list('history')).filter((file) => file.endsWith('.json'));
    const snapshots = await Promise.all(files.map((file) => this.describe(file).catch(() => [])));
    return snapshots.flat().sort((a, b) => compareText(b.indexedAt, a.indexedAt) || compareText(a.name, b.name));
  }

  async find(text: string): Promise<SnapshotInfo | undefined> {
    return (await this.list()).find(({ name, indexedAt }) => [name, `${name}.json`, indexedAt].includes(text));
  }

  /** A relative path starts at the project's root. */
  async load(nameOrPath: string): Promise<Graph> {
    const [snapshots, named] = await Promise.all([this.list(), this.find(nameOrPath)]);
    const shards = named && (await this.shardsOf(`history/${named.name}.json`));
    const cached = shards && (await this.fromCache?.(shards));
    if (cached) return cached;
    const path = named ? this.folder.path('history', `${named.name}.json`) : resolve(this.root, nameOrPath);
    if (existsSync(path)) return readGraph(path);
    const hint = snapshots[0]
      ? `The newest is ${snapshots[0].name}.`
      : 'One is kept whenever an index changes the graph.';
    throw new UserError(`There is no readable snapshot ${JSON.stringify(nameOrPath)}. ${hint}`);
  }

  /** The SHA-1 that each source file had in a snapshot. */
  async filesOf(name: string): Promise<StoredGraph['files']> {
    const bytes = await this.folder.read(`history/${name}.json`);
    // In our own layout, the nodes and edges come later and need not be parsed.
    const end = bytes.indexOf('\n},\n"nodes":[');
    const head = end < 0 ? [bytes] : [bytes.subarray(0, end), Buffer.from('},"nodes":[],"edges":[]}')];
    return (await parseStoredGraph(head, name)).files;
  }

  /** Runs `keep` while no other process can take the name. Throws a UserError unless a new snapshot may bear it. */
  async withNewName(name: string, keep: () => Promise<void>): Promise<void> {
    const file = `${name}.json`;
    if (!GIVEN_NAME.test(name) || AUTOMATIC_NAME.test(file)) {
      throw new UserError(
        `${JSON.stringify(name)} cannot name a snapshot. Use up to 60 letters and digits, with spaces, dots, - or _ between them.`,
      );
    }
    // Among the drafts, so that the claim of a writer that died is cleared away.
    const claim = `drafts/${file.toLowerCase()}`;
    try {
      await this.folder.prepare();
      await writeFile(this.folder.path(claim), '', { flag: 'wx' });
    } catch (error) {
      const isTaken = (error as NodeJS.ErrnoException).code === 'EEXIST';
      const why = isTaken ? 'another process is keeping one of that name already.' : messageOf(error);
      throw new UserError(`The snapshot ${JSON.stringify(name)} was not kept: ${why}`);
    }
    try {
      if ((await this.folder.list('history')).some((other) => other.toLowerCase() === file.toLowerCase())) {
        throw new UserError(`There is a snapshot ${JSON.stringify(name)} already.`);
      }
      await keep();
    } finally {
      await this.folder.remove(claim);
    }
  }

  async copy(earlier: string, name: string): Promise<void> {
    const snapshot = await this.find(earlier);
    if (!snapshot) throw new UserError(`There is no snapshot ${JSON.stringify(earlier)}.`);
    await this.folder.prepare();
    const [from, to] = [`history/${snapshot.name}.json`, `history/${name}.json`];
    const body = await this.folder.read(from);
    if ((await parseStoredGraph([body], earlier)).detailBeside) {
      await this.folder.write(detailPathOf(to), [await this.folder.read(detailPathOf(from))], { flush: true });
    }
    await this.folder.write(to, [body], { flush: true });
  }

  async archive(graph: Archivable, name = nameFor(graph.indexedAt)): Promise<void> {
    const file = `${name}.json`;
    // A graph that was put back by hand may have been edited since, or be the snapshot itself without its detail.
    if (!graph.receipt && existsSync(this.folder.path('history', file))) return;
    // The detail goes first, so that a snapshot is whole from the moment it can be seen.
    if (graph.detail) {
      const gzip = createGzip({ level: constants.Z_BEST_SPEED, chunkSize: 1 << 20 });
      await pipeline(graph.detail(), gzip, (packed) =>
        this.folder.write(`history/${detailPathOf(file)}`, packed, { flush: true }),
      );
    }
    const end = graph.detail ? ',\n"detailBeside":true}\n' : '}\n';
    await this.folder.write(`history/${file}`, closed(graph.body(), end), { flush: true });
    if (graph.receipt?.shards) await this.noteShards(`history/${file}`, graph.receipt.shards);

    if (!AUTOMATIC_NAME.test(file)) return;
    // The new one stays even if a clock that was set back has made it look the oldest.
    const others = (await this.folder.list('history')).filter((other) => AUTOMATIC_NAME.test(other) && other !== file);
    for (const oldest of others.sort().slice(0, 1 - MAX_SNAPSHOTS)) {
      await this.folder.remove(`history/${oldest}`);
      await this.folder.remove(`history/${detailPathOf(oldest)}`);
    }
  }

  private async noteShards(snapshot: string, shards: string[]): Promise<void> {
    const fingerprint = identityOf(await stat(this.folder.path(detailPathOf(snapshot))));
    await writeReceipt(this.folder, snapshot, await stat(this.folder.path(snapshot)), { fingerprint, shards });
  }

  /** Only while both of its files are as they were written: the cache must not hide that one is damaged. */
  private async shardsOf(snapshot: string): Promise<string[] | undefined> {
    const receipt = await readReceipt(this.folder, snapshot);
    const detail = await stat(this.folder.path(detailPathOf(snapshot))).catch(() => undefined);
    return detail && receipt?.fingerprint === identityOf(detail) ? receipt.shards : undefined;
  }

  private async describe(file: string): Promise<SnapshotInfo[]> {
    const { version, indexedAt, commit } = await readHead(this.folder.path('history', file));
    if (version !== FORMAT_VERSION || typeof indexedAt !== 'string') return [];
    const name = file.slice(0, -'.json'.length);
    const extras = {
      ...(typeof commit === 'string' && { commit }),
      ...(!AUTOMATIC_NAME.test(file) && { isNamed: true as const }),
    };
    return [{ name, indexedAt, ...extras }];
  }
}
