// Splits the one graph in memory into a version 2 graph and its `detail`, all in an order that depends on the content alone.
import type { Graph } from '../graph/graph';
import { groupBy } from '../model/collections';
import {
  type GraphEdge,
  type GraphNode,
  type GraphPart,
  type NodeType,
  type Problem,
  VERSION_2_NODE_TYPES,
} from '../model/graph';
import { compareEdges, compareNodes, compareSources, compareText } from '../model/order';
import { asVersion2 } from './lift';
import { inSlices, sortById } from './slices';
import { FORMAT_VERSION, type StoredGraph, type SymbolTable } from './stored-graph';

export interface GraphContent {
  root: string;
  commit: string | undefined;
  /** Of every source file, sorted by path. */
  hashes: (readonly [path: string, hash: string])[];
  graph: GraphPart;
}

const IN_VERSION_2: ReadonlySet<NodeType> = new Set(VERSION_2_NODE_TYPES);
const IN_SYMBOLS: ReadonlySet<NodeType> = new Set(['component', 'hook', 'context']);

/** The graph as it is now. Nodes and edges are never changed in place, so later updates leave this alone. */
export function captureGraph(graph: Graph): GraphPart {
  return {
    nodes: [...graph.nodes()],
    edges: graph.edges(),
    unresolved: graph.unresolved(),
    problems: graph.problems(),
    calls: graph.callCounts(),
  };
}

function symbolTable(nodes: GraphNode[]): SymbolTable {
  const idsOf = (type: NodeType): Record<string, string> =>
    Object.fromEntries(nodes.filter((node) => node.type === type).map((node) => [node.name, node.id]));
  const figures = (field: 'loc' | 'line'): Record<string, number> =>
    Object.fromEntries(nodes.flatMap((node) => (node[field] === undefined ? [] : [[node.id, node[field]]])));
  return {
    components: idsOf('component'),
    hooks: idsOf('hook'),
    contexts: idsOf('context'),
    loc: figures('loc'),
    line: figures('line'),
    defaultId: nodes.find((node) => node.isDefaultExport)?.id,
  };
}

async function symbolsOf(nodes: GraphNode[]): Promise<Record<string, SymbolTable>> {
  const listed = nodes.filter((node) => node.file !== undefined && IN_SYMBOLS.has(node.type));
  const byFile = [...groupBy(listed, (node) => node.file!)].sort(([a], [b]) => compareText(a, b));
  const tables: [string, SymbolTable][] = [];
  for await (const slice of inSlices(byFile)) for (const [file, own] of slice) tables.push([file, symbolTable(own)]);
  return Object.fromEntries(tables);
}

async function splitEdges(graph: GraphPart): Promise<{ coarse: GraphEdge[]; fine: GraphEdge[] }> {
  const sorted = await sortById(graph.edges, (edge) => edge.from, compareEdges);
  const ownership = { nodes: new Map<string, GraphNode>(), owners: new Map<string, string>() };
  for await (const slice of inSlices(graph.nodes)) for (const node of slice) ownership.nodes.set(node.id, node);
  for await (const slice of inSlices(sorted)) {
    for (const edge of slice) if (edge.kind === 'has_member') ownership.owners.set(edge.to, edge.from);
  }
  const candidates: GraphEdge[] = [];
  const fine: GraphEdge[] = [];
  for await (const slice of inSlices(sorted)) {
    for (const edge of slice) {
      const shown = asVersion2(edge, ownership);
      if (shown) candidates.push(shown);
      if (shown !== edge) fine.push(edge);
    }
  }
  // Of twins, a direct edge comes first and then the smallest `via`.
  const byPrecedence = (a: GraphEdge, b: GraphEdge): number =>
    compareEdges(a, b) || compareText(a.via ?? '', b.via ?? '');
  const coarse = await sortById(candidates, (edge) => edge.from, byPrecedence);
  return { coarse: coarse.filter((edge, i) => !edge.via || i === 0 || compareEdges(edge, coarse[i - 1]!) !== 0), fine };
}

export async function splitGraph(
  { root, commit, hashes, graph }: GraphContent,
  indexedAt: string,
): Promise<StoredGraph> {
  const nodes = await sortById(graph.nodes, (node) => node.id, compareNodes);
  const coarseNodes = nodes.filter((node) => IN_VERSION_2.has(node.type));
  const providers = new Set(coarseNodes.map((node) => (node.framework === 'nestjs' ? 'nestjs' : 'frontend')));
  const { coarse, fine } = await splitEdges(graph);
  const unresolved = await sortById(
    graph.unresolved,
    (reference) => reference.from,
    (a, b) =>
      compareText(a.from, b.from) || compareSources(a, b) || compareText(a.kind, b.kind) || compareText(a.name, b.name),
  );
  return {
    version: FORMAT_VERSION,
    root,
    indexedAt,
    commit,
    providers: [...providers].sort(),
    files: Object.fromEntries(hashes.map(([path, hash]) => [path, { hash }])),
    nodes: coarseNodes,
    edges: coarse,
    symbols: await symbolsOf(coarseNodes),
    detail: {
      nodes: nodes.filter((node) => !IN_VERSION_2.has(node.type)),
      edges: fine,
      unresolved,
      problems: graph.problems.toSorted(compareProblems),
      calls: graph.calls,
    },
  };
}

export function compareProblems(a: Problem, b: Problem): number {
  return compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || compareText(a.message, b.message);
}
