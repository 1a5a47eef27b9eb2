// The outcome of the last `verify`, kept so that any process can tell how far the graph is to be trusted.
import type { StoreFolder } from './folder';

const NAME = 'cache/verdict.json';

export interface Verdict {
  at: string;
  failures: number;
  /** Of the build, the folder and the files that were verified. */
  fingerprint: string;
}

/** Undefined for one that is missing or damaged. */
export async function readVerdict(folder: StoreFolder): Promise<Verdict | undefined> {
  try {
    const { at, failures, fingerprint } = JSON.parse((await folder.read(NAME)).toString());
    return { at: new Date(at).toISOString(), failures: Number(failures), fingerprint };
  } catch {
    return undefined;
  }
}

export async function writeVerdict(folder: StoreFolder, verdict: Verdict): Promise<void> {
  await folder.prepare();
  await folder.write(NAME, [JSON.stringify(verdict)]);
}
