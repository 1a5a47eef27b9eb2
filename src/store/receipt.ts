// A receipt says what a large file was written from, so that it need not be read to know. It holds only while the
// file is the very one that was written: any edit, damage or other writer voids it.
import type { Stats } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { StoreFolder } from './folder';

export interface Receipt {
  fingerprint: string;
}

function identityOf({ size, mtimeMs, ino }: Stats): string {
  return [size, mtimeMs, ino].join();
}

/** Give `stats` to ask about a file that is already open. */
export async function readReceipt<Notes extends Receipt = Receipt>(
  folder: StoreFolder,
  name: string,
  stats?: Stats,
): Promise<Notes | undefined> {
  try {
    const { identity, notes } = JSON.parse((await folder.read(`cache/${name}.receipt`)).toString());
    return identity === identityOf(stats ?? (await stat(folder.path(name)))) ? (notes as Notes) : undefined;
  } catch {
    return undefined;
  }
}

export function writeReceipt<Notes extends Receipt>(
  folder: StoreFolder,
  name: string,
  stats: Stats,
  notes: Notes,
): Promise<void> {
  return folder.write(`cache/${name}.receipt`, [JSON.stringify({ identity: identityOf(stats), notes })]);
}

export function voidReceipt(folder: StoreFolder, name: string): Promise<void> {
  return folder.remove(`cache/${name}.receipt`);
}

export async function writeWithReceipt<Notes extends Receipt>(
  folder: StoreFolder,
  name: string,
  draft: string,
  notes: Notes,
): Promise<void> {
  const stats = await stat(draft);
  await folder.publish(draft, name);
  await writeReceipt(folder, name, stats, notes);
}
