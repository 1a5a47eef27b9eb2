// Files that import each other at run time. A loop that a type-only import closes is erased, and is none.
import { cyclicComponents, shortestCycle } from '../../graph/cycles';
import type { Graph } from '../../graph/graph';
import { nodesWhere } from '../../graph/structure';
import type { GraphEdge } from '../../model/graph';
import { compareText } from '../../model/order';
import { stepOf, type Step } from '../results';

export interface ImportCycle {
  /** Each of these reaches every other. */
  files: string[];
  /** One loop among them, in order. */
  loop: Step[];
}

export function importCycles(graph: Graph): ImportCycle[] {
  const importsOf = (file: string): GraphEdge[] =>
    graph.outgoing(file).filter((edge) => edge.kind === 'imports' && !edge.typeOnly);
  const allFiles = nodesWhere(graph, (node) => node.type === 'file').map(({ id }) => id);
  return cyclicComponents(allFiles, (file) => importsOf(file).map(({ to }) => to))
    .map((files) => {
      const inside = new Set(files.sort());
      const loop = shortestCycle(files[0]!, (file) => importsOf(file).filter(({ to }) => inside.has(to)));
      return { files, loop: loop.map(stepOf) };
    })
    .sort((a, b) => b.files.length - a.files.length || compareText(a.files[0]!, b.files[0]!));
}
