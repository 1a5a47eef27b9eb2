// What holds what: files, their declarations and the members of those. Containment is never dependency.
import type { EdgeKind, GraphNode, NodeType } from '../model/graph';
import { compareNodes } from '../model/order';
import { isTestFile } from '../model/test-files';
import type { Graph } from './graph';

/** A screen or an endpoint: its id is a URL, which several apps may share. */
export function isAddress(node: GraphNode): boolean {
  return node.type === 'route' || node.type === 'api';
}

const MOST_REMEMBERED_FILES = 100_000;
const testFiles = new Map<string, boolean>();

/** A test may stand in a source file. Files are remembered, since one answer asks about thousands of nodes. */
export function isInTest({ file = '', isTest }: Pick<GraphNode, 'file' | 'isTest'>): boolean {
  if (isTest) return true;
  if (testFiles.size > MOST_REMEMBERED_FILES) testFiles.clear();
  return testFiles.get(file) ?? testFiles.set(file, isTestFile(file)).get(file)!;
}

/** A member's name without its owner's. */
export function ownName(node: GraphNode): string {
  return node.type === 'file' || isAddress(node) ? node.name : node.name.slice(node.name.lastIndexOf('.') + 1);
}

/** The nodes at which a node's edges of one kind end. */
export function endsOf(graph: Graph, id: string, kind: EdgeKind): GraphNode[] {
  return graph.outgoing(id).flatMap((edge) => (edge.kind === kind && graph.node(edge.to)) || []);
}

export function ownerOf(graph: Pick<Graph, 'node' | 'incoming'>, id: string): GraphNode | undefined {
  const edge = graph.incoming(id).find(({ kind }) => kind === 'has_member');
  return edge && graph.node(edge.from);
}

/** A node, then the declarations and members inside it, at any depth. */
export function withContents(graph: Graph, node: GraphNode): GraphNode[] {
  const found = new Set([node]);
  for (const { id, type } of found) {
    for (const inner of endsOf(graph, id, type === 'file' ? 'defines' : 'has_member')) {
      if (!isAddress(inner)) found.add(inner);
    }
  }
  return [...found];
}

/** The lines of a file's prototypes and scattered overloads, each with the definition that it stands for. That may lie in any file. */
export function prototypesIn(graph: Graph, file: GraphNode): { node: GraphNode; line: number }[] {
  return graph.outgoing(file.id).flatMap(({ kind, to, source, sites = [] }) => {
    const node = kind === 'declares' ? graph.node(to) : undefined;
    return node ? [source, ...sites].map(({ line }) => ({ node, line })) : [];
  });
}

/** In no fixed order. */
export function nodesWhere(graph: Graph, test: (node: GraphNode) => boolean): GraphNode[] {
  const found: GraphNode[] = [];
  for (const node of graph.nodes()) if (test(node)) found.push(node);
  return found;
}

/** Leaves out what only tests declare. Sorted by id. */
export function productNodes(graph: Graph, type: NodeType): GraphNode[] {
  return nodesWhere(graph, (node) => node.type === type && !isInTest(node)).sort(compareNodes);
}
