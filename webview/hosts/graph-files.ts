// Lets the reader of graph.html choose a graph.json or a snapshot. It is read in the page and goes nowhere.
import type { Graph } from '../../src/graph/graph';
import { UserError } from '../../src/model/errors';
import { detailPathOf, parseDetail, parseStoredGraph, toGraph } from '../../src/store/check-graph';
import { element } from '../dom';

export function gunzip(packed: Blob): Response {
  return new Response(packed.stream().pipeThrough(new DecompressionStream('gzip')));
}

function chooseFiles(): Promise<File[]> {
  return new Promise((resolve) => {
    const done = (event: Event): void => resolve([...(event.target as HTMLInputElement).files!]);
    element('input', { type: 'file', accept: '.json,.gz', multiple: true, change: done, cancel: done }).click();
  });
}

export async function chooseGraph(): Promise<{ name: string; graph: Graph } | undefined> {
  const files = await chooseFiles();
  if (files.length === 0) return undefined;
  const [file, ...others] = files.filter(({ name }) => name.endsWith('.json'));
  if (!file || others.length > 0) throw new UserError('Choose one graph.json, or one snapshot with its detail file.');
  const stored = await parseStoredGraph([new Uint8Array(await file.arrayBuffer())], file.name);
  if (stored.detailBeside) {
    const name = detailPathOf(file.name);
    const detail = files.find((other) => other.name === name);
    if (!detail) throw new UserError(`Choose ${name} together with ${file.name}: it holds the rest of that snapshot.`);
    const bytes = await gunzip(detail)
      .arrayBuffer()
      .catch(() => {
        throw new UserError(`${name} is damaged.`);
      });
    stored.detail = await parseDetail([new Uint8Array(bytes)], name);
  }
  return { name: file.name, graph: toGraph(stored) };
}
