// What a change leaves hanging: uses of code that is deleted or can no longer be imported, and calls of lost endpoints.
import type { Graph } from '../../graph/graph';
import { isAddress, ownerOf, ownName, withContents } from '../../graph/structure';
import { unique } from '../../model/collections';
import type { FileChange } from '../../model/file-change';
import type { GraphEdge, GraphNode } from '../../model/graph';
import { isDependency } from '../dependency-rules';
import { removedEndpoints } from '../diff-parts/endpoints';
import { declaredIn, findMoves } from '../diff-parts/moves';
import { stepOf, type Step } from '../results';
import { codeLines } from './code-lines';
import type { Touched } from './symbols';

export interface Comparison {
  old: Graph;
  now: Graph;
  files: FileChange[];
  touched: Touched[];
  /** By a file's old path, the exports that it has lost. */
  withdrawn: ReadonlyMap<string, string[]>;
}

const oldPathOf = ({ path, from }: FileChange): string => from ?? path;
const importsOf = (graph: Graph, file: string): GraphEdge[] =>
  graph.outgoing(file).filter(({ kind }) => kind === 'imports');

/** What these files declare or may pass on. */
function offeredBy(graph: Graph, paths: string[]): GraphNode[] {
  const files = new Set(paths.filter((path) => graph.node(path)));
  for (const file of files) for (const { to } of importsOf(graph, file)) files.add(to);
  return [...files]
    .flatMap((file) => withContents(graph, graph.node(file)!))
    .filter((node) => !isAddress(node) && !ownerOf(graph, node.id));
}

/** The old edges to a symbol that its user can no longer reach, where nothing has taken that symbol's place. */
export function lostLinks({ old, now, files, touched, withdrawn }: Comparison): GraphEdge[] {
  const byOldPath = new Map(files.map((file) => [oldPathOf(file), file]));
  const edited = new Set(touched.flatMap(({ node, change }) => (change === 'modified' ? node.id : [])));
  const linksOf = (graph: Graph, id: string): GraphNode[] =>
    graph.outgoing(id).flatMap((edge) => (isDependency(edge) && declaredIn(graph, edge.to)) || []);

  function isLeftHanging({ from, to }: GraphEdge): boolean {
    const [was, target] = [old.node(from)!, old.node(to)!];
    const change = byOldPath.get(was.file ?? '');
    const user = now.node(change?.from ? change.path + from.slice(change.from.length) : from);
    if (!user || isAddress(user)) return false;
    const [name, links] = [ownName(target), linksOf(now, user.id)];
    const isTopLevel = !ownerOf(old, to);
    if (links.some((link) => link.id === to || (isTopLevel && ownName(link) === name))) return false;
    const isCountLower = !edited.has(user.id) && links.length < linksOf(old, from).length;
    if (!change || !isTopLevel) return isCountLower;
    const bindingIn = (text = ''): string | undefined => codeLines(change.path, text).imports.get(name);
    const binding = bindingIn(change.after);
    if (binding !== undefined && binding !== bindingIn(change.before)) return false;
    return isCountLower || (binding !== undefined && !!withdrawn.get(target.file ?? '')?.includes(name));
  }

  const sources = files.filter((file) => file.from || withdrawn.get(file.path)?.length).map(oldPathOf);
  const deleted = touched.flatMap(({ node, change }) => (change === 'deleted' && !node.declared ? node : []));
  return unique([...deleted, ...offeredBy(old, sources)])
    .flatMap(({ id }) => old.incoming(id))
    .filter((edge) => isDependency(edge) && isLeftHanging(edge));
}

/** Imports that are spelled as before, and no longer lead to a file. */
function lostImports({ old, now, files }: Comparison): Step[] {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const known = new Set(old.unresolvedOf('import').map(({ file, name }) => `${file}\0${name}`));
  return now.unresolvedOf('import').flatMap(({ file, line, name }) => {
    const change = byPath.get(file);
    const earlier = change?.from ?? file;
    if (known.has(`${earlier}\0${name}`) || (change && !change.before?.includes(name))) return [];
    const kept = new Set(importsOf(now, file).map(({ to }) => to));
    const distance = ({ source }: GraphEdge): number => Math.abs(source.line - line);
    const [edge] = importsOf(old, earlier)
      .filter(({ to }) => !kept.has(to))
      .sort((a, b) => distance(a) - distance(b));
    return edge ? { ...stepOf(edge), source: { file, line } } : [];
  });
}

function strandedCalls({ old, now, touched }: Comparison): Step[] {
  if (!touched.some(({ node, change }) => change === 'deleted' && node.declared)) return [];
  return removedEndpoints(findMoves(old, now).pairing).flatMap(({ id, change, calls }) =>
    change === 'removed' ? calls.map((call) => ({ ...call, to: id })) : [],
  );
}

/** `links` are the `lostLinks`. An import is listed only where no use of it is. */
export function brokenUses(comparison: Comparison, links: GraphEdge[]): Step[] {
  const { old } = comparison;
  const listed = new Set(links.map(({ source, to }) => `${source.file}\0${old.node(to)!.file}`));
  const imports = lostImports(comparison).filter(({ from, to }) => !listed.has(`${from}\0${to}`));
  return [...strandedCalls(comparison), ...links.map(stepOf), ...imports];
}
