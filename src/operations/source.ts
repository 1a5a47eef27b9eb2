// Source text for an answer: only of files that are nodes of the graph, and never through a link.
import { join } from 'node:path';
import type { Graph } from '../graph/graph';
import type { ReadSource } from '../queries/context/rank';
import { parentOf, realPathOf } from '../workspace/paths';
import { readText } from '../workspace/read-input';

export function sourceReader(graph: Graph, root: string): ReadSource {
  return (file) => {
    const folder = join(root, parentOf(file));
    const isOwn = graph.node(file)?.type === 'file' && realPathOf(folder) === folder;
    return isOwn ? readText(root, file).replace(/^\uFEFF/, '') : undefined;
  };
}
