// The one folder that we write to. A file is written as a draft and then renamed into place, so a reader, a second
// writer or a kill never meets half of one, and nobody needs a lock.
import { randomUUID } from 'node:crypto';
import { constants, existsSync } from 'node:fs';
import { lstat, mkdir, open, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import stubborn from 'stubborn-fs';
import { undefinedIfMissing } from './failures';

export const STORE_NAME = '.pixelcontextifly';
/** A draft this old was left by a writer that died. */
const ABANDONED_MS = 10 * 60_000;
/** So much may wait for the disk while the next chunks are made. */
const QUEUED_BYTES = 4 << 20;
/** Windows refuses to replace a file while a reader or a virus scanner has it open. */
const rename = stubborn.retry.rename({ timeout: 2000 });

/** We write no links and no pipes, so we follow none and wait on none. */
export const READ_OWN_FILE = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

export class StoreFolder {
  constructor(private readonly root: string) {}

  path(...names: string[]): string {
    return join(this.root, STORE_NAME, ...names);
  }

  /** Call before writing. It never makes the project's own folder again, should that be gone. */
  async prepare(): Promise<void> {
    for (const folder of ['', 'cache', 'drafts', 'history', 'texts'].map((name) => this.path(name))) {
      await mkdir(folder).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'EEXIST') throw error;
      });
      // A link that came with the repository would send our writes elsewhere.
      if (!(await lstat(folder)).isDirectory()) throw new Error(`${folder} is a link or a file, not a folder`);
    }
    if (!existsSync(this.path('.gitignore'))) await this.write('.gitignore', ['*\n']);
    await this.removeOlderThan(ABANDONED_MS, 'drafts', await this.list('drafts'));
  }

  read(name: string): Promise<Buffer> {
    return readFile(this.path(name), { flag: READ_OWN_FILE });
  }

  /** `flush` is for what cannot be made again after a power cut. */
  write(name: string, chunks: Chunks, { flush = false } = {}): Promise<void> {
    return this.withDraft(chunks, (draft) => this.publish(draft, name), { flush });
  }

  /** `use` must publish the draft. It is removed if anything fails. */
  async withDraft(chunks: Chunks, use: (draft: string) => Promise<void>, { flush = false } = {}): Promise<void> {
    const draft = this.path('drafts', randomUUID());
    try {
      const file = await open(draft, 'wx');
      await pipeline(chunks, file.createWriteStream({ flush, highWaterMark: QUEUED_BYTES }));
      await use(draft);
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
  }

  async publish(draft: string, name: string): Promise<void> {
    await rename(draft, this.path(name));
  }

  async list(folder: string): Promise<string[]> {
    return (await readdir(this.path(folder)).catch(undefinedIfMissing)) ?? [];
  }

  remove(name: string): Promise<void> {
    return rm(this.path(name), { force: true });
  }

  async removeOlderThan(milliseconds: number, folder: string, names: string[]): Promise<void> {
    for (const name of names) {
      const stats = await lstat(this.path(folder, name)).catch(undefinedIfMissing);
      if (stats?.isFile() && Date.now() - stats.mtimeMs > milliseconds) await this.remove(`${folder}/${name}`);
    }
  }
}
