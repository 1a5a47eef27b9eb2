// graph.html: the explorer's bundle and the graph, compressed, in one file that needs no network.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { constants, gzip, gzipSync } from 'node:zlib';
import type { GraphPart } from '../model/graph';
import { packParts } from './packed-parts';
import { renderPage } from './page';

/** A bundle lies in dist; the source, which the tests run, lies two folders down. */
const DIST = process.env.THROUGHLINE_BUILD ? __dirname : path.join(__dirname, '../../dist');

export function pieceOf(parts: Iterable<[key: string, part: GraphPart]>): Promise<Uint8Array> {
  return promisify(gzip)(packParts(parts), { level: constants.Z_BEST_SPEED, chunkSize: 1 << 16 });
}

/** Each of the graph's parts is in one of the `pieces`. `packages` are the folders that hold a package.json. */
export async function renderGraphHtml(pieces: Uint8Array[], title: string, packages: string[] = []): Promise<string> {
  const code = await readFile(path.join(DIST, 'webview.js'), 'utf8');
  const data = [gzipSync(JSON.stringify(packages)), ...pieces].map((piece) => Buffer.from(piece).toString('base64'));
  return renderPage({ title, script: { code }, data: data.join(' ') });
}
