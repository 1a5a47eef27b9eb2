// What new imports have brought about: cycles at run time, and dependencies between packages.
import { shortestCycle } from '../../graph/cycles';
import type { Graph } from '../../graph/graph';
import { nodesWhere } from '../../graph/structure';
import { groupBy } from '../../model/collections';
import type { GraphEdge } from '../../model/graph';
import { compareEdges, compareText } from '../../model/order';
import { isTestFile } from '../../model/test-files';
import { importCycles, type ImportCycle } from '../findings/import-cycles';
import { stepOf } from '../results';
import type { Pairing } from './moves';
import type { PackageDependency } from './types';

const ROOT = '.';

function importsOf(graph: Graph, file: string): GraphEdge[] {
  return graph.outgoing(file).filter(({ kind }) => kind === 'imports');
}

/** One more import among files that all reached each other already is no new cycle. */
export function newCycles({ before, after, oldId }: Pairing): ImportCycle[] {
  const tangleOf = new Map(importCycles(before).flatMap(({ files }) => files.map((file) => [file, files] as const)));
  return importCycles(after).flatMap(({ files }) => {
    const inside = new Set(files);
    const within = (file: string): GraphEdge[] =>
      importsOf(after, file).filter(({ to, typeOnly }) => !typeOnly && inside.has(to));
    const closing = files.flatMap(within).find((edge) => {
      const [from, to] = [oldId(edge.from), oldId(edge.to)];
      const wasTangled = tangleOf.has(from) && tangleOf.get(from) === tangleOf.get(to);
      return !wasTangled && !importsOf(before, from).some((old) => old.to === to && !old.typeOnly);
    });
    if (!closing) return [];
    const loop = shortestCycle(closing.from, (file) => (file === closing.from ? [closing] : within(file)));
    return [{ files, loop: loop.map(stepOf) }];
  });
}

function folderOf(path: string): string {
  return path.includes('/') ? path.slice(0, path.lastIndexOf('/')) : ROOT;
}

/** What only tests import is left out. */
export function newPackageDependencies({ before, after, newId }: Pairing, folders: string[]): PackageDependency[] {
  const packages = new Set([ROOT, ...folders]);
  if (packages.size === 1) return [];
  const packageOf = (path: string): string => (packages.has(path) ? path : packageOf(folderOf(path)));
  const filesOf = (graph: Graph): string[] => nodesWhere(graph, ({ type }) => type === 'file').map(({ id }) => id);
  const standing = new Set(filesOf(after).map(folderOf));
  // A package whose folder was renamed is known by where its files went.
  const oldPackageOf = (file: string): string =>
    packageOf(packageOf(file) === ROOT && !standing.has(folderOf(file)) ? newId(file) : file);
  const crossings = (graph: Graph, place: (file: string) => string): Map<string, GraphEdge[]> => {
    const places = new Map(filesOf(graph).map((file) => [file, place(file)]));
    const imports = [...places.keys()].flatMap((file) => (isTestFile(file) ? [] : importsOf(graph, file)));
    const crossing = imports.filter(({ from, to }) => places.get(from) !== places.get(to));
    return groupBy(crossing, ({ from, to }) => `${places.get(from)}\0${places.get(to)}`);
  };
  const known = crossings(before, oldPackageOf);
  return [...crossings(after, packageOf)]
    .filter(([key]) => !known.has(key))
    .sort(([a], [b]) => compareText(a, b))
    .map(([, edges]) => {
      const imports = edges.sort(compareEdges).map(stepOf);
      return { from: packageOf(imports[0]!.from), to: packageOf(imports[0]!.to), imports };
    });
}
