// graph.html: the explorer's bundle and the graph, compressed, in one file that needs no network.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Graph } from '../graph/graph';
import { packGraph } from './packed-graph';
import { renderPage } from './page';

/** A bundle lies in dist; the source, which the tests run, lies two folders down. */
const DIST = process.env.THROUGHLINE_BUILD ? __dirname : path.join(__dirname, '../../dist');

export async function renderGraphHtml(graph: Graph, title: string, packages?: string[]): Promise<string> {
  const [data, code] = await Promise.all([
    promisify(gzip)(JSON.stringify(packGraph(graph, packages)), { level: 1 }),
    readFile(path.join(DIST, 'webview.js'), 'utf8'),
  ]);
  return renderPage({ title, script: { code }, data: data.toString('base64') });
}
