// Turns what a person or an agent wrote into one node, or says why it cannot. It never picks among candidates.
import type { Graph } from '../graph/graph';
import { endsOf, ownerOf, prototypesIn, withContents } from '../graph/structure';
import type { GraphNode } from '../model/graph';
import { languageOf } from '../model/languages';
import { compareNodes } from '../model/order';
import { matchAddress } from './match-address';
import { candidates } from './name-filter';
import { refOf, type NodeRef } from './results';
import { nearestNames, search } from './search';

export type Resolution =
  | { status: 'found'; node: GraphNode }
  | { status: 'ambiguous'; candidates: NodeRef[] }
  | { status: 'unknown'; nearest: NodeRef[] };

const LOCATION = /^(.+?)(?:#(.+)|:(\d+)(?::\d+)?)?$/s;
const NEAREST_COUNT = 8;

function isNamed(node: GraphNode, name: string): boolean {
  if (!node.name.endsWith(name)) return false;
  const isMember = node.name.at(-name.length - 1) === '.' && node.type !== 'file' && node.id.includes('#');
  return node.name === name || isMember;
}

function relativePath(text: string, root: string | undefined): string {
  // Windows gives a drive letter in either case.
  const slashed = (path: string): string =>
    path.replaceAll('\\', '/').replace(/^[a-z]:\//, (drive) => drive.toUpperCase());
  const path = slashed(text);
  const prefix = root && `${slashed(root).replace(/\/$/, '')}/`;
  return (prefix && path.startsWith(prefix) ? path.slice(prefix.length) : path).replace(/^(\.\/)+/, '');
}

/** The innermost declarations around a line, else the file, which owns its top-level statements. */
export function declarationsAt(graph: Graph, file: GraphNode, line: number): GraphNode[] {
  if (line < 1 || line > (file.endLine ?? file.loc ?? Infinity)) return [];
  const declared = prototypesIn(graph, file).filter((prototype) => prototype.line === line);
  if (declared.length > 0) return declared.map(({ node }) => node);
  const spansLine = (node: GraphNode): boolean =>
    node.type !== 'file' && node.file === file.id && node.line! <= line && line <= (node.endLine ?? node.line!);
  const code = withContents(graph, file).filter(spansLine);
  const owners = new Set(code.map((node) => ownerOf(graph, node.id)));
  // An endpoint with no handler of its own owns the code that is written inline.
  const around = code.length > 0 ? code : endsOf(graph, file.id, 'defines').filter(spansLine);
  return around.length > 0 ? around.filter((node) => !owners.has(node)) : [file];
}

/** `path`, `path:line` and `path#Name`, where the path may be only the end of a file's. */
function matchLocation(graph: Graph, location: string, near: () => GraphNode[]): GraphNode[] {
  const [, path = '', name, line] = LOCATION.exec(location) ?? [];
  const exact = graph.node(path);
  const suffix = `/${path}`;
  const files = exact ? [exact] : near().filter((node) => node.type === 'file' && node.id.endsWith(suffix));
  if (name) return files.flatMap((file) => withContents(graph, file).filter((node) => isNamed(node, name)));
  return line ? files.flatMap((file) => declarationsAt(graph, file, Number(line))) : files;
}

/** `export default { load }` holds the function `load` under the same name: both are one thing to whoever asks. */
function withoutAliases(graph: Graph, nodes: GraphNode[]): GraphNode[] {
  const found = new Set(nodes);
  const isAlias = (node: GraphNode): boolean =>
    node.type === 'property' &&
    endsOf(graph, node.id, 'references').some(
      (other) => found.has(other) && other.type === 'function' && other.file === node.file,
    );
  return nodes.filter((node) => !isAlias(node));
}

/** `geo::Shape::area`. Namespaces and modules are no part of a node's name, so the longest end that is one counts. */
function matchQualified(graph: Graph, text: string): GraphNode[] {
  const parts = text.split('::');
  const near = candidates(graph, { some: parts.slice(-1) });
  const named = parts.map((_, from) => near.filter((node) => node.name === parts.slice(from).join('.')));
  return named.find((nodes) => nodes.length > 0) ?? [];
}

function match(graph: Graph, text: string, location: string): GraphNode[] {
  const exact = graph.node(text) ?? graph.node(location) ?? graph.node(`route:${text}`) ?? graph.node(`api:${text}`);
  if (exact) return [exact];
  if (/^[\w:]*::[^:]+$/.test(text)) return matchQualified(graph, text);
  const path = LOCATION.exec(location)?.[1] ?? '';
  let found: GraphNode[] | undefined;
  const near = (): GraphNode[] => (found ??= candidates(graph, { some: path === text ? [text] : [text, `/${path}`] }));
  const located = matchLocation(graph, location, near);
  if (located.length > 0) return located;
  const named = near().filter((node) => isNamed(node, text));
  // The path of a file outside the project must not fall to a catch-all route.
  return named.length > 0 || languageOf(path) ? named : matchAddress(graph, text);
}

function suggestions(graph: Graph, location: string): NodeRef[] {
  const [, path = '', name] = LOCATION.exec(location) ?? [];
  const wanted = name ?? (languageOf(path) ? path.slice(path.lastIndexOf('/') + 1) : path);
  const found = [...nearestNames(graph, wanted), ...search(graph, wanted, { limit: NEAREST_COUNT }).matches];
  return [...new Map(found.map((node) => [node.id, node])).values()].slice(0, NEAREST_COUNT);
}

/** All that a target could mean, the likeliest first. */
export function nodesMeant(graph: Graph, target: string, root?: string): GraphNode[] {
  const text = target.trim();
  const found = text ? withoutAliases(graph, match(graph, text, relativePath(text, root))) : [];
  return found.sort((a, b) => Number(b.name === text) - Number(a.name === text) || compareNodes(a, b));
}

/** `root` is the project's folder, which lets an absolute path be a target. */
export function resolveTarget(graph: Graph, target: string, root?: string): Resolution {
  const text = target.trim();
  const found = nodesMeant(graph, text, root);
  if (found.length === 1) return { status: 'found', node: found[0]! };
  if (found.length > 1) return { status: 'ambiguous', candidates: found.map(refOf) };
  return { status: 'unknown', nearest: text ? suggestions(graph, relativePath(text, root)) : [] };
}
