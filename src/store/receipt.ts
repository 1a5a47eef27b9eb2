// A receipt says what a large file was written from, so that it need not be read to know. It holds only while the
// file is the very one that was written: any edit, damage or other writer voids it.
import type { Stats } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { StoreFolder } from './folder';

export interface Receipt {
  fingerprint: string;
  /** Of the cache, which hold the same graph as the file, and stay for as long as the receipt does. */
  shards?: string[];
}

const ENDING = '.receipt';

function receiptOf(name: string): string {
  return `cache/${name.replace('/', '+')}${ENDING}`;
}

export function identityOf({ size, mtimeMs, ino }: Stats): string {
  return [size, mtimeMs, ino].join();
}

/** Give `stats` to ask about a file that is already open. */
export async function readReceipt<Notes extends Receipt = Receipt>(
  folder: StoreFolder,
  name: string,
  stats?: Stats,
): Promise<Notes | undefined> {
  try {
    const { identity, notes } = JSON.parse((await folder.read(receiptOf(name))).toString());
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
  return folder.write(receiptOf(name), [JSON.stringify({ identity: identityOf(stats), notes })]);
}

export function voidReceipt(folder: StoreFolder, name: string): Promise<void> {
  return folder.remove(receiptOf(name));
}

/** The shards that receipts name. It clears away the receipts of snapshots that are gone. */
export async function neededShards(folder: StoreFolder): Promise<Set<string>> {
  // In this order, since the receipt of graph.json may pass to a snapshot meanwhile.
  const needed = new Set((await readReceipt(folder, 'graph.json'))?.shards);
  for (const file of await folder.list('cache')) {
    if (!file.startsWith('history+') || !file.endsWith(ENDING)) continue;
    const name = file.slice(0, -ENDING.length).replace('+', '/');
    const receipt = await readReceipt(folder, name);
    if (!receipt) await voidReceipt(folder, name);
    for (const shard of receipt?.shards ?? []) needed.add(shard);
  }
  return needed;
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
