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

interface Piece {
  bytes(): Uint8Array | Promise<Uint8Array>;
}

export function pieceOf(parts: Iterable<[key: string, part: GraphPart]>): Promise<Uint8Array> {
  return promisify(gzip)(packParts(parts), { level: constants.Z_BEST_SPEED, chunkSize: 1 << 16 });
}

/** Each of the graph's parts is in one of the `pieces`. `packages` are the folders that hold a package.json. */
export async function* renderGraphHtml(
  pieces: Piece[],
  title: string,
  packages: string[] = [],
): AsyncGenerator<string> {
  const code = await readFile(path.join(DIST, 'webview.js'), 'utf8');
  const page = renderPage({ title, script: { code }, data: gzipSync(JSON.stringify(packages)).toString('base64') });
  const endOfData = page.indexOf('</script>');
  yield page.slice(0, endOfData);
  for (const piece of pieces) yield ` ${Buffer.from(await piece.bytes()).toString('base64')}`;
  yield page.slice(endOfData);
}
