// In graph.html, the page answers from the graph that it carries.
import { unpackGraph } from '../../src/export/packed-graph';
import type { Graph } from '../../src/graph/graph';
import { search } from '../../src/queries/search';
import { drawView } from '../../src/queries/views/draw';
import type { Host } from './host';

async function decode(base64: string): Promise<Graph> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return unpackGraph(await new Response(json).json());
}

export function pageHost(data: string): Host {
  const graph = decode(data);
  // The toolkit reads the theme's colours again when this class changes.
  const dark = matchMedia('(prefers-color-scheme: dark)');
  dark.onchange = () => document.body.classList.toggle('dark', dark.matches);
  return {
    requests: {
      connect: async () => ({ projects: [{ id: '', name: document.title, state: 'fresh' }] }),
      picture: async (_, view) => drawView(await graph, view),
      search: async (_, query, options) => search(await graph, query, options),
      open: async () => undefined,
    },
    canOpenFiles: false,
    recall: () => history.state ?? undefined,
    remember: (place) => history.replaceState(place, ''),
  };
}
