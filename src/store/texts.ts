// The text of source files that git could not give back, by SHA-1, so that a snapshot can show what was removed.
import { promisify } from 'node:util';
import { deflateSync, inflate } from 'node:zlib';
import { StoreFolder } from './folder';
import type { History } from './history';

const SHA1 = /^[0-9a-f]{40}$/;
/** Its age is the time since the last sweep. */
const SWEPT = 'swept';
/** How often unneeded texts are looked for, and how old they must be: another process may be about to need one. */
const DAY_MS = 24 * 3_600_000;

export class Texts {
  private readonly folder: StoreFolder;

  constructor(
    root: string,
    private readonly history: History,
  ) {
    this.folder = new StoreFolder(root);
  }

  write(sha1: string, content: Buffer): Promise<void> {
    return this.folder.write(`texts/${sha1}`, [deflateSync(content)]);
  }

  /** Undefined for one that is missing or damaged. */
  async read(sha1: string, mostBytes: number): Promise<Buffer | undefined> {
    if (!SHA1.test(sha1)) return undefined;
    const unpack = (packed: Buffer): Promise<Buffer> => promisify(inflate)(packed, { maxOutputLength: mostBytes });
    return this.folder
      .read(`texts/${sha1}`)
      .then(unpack)
      .catch(() => undefined);
  }

  /** Once a day, removes those that neither `current` nor a snapshot names. */
  async sweep(current: Iterable<string>): Promise<void> {
    await this.folder.removeOlderThan(DAY_MS, 'texts', [SWEPT]);
    const names = await this.folder.list('texts');
    if (names.includes(SWEPT)) return;
    await this.folder.write(`texts/${SWEPT}`, []);
    const unneeded = new Set(names.filter((name) => SHA1.test(name)));
    for (const sha1 of current) unneeded.delete(sha1);
    for (const { name } of unneeded.size > 0 ? await this.history.list() : []) {
      // A snapshot that cannot be read cannot be compared with either.
      const files = await this.history.filesOf(name).catch(() => ({}));
      for (const file of Object.values(files)) unneeded.delete(file?.hash);
    }
    await this.folder.removeOlderThan(DAY_MS, 'texts', [...unneeded]);
  }
}
