// Splits the one graph in memory into a version 2 graph and its `detail`, all in an order that depends on the content alone.
import { groupBy } from '../model/collections';
import {
  type GraphEdge,
  type GraphNode,
  type GraphPart,
  type NodeType,
  type Unresolved,
  VERSION_2_NODE_TYPES,
} from '../model/graph';
import { compareEdges, compareNodes, compareProblems, compareSources, compareText } from '../model/order';
import { asVersion2, type Ownership } from './lift';
import type { Writable } from './serialize';
import { inSlices } from './slices';
import { FORMAT_VERSION, type SymbolTable } from './stored-graph';
import { SortedList } from './stretches';

/** The graph of one moment, and the fingerprint of its inputs. */
export interface GraphState {
  fingerprint: string;
  parts: readonly GraphPart[];
}

export interface GraphContent extends GraphState {
  root: string;
  commit: string | undefined;
  /** Of every source file, sorted by path. */
  hashes: (readonly [path: string, hash: string])[];
}

const IN_VERSION_2: ReadonlySet<NodeType> = new Set(VERSION_2_NODE_TYPES);
const IN_SYMBOLS: ReadonlySet<NodeType> = new Set(['component', 'hook', 'context']);
const FILES_PER_SLICE = 250;

function compareUnresolved(a: Unresolved, b: Unresolved): number {
  return (
    compareText(a.from, b.from) ||
    compareSources(a, b) ||
    compareText(a.kind, b.kind) ||
    compareText(a.name, b.name) ||
    compareText(a.server ?? '', b.server ?? '')
  );
}

/** Of twins, a direct edge comes first and then the smallest `via`. */
function byPrecedence(a: GraphEdge, b: GraphEdge): number {
  return compareEdges(a, b) || compareText(a.via ?? '', b.via ?? '');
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
  const byFile = groupBy(listed, (node) => node.file!);
  const tables: [string, SymbolTable][] = [];
  for await (const files of inSlices([...byFile.keys()].sort(), FILES_PER_SLICE)) {
    for (const file of files) tables.push([file, symbolTable(byFile.get(file)!)]);
  }
  return Object.fromEntries(tables);
}

function isFirstOfTwins(edge: GraphEdge, i: number, sorted: GraphEdge[]): boolean {
  return !edge.via || i === 0 || compareEdges(edge, sorted[i - 1]!) !== 0;
}

async function ownershipOf(parts: readonly GraphPart[]): Promise<Ownership> {
  const nodes = new Map<string, GraphNode>();
  const owners = new Map<string, string>();
  for await (const slice of inSlices(parts, FILES_PER_SLICE)) {
    for (const part of slice) {
      for (const node of part.nodes) nodes.set(node.id, node);
      for (const { from, kind, to } of part.edges) {
        if (kind === 'has_member' && from > (owners.get(to) ?? '')) owners.set(to, from);
      }
    }
  }
  return { nodes, owners };
}

/** The parts that only one of two graphs has. */
function changedParts(now: readonly GraphPart[], earlier: readonly GraphPart[], { nodes }: Ownership): GraphPart[] {
  const gone = new Set(earlier);
  const added = now.filter((part) => !gone.delete(part));
  // The types of its ends decide whether an edge is in `detail`, and that edge may be in any part.
  const isRetyped = ({ id, type }: GraphNode): boolean => (nodes.get(id)?.type ?? type) !== type;
  return [...gone, ...([...gone].some((part) => part.nodes.some(isRetyped)) ? now : added)];
}

/** The stretches of `detail` say whether they are as in the graph of the `earlier` parts. */
export async function splitGraph(
  { root, commit, hashes, parts }: GraphContent,
  earlier?: readonly GraphPart[],
): Promise<Omit<Writable, 'indexedAt'>> {
  const ownership = await ownershipOf(parts);
  const coarseNodes = new SortedList<GraphNode>('coarse nodes', (node) => node.id, compareNodes);
  const coarseEdges = new SortedList<GraphEdge>('coarse edges', (edge) => edge.from, byPrecedence);
  const nodes = new SortedList<GraphNode>('nodes', (node) => node.id, compareNodes);
  const edges = new SortedList<GraphEdge>('edges', (edge) => edge.from, compareEdges);
  const unresolved = new SortedList<Unresolved>('unresolved', (site) => site.from, compareUnresolved);
  const calls = { resolved: 0, external: 0 };
  for await (const slice of inSlices(parts, FILES_PER_SLICE)) {
    for (const part of slice) {
      for (const node of part.nodes) (IN_VERSION_2.has(node.type) ? coarseNodes : nodes).add(node);
      for (const edge of part.edges) {
        const shown = asVersion2(edge, ownership);
        if (shown) coarseEdges.add(shown);
        if (shown !== edge) edges.add(edge);
      }
      for (const site of part.unresolved) unresolved.add(site);
      calls.resolved += part.calls.resolved;
      calls.external += part.calls.external;
    }
  }
  for await (const slice of inSlices(earlier ? changedParts(parts, earlier, ownership) : [], FILES_PER_SLICE)) {
    for (const part of slice) {
      nodes.noteChanged(part.nodes);
      edges.noteChanged(part.edges);
      unresolved.noteChanged(part.unresolved);
    }
  }
  const shownNodes = await coarseNodes.all();
  const providers = new Set(shownNodes.map((node) => (node.framework === 'nestjs' ? 'nestjs' : 'frontend')));
  return {
    version: FORMAT_VERSION,
    root,
    commit,
    providers: [...providers].sort(),
    files: Object.fromEntries(hashes.map(([path, hash]) => [path, { hash }])),
    nodes: shownNodes,
    edges: (await coarseEdges.all()).filter(isFirstOfTwins),
    symbols: await symbolsOf(shownNodes),
    detail: {
      nodes,
      edges,
      unresolved,
      problems: parts.flatMap((part) => part.problems).sort(compareProblems),
      calls,
    },
  };
}
