// The symbols that a change touches. Each symbol's own code is compared, so moving it or commenting it is no change.
import type { Graph } from '../../graph/graph';
import { isAddress } from '../../graph/structure';
import { nodesThatMayDiffer } from '../../graph/unshared';
import { append } from '../../model/collections';
import type { FileChange } from '../../model/file-change';
import type { GraphNode } from '../../model/graph';
import { compareNodes } from '../../model/order';
import { isDependency } from '../dependency-rules';
import { declaredIn } from '../diff-parts/moves';
import { lineOwners } from '../line-owners';
import { codeLines } from './code-lines';

export interface Touched {
  /** Of the old graph if it is deleted. A file stands for its top-level statements. */
  node: GraphNode;
  /** `relinked`: its text is the same, but what it refers to is not. */
  change: 'added' | 'modified' | 'deleted' | 'moved' | 'relinked';
}

interface Side {
  /** By the id without the path. */
  symbols: Map<string, { node: GraphNode; code: string }>;
  imports: Map<string, string>;
}

function sideOf(graph: Graph, path: string, text: string | undefined): Side {
  const file = graph.node(path);
  if (!file || text === undefined) return { symbols: new Map(), imports: new Map() };
  const { lines, imports } = codeLines(path, text);
  const owners = lineOwners(graph, file);
  const code = new Map<GraphNode, string[]>();
  lines.forEach((line, i) => line === undefined || owners.at(i + 1).forEach((node) => append(code, node, line)));
  const keyOf = (node: GraphNode): string =>
    isAddress(node) || node.file !== path ? node.id : node.id.slice(path.length);
  const symbols = [file, ...owners.nodes].map(
    (node) => [keyOf(node), { node, code: code.get(node)?.join('\n') ?? '' }] as const,
  );
  return { symbols: new Map(symbols), imports };
}

export function touchedIn({ path, from, before, after }: FileChange, old: Graph, now: Graph): Touched[] {
  const [was, is] = [sideOf(old, from ?? path, before), sideOf(now, path, after)];
  const rebound = new Set(
    [...was.imports.keys(), ...is.imports.keys()].filter((name) => was.imports.get(name) !== is.imports.get(name)),
  );
  const touched: Touched[] = [];
  for (const [key, { node, code }] of is.symbols) {
    const earlier = was.symbols.get(key)?.code;
    if (earlier !== code) touched.push({ node, change: earlier === undefined ? 'added' : 'modified' });
    else if (from) touched.push({ node, change: 'moved' });
    else if (rebound.size > 0 && code.match(/[$\p{ID_Continue}]+/gu)?.some((word) => rebound.has(word))) {
      touched.push({ node, change: 'relinked' });
    }
  }
  for (const [key, { node }] of was.symbols) {
    if (is.symbols.has(key)) continue;
    const survivor = declaredIn(now, node.id);
    touched.push(survivor ? { node: survivor, change: 'modified' } : { node, change: 'deleted' });
  }
  return touched;
}

/** What changed at a distance: a re-export that leads elsewhere, a prefix that moves every endpoint. */
export function touchedElsewhere(old: Graph, now: Graph, known: ReadonlySet<string>): Touched[] {
  const linksOf = (graph: Graph, id: string): string =>
    graph
      .outgoing(id)
      .flatMap((edge) =>
        isDependency(edge) && old.node(edge.to) && now.node(edge.to) && !known.has(edge.to) ? edge.to : [],
      )
      .join();
  const isServed = (node: GraphNode | undefined): boolean => node?.file !== undefined;
  const touched: Touched[] = [];
  for (const node of nodesThatMayDiffer(now, old)) {
    if (known.has(node.id) || !isServed(node)) continue;
    if (isAddress(node) && !isServed(old.node(node.id))) touched.push({ node, change: 'added' });
    else if (old.node(node.id) && linksOf(old, node.id) !== linksOf(now, node.id))
      touched.push({ node, change: 'relinked' });
  }
  for (const node of nodesThatMayDiffer(old, now)) {
    if (isAddress(node) && isServed(node) && !isServed(now.node(node.id)) && !known.has(node.id))
      touched.push({ node, change: 'deleted' });
  }
  return touched.sort((a, b) => compareNodes(a.node, b.node));
}
