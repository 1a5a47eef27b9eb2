// The picture of a place: the folders in it, or, for a file or with a type filter, its declarations in layers.
import type { Graph } from '../../graph/graph';
import { UserError } from '../../model/errors';
import type { GraphNode } from '../../model/graph';
import { compareNodes, compareSources } from '../../model/order';
import { counted } from '../results';
import { countTypes, shownIds } from './cards';
import { passesEdge, passesFile, passesFilter } from './filters';
import { isFolder } from './folder-tree';
import { folderBands } from './folders';
import { layeredBands } from './layers';
import { isContainment, keepBackbone, linksAmong } from './links';
import { MOST_CAVEAT_SITES } from './picture';
import type { Picture, View } from './picture';
import { countedIfAny } from './wording';

function declarationBands(graph: Graph, view: View, nodes: GraphNode[]): Pick<Picture, 'bands' | 'links'> {
  const degree = new Map(nodes.map((node) => [node, graph.incoming(node.id).length + graph.outgoing(node.id).length]));
  const ranked = nodes.sort((a, b) => degree.get(b)! - degree.get(a)! || compareNodes(a, b));
  const bands = layeredBands(graph, view, ranked);
  const shown = shownIds(bands);
  const edges = [...shown]
    .flatMap((id) => graph.outgoing(id))
    .filter((edge) => !isContainment(edge) && passesEdge(view, edge));
  return { bands, links: keepBackbone(linksAmong(graph, edges, shown), view.cap / 2) };
}

function trailOf(path: string): Picture['trail'] {
  const above = path.split('/').filter(Boolean).slice(0, -1);
  return (path === '' ? [] : ['', ...above]).map((label, depth) => ({
    label: label || 'Project',
    opens: { kind: 'overview', path: depth === 0 ? '' : `${above.slice(0, depth).join('/')}/` },
  }));
}

function caveatOf(graph: Graph, contains: (file: string) => boolean): Picture['caveat'] {
  const sites = graph
    .problems()
    .filter((problem) => contains(problem.file))
    .map(({ file, line, message }) => ({ text: message, source: { file, line: line ?? 1 } }))
    .sort((a, b) => compareSources(a.source, b.source));
  if (sites.length === 0) return undefined;
  const files = new Set(sites.map((site) => site.source.file)).size;
  return { text: `${counted(files, 'file')} could not be read in full`, sites: sites.slice(0, MOST_CAVEAT_SITES) };
}

export function overviewPicture(graph: Graph, view: View, path: string, packages: string[]): Picture {
  const place = { path, files: [] as string[] };
  const contains = (file: string): boolean => (isFolder(place) ? file.startsWith(path) : file === path);
  const nodes: GraphNode[] = [];
  const files = new Set<string>();
  for (const node of graph.nodes()) {
    if (!contains(node.file ?? '')) continue;
    nodes.push(node);
    if (node.file !== undefined) files.add(node.file);
  }
  if (path !== '' && files.size === 0) throw new UserError(`${path} holds no indexed file.`);
  place.files = [...files].filter((file) => passesFile(view, file));

  const typeCounts = countTypes(nodes);
  const declared = countTypes(nodes.filter((node) => node.file !== undefined));
  const listed = (node: GraphNode): boolean => passesFilter(view, node) && node.id !== path;
  return {
    title: path.split('/').findLast(Boolean) ?? 'Overview',
    summary: [
      counted(declared.file ?? 0, 'file'),
      ...countedIfAny({ screen: declared.route, endpoint: declared.api, table: declared.entity }),
    ].join(' · '),
    trail: trailOf(path),
    caveat: caveatOf(graph, contains),
    typeCounts,
    ...(isFolder(place) && view.types.length === 0
      ? folderBands(graph, view, place, new Set(packages.map((folder) => `${folder}/`)))
      : declarationBands(graph, view, nodes.filter(listed))),
  };
}
