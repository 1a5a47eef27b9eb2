// The vocabulary of the graph. It knows nothing of how a graph is built, held or stored.

export const VERSION_2_NODE_TYPES = [
  'file',
  'component',
  'route',
  'api',
  'hook',
  'context',
  'controller',
  'service',
  'module',
  'entity',
] as const;
export const DETAIL_NODE_TYPES = [
  'function',
  'class',
  'method',
  'property',
  'interface',
  'type',
  'enum',
  'variable',
  'package',
] as const;
export const NODE_TYPES = [...VERSION_2_NODE_TYPES, ...DETAIL_NODE_TYPES] as const;
export type NodeType = (typeof NODE_TYPES)[number];

export const EDGE_KINDS = [
  'imports',
  'defines',
  'renders',
  'routes_to',
  'navigates_to',
  'uses',
  'calls',
  'injects',
  'contains',
  'invokes',
  'references',
  'inherits',
  'overrides',
  'has_member',
  'declares',
] as const;
export type EdgeKind = (typeof EDGE_KINDS)[number];

export type SemanticRole =
  'entry-point' | 'http-boundary' | 'business-logic' | 'composition-root' | 'data-model' | 'state';

export const ROLE_OF_TYPE: Partial<Record<NodeType, SemanticRole>> = {
  route: 'entry-point',
  controller: 'entry-point',
  api: 'http-boundary',
  service: 'business-logic',
  module: 'composition-root',
  entity: 'data-model',
  context: 'state',
};

/** Counts of assertion clauses. A class's include those of its features, and none that it inherits. */
export interface Contracts {
  preconditions: number;
  postconditions: number;
  invariants: number;
}

export interface GraphNode {
  id: string;
  type: NodeType;
  /** A member is named with its owner: `OrdersService.list`. */
  name: string;
  /** Absent only for a route or an endpoint that is asked for but not declared. */
  file?: string;
  role?: SemanticRole;
  framework?: string;
  /** Components only. */
  isDefaultExport?: boolean;
  /** It is a test or serves one, in a file that is not named as a test. */
  isTest?: boolean;
  /** Components of four or more elements only: a fingerprint of their markup. */
  shape?: string;
  loc?: number;
  /** Endpoints only: the project serves it. */
  declared?: boolean;
  line?: number;
  endLine?: number;
  /** Eiffel's classes and features only, and only those that have a clause. */
  contracts?: Contracts;
}

export interface Source {
  file: string;
  line: number;
}

/** A further place where an edge was seen. A `calls` site also says what it asks for. */
export interface EdgeSite extends Source {
  method?: string;
  path?: string;
}

/** Points from the dependent to what it depends on. */
export interface GraphEdge {
  from: string;
  to: string;
  kind: EdgeKind;
  source: EdgeSite;
  /** Absent means 1. */
  confidence?: number;
  reason?: string;
  /** On `imports`: erased at run time. On `references`: only its type is meant, as in an annotation or `instanceof`. */
  typeOnly?: boolean;
  sites?: EdgeSite[];
  /** On an edge at a route or an endpoint: the apps for which it holds, since apps may share an id. Absent means all. */
  apps?: string[];
  /** In a stored graph only: the finer node from which this edge was lifted. */
  via?: string;
}

/** A reference whose target could not be worked out, and which may hide an edge. */
export interface Unresolved extends Source {
  /**
   * `call`: a call of the member or function `name`. `request`: an HTTP call. `import`: the specifier `name`.
   * `caller`: the library `name` may call the method `from`. `limit`: work on this line stopped at the limit `name`.
   */
  kind: 'call' | 'request' | 'import' | 'caller' | 'limit';
  name: string;
  /** The node that holds the reference. */
  from: string;
  /** On a request that a server makes: its app, whose own endpoints it does not mean. */
  server?: string;
}

/** Why a file is missing from the graph, or only partly in it. */
export interface Problem {
  file: string;
  line?: number;
  message: string;
  /** The file imports nothing of the project, so no dependent can hide in it. */
  hidesNothing?: true;
}

/** What one file, or the join of all files, adds to the graph. No node or edge is in two parts. */
export interface GraphPart {
  nodes: GraphNode[];
  edges: GraphEdge[];
  unresolved: Unresolved[];
  problems: Problem[];
  /** Call sites that end in the project, and in a library or the runtime. */
  calls: { resolved: number; external: number };
}

export function emptyPart(): GraphPart {
  return { nodes: [], edges: [], unresolved: [], problems: [], calls: { resolved: 0, external: 0 } };
}
