// In graph.html, the page answers from the graph that it carries, and from those that the reader opens.
import { unpackParts } from '../../src/export/packed-parts';
import { Graph } from '../../src/graph/graph';
import type { ExplorerEvents, ProjectStatus } from '../../src/operations/explorer-protocol';
import { search } from '../../src/queries/search';
import { drawView } from '../../src/queries/views/draw';
import { element } from '../dom';
import { HOME } from '../navigator';
import { chooseGraph, gunzip } from './graph-files';
import type { Host } from './host';

async function bytesOf(base64: string): Promise<Uint8Array> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Uint8Array(await gunzip(new Blob([bytes])).arrayBuffer());
}

async function decode(data: string): Promise<{ graph: Graph; packages: string[] }> {
  const [packages, ...pieces] = await Promise.all(data.split(' ').map(bytesOf));
  const graph = new Graph();
  graph.replace(new Map(pieces.flatMap(unpackParts)));
  return { graph, packages: JSON.parse(new TextDecoder().decode(packages)) };
}

export function pageHost(data: string, events: ExplorerEvents): Host {
  const carried = decode(data);
  const projects: ProjectStatus[] = [{ id: '', name: document.title, state: 'fresh' }];
  /** By ids that no later visit of the page gives again, since the reader's files are gone by then. */
  const opened = new Map<string, Graph>();
  const open = async (): Promise<{ id: string; name: string } | undefined> => {
    const chosen = await chooseGraph();
    if (!chosen) return undefined;
    const id = `${chosen.name} ${Date.now()}`;
    opened.set(id, chosen.graph);
    return { id, name: chosen.name };
  };
  const graphOf = async (project: string): Promise<Graph> => opened.get(project) ?? (await carried).graph;
  // The toolkit and the links read the theme's colours again when the class changes.
  for (const [name, query] of Object.entries({
    dark: 'prefers-color-scheme: dark',
    contrast: 'prefers-contrast: more',
  })) {
    const media = matchMedia(`(${query})`);
    media.onchange = () => document.body.classList.toggle(name, media.matches);
  }
  return {
    requests: {
      connect: async () => ({ projects }),
      async picture(project, view) {
        const before = view.subject.kind === 'diff' ? opened.get(view.subject.snapshot) : undefined;
        return drawView(await graphOf(project), view, before, project === '' ? (await carried).packages : []);
      },
      search: async (project, query, options) => search(await graphOf(project), query, options),
      open: async () => undefined,
      async compare(project) {
        const file = await open();
        if (file) events.show({ project, subject: { kind: 'diff', snapshot: file.id, label: file.name } });
      },
      async openGraphFile() {
        const file = await open();
        if (!file) return;
        projects.push({ ...file, state: 'fresh', isReadOnly: true });
        events.projects(projects);
        events.show({ project: file.id, subject: HOME });
      },
    },
    isEditor: false,
    async save(name, content) {
      const href = URL.createObjectURL(content);
      element('a', { href, download: name }).click();
      URL.revokeObjectURL(href);
    },
    recall: () => history.state ?? undefined,
    remember: (state) => history.replaceState(state, ''),
  };
}
