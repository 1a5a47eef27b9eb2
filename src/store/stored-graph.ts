// The shape of graph.json, as docs/graph-format.md describes it.
import type { GraphEdge, GraphNode, GraphPart } from '../model/graph';

export const FORMAT_VERSION = 2;

export interface SymbolTable {
  components: Record<string, string>;
  hooks: Record<string, string>;
  contexts: Record<string, string>;
  loc: Record<string, number>;
  line: Record<string, number>;
  defaultId?: string;
}

export interface StoredGraph {
  version: typeof FORMAT_VERSION;
  root: string;
  indexedAt: string;
  commit?: string;
  providers: string[];
  files: Record<string, { hash: string }>;
  nodes: GraphNode[];
  edges: GraphEdge[];
  symbols?: Record<string, SymbolTable>;
  /** All that version 2 has no place for. */
  detail?: GraphPart;
  /** In a snapshot: `detail` is in the compressed file beside it. */
  detailBeside?: true;
}
