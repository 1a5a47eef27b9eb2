// Reads a stored graph from the disk.
import { constants, type FileHandle, open } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import type { Graph } from '../graph/graph';
import { UserError } from '../model/errors';
import { detailPathOf, parseDetail, parseStoredGraph, toGraph } from './check-graph';
import type { Bytes } from './parse-json';

const CHUNK_BYTES = 2 << 20;

export async function* bytesOf(handle: FileHandle, start = 0, end?: number): AsyncGenerator<Buffer> {
  end ??= (await handle.stat()).size;
  for (let position = start; position < end;) {
    const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - position));
    const { bytesRead } = await handle.read(chunk, { position });
    if (bytesRead === 0) throw new Error('a graph was cut short while it was read');
    position += bytesRead;
    yield chunk.subarray(0, bytesRead);
  }
}

async function readWith<Result>(
  path: string,
  parse: (bytes: Bytes, label: string) => Promise<Result>,
): Promise<Result> {
  let handle: FileHandle | undefined;
  try {
    handle = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
    if (!(await handle.stat()).isFile()) throw new UserError(`${path} is not a file.`);
    return await parse(bytesOf(handle), path);
  } catch (error) {
    if (error instanceof UserError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    throw new UserError(
      code?.startsWith('Z_') ? `${path} is damaged.` : `${path} cannot be read (${code ?? message}).`,
    );
  } finally {
    await handle?.close();
  }
}

/** Opens a graph.json or a snapshot. */
export async function readGraph(path: string): Promise<Graph> {
  const stored = await readWith(path, parseStoredGraph);
  if (stored.detailBeside) {
    stored.detail = await readWith(detailPathOf(path), (packed, label) =>
      pipeline(packed, createGunzip({ chunkSize: CHUNK_BYTES }), (bytes) => parseDetail(bytes, label)),
    );
  }
  return toGraph(stored);
}
