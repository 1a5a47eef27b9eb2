// The compact form in which graph.html carries a graph. It runs in Node and in the page, so it uses neither's API.
import { Graph } from '../graph/graph';
import { EDGE_KINDS, NODE_TYPES } from '../model/graph';
import type { GraphEdge, GraphNode, Problem, Unresolved } from '../model/graph';

/** An id that starts with its file is stored without it. A `file` is an index into `texts`, or -1. */
type PackedNode = [id: string, type: number, file: number, line: number, name?: string];
type EdgeRest = Pick<GraphEdge, 'confidence' | 'reason' | 'typeOnly' | 'sites' | 'apps'>;
type PackedUnresolved = [kind: Unresolved['kind'], name: number, from: number, file: number, line: number];

export interface PackedGraph {
  texts: string[];
  nodes: PackedNode[];
  /** Five numbers an edge: from, to, kind, file, line. */
  edges: number[];
  /** What only some edges have, by the edge's position. */
  edgeRests: [number, EdgeRest][];
  unresolved: PackedUnresolved[];
  problems: Problem[];
  /** The folders that hold a package.json. */
  packages: string[];
}

/** Keeps what the explorer and its queries read. */
export function packGraph(graph: Graph, packages: string[] = []): PackedGraph {
  const texts = new Map<string, number>();
  const text = (value: string): number => texts.get(value) ?? texts.set(value, texts.size).size - 1;
  const positions = new Map<string, number>();
  const nodes: PackedNode[] = [];
  for (const { id, type, name, file, line } of graph.nodes()) {
    positions.set(id, nodes.length);
    const shortId = file !== undefined && id.startsWith(`${file}#`) ? id.slice(file.length) : id;
    const packed: PackedNode = [shortId, NODE_TYPES.indexOf(type), file === undefined ? -1 : text(file), line ?? 0];
    if (shortId !== `#${name}`) packed.push(name);
    nodes.push(packed);
  }
  const edges: number[] = [];
  const edgeRests: PackedGraph['edgeRests'] = [];
  for (const { from, to, kind, source, confidence, reason, typeOnly, sites, apps } of graph.edges()) {
    if (confidence || typeOnly || sites || apps) {
      edgeRests.push([edges.length / 5, { confidence, reason, typeOnly, sites, apps }]);
    }
    edges.push(positions.get(from)!, positions.get(to)!, EDGE_KINDS.indexOf(kind), text(source.file), source.line);
  }
  const unresolved = graph
    .unresolved()
    .map(({ kind, name, from, file, line }): PackedUnresolved => [kind, text(name), text(from), text(file), line]);
  return { texts: [...texts.keys()], nodes, edges, edgeRests, unresolved, problems: graph.problems(), packages };
}

export function unpackGraph(packed: PackedGraph): Graph {
  const text = (index: number): string => packed.texts[index]!;
  const nodes = packed.nodes.map(([shortId, type, file, line, name]) => {
    const node: GraphNode = { id: shortId, type: NODE_TYPES[type]!, name: name ?? shortId.slice(1) };
    if (file >= 0) {
      node.file = text(file);
      if (shortId.startsWith('#') && shortId !== node.file) node.id = node.file + shortId;
      if (node.type === 'api') node.declared = true;
    }
    if (line > 0) node.line = line;
    return node;
  });
  const edges: GraphEdge[] = [];
  for (let at = 0; at < packed.edges.length; at += 5) {
    const [from, to, kind, file, line] = packed.edges.slice(at, at + 5) as [number, number, number, number, number];
    const source = { file: text(file), line };
    edges.push({ from: nodes[from]!.id, to: nodes[to]!.id, kind: EDGE_KINDS[kind]!, source });
  }
  for (const [position, rest] of packed.edgeRests) Object.assign(edges[position]!, rest);
  const unresolved = packed.unresolved.map(([kind, name, from, file, line]) => ({
    kind,
    name: text(name),
    from: text(from),
    file: text(file),
    line,
  }));
  return Graph.of(nodes, edges, { unresolved, problems: packed.problems });
}
