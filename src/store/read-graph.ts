// Reads a stored graph from the disk.
import { readFile, stat } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { Graph } from '../graph/graph';
import { UserError } from '../model/errors';
import { LONGEST_TEXT, checkedDetail, detailPathOf, parseJson, parseStoredGraph, toGraph } from './check-graph';

async function readRegularFile(path: string): Promise<Buffer> {
  try {
    if ((await stat(path)).isFile()) return await readFile(path);
  } catch (error) {
    throw new UserError(`${path} cannot be read (${(error as NodeJS.ErrnoException).code}).`);
  }
  throw new UserError(`${path} is not a file.`);
}

/** Opens a graph.json or a snapshot. */
export async function readGraph(path: string): Promise<Graph> {
  const stored = parseStoredGraph(await readRegularFile(path), path);
  if (stored.detailBeside) {
    const detailPath = detailPathOf(path);
    const packed = await readRegularFile(detailPath);
    const bytes = await promisify(gunzip)(packed, { maxOutputLength: LONGEST_TEXT }).catch(() => {
      throw new UserError(`${detailPath} is damaged, or too large to open.`);
    });
    stored.detail = checkedDetail(parseJson(bytes, detailPath), detailPath);
  }
  return toGraph(stored);
}
