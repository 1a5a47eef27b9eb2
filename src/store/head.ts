// Reads the first fields of a stored graph, and not the rest.
import { open } from 'node:fs/promises';
import { parse } from 'jsonc-parser';
import { READ_OWN_FILE } from './folder';
import type { StoredGraph } from './stored-graph';

const HEAD_BYTES = 16_384;

/** The last field that it gives may be cut short. */
export async function readHead(path: string): Promise<Partial<StoredGraph>> {
  const handle = await open(path, READ_OWN_FILE);
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(HEAD_BYTES)).finally(() => handle.close());
  // This parser returns what it has read when the text breaks off.
  return parse(buffer.toString('utf8', 0, bytesRead)) ?? {};
}
