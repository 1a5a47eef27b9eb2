// The text of source files that git could not give back, by SHA-1, so that a snapshot can show what was removed.
// They lie in packs, since thousands of small files are slow to write: a line that lists the texts, then all deflated.
import { hash } from 'node:crypto';
import { promisify } from 'node:util';
import { constants, deflate, inflate } from 'node:zlib';
import { StoreFolder } from './folder';
import type { History } from './history';
import type { StoredGraph } from './stored-graph';

/** A pack takes no further text once it holds this much. */
export const PACK_BYTES = 1 << 19;
const PACK = /^[0-9a-f]{40}$/;
/** Its age is the time since the last sweep. */
const SWEPT = 'swept';
/** How often unneeded texts are looked for, and how old they must be: another process may be about to need one. */
const DAY_MS = 24 * 3_600_000;

interface Pack {
  name: string;
  /** Where each text lies once they are inflated. */
  spans: Record<string, [start: number, end: number]>;
  deflated: Buffer;
}

function spansIn(list: Buffer): Pack['spans'] {
  try {
    return { ...JSON.parse(list.toString()) };
  } catch {
    return {};
  }
}

export class Texts {
  private readonly folder: StoreFolder;

  constructor(
    root: string,
    private readonly history: History,
  ) {
    this.folder = new StoreFolder(root);
  }

  /** Takes the texts by their SHA-1. */
  async write(texts: ReadonlyMap<string, Buffer>): Promise<void> {
    let end = 0;
    const list = JSON.stringify(
      Object.fromEntries([...texts].map(([sha1, { length }]) => [sha1, [end, (end += length)]])),
    );
    const options = { level: constants.Z_BEST_SPEED, chunkSize: 1 << 18 };
    const deflated = await promisify(deflate)(Buffer.concat([...texts.values()]), options);
    await this.folder.write(`texts/${hash('sha1', list)}`, [`${list}\n`, deflated]);
  }

  async kept(): Promise<Set<string>> {
    const all = new Set<string>();
    for await (const { spans } of this.packs()) for (const sha1 of Object.keys(spans)) all.add(sha1);
    return all;
  }

  /** Undefined for one that is missing or damaged. */
  async read(sha1: string, mostBytes: number): Promise<Buffer | undefined> {
    for await (const { spans, deflated } of this.packs()) {
      if (!Object.hasOwn(spans, sha1)) continue;
      const text = await promisify(inflate)(deflated, { maxOutputLength: PACK_BYTES + mostBytes })
        .then((all) => all.subarray(...spans[sha1]!))
        .catch(() => undefined);
      if (text && hash('sha1', text) === sha1) return text;
    }
    return undefined;
  }

  /** Once a day, removes the packs of which neither `current` nor a snapshot names a text. */
  async sweep(current: () => Iterable<string>): Promise<void> {
    await this.folder.removeOlderThan(DAY_MS, 'texts', [SWEPT]);
    if ((await this.folder.list('texts')).includes(SWEPT)) return;
    await this.folder.write(`texts/${SWEPT}`, []);
    const unneeded = new Map<string, string[]>();
    for await (const { name, spans } of this.packs()) unneeded.set(name, Object.keys(spans));
    const spare = (needed: Set<string>): void => {
      for (const [name, texts] of unneeded) if (texts.some((sha1) => needed.has(sha1))) unneeded.delete(name);
    };
    spare(new Set(current()));
    for (const { name } of await this.history.list()) {
      // A snapshot that cannot be read cannot be compared with either.
      const files: StoredGraph['files'] = unneeded.size > 0 ? await this.history.filesOf(name).catch(() => ({})) : {};
      spare(new Set(Object.values(files).map((file) => file?.hash)));
    }
    await this.folder.removeOlderThan(DAY_MS, 'texts', [...unneeded.keys()]);
  }

  /** One that is gone or damaged holds no texts. */
  private async *packs(): AsyncGenerator<Pack> {
    for (const name of (await this.folder.list('texts')).filter((name) => PACK.test(name))) {
      const bytes = await this.folder.read(`texts/${name}`).catch(() => Buffer.alloc(0));
      const list = bytes.subarray(0, bytes.indexOf('\n'));
      yield { name, spans: spansIn(list), deflated: bytes.subarray(list.length + 1) };
    }
  }
}
