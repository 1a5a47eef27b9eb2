// Turns the bytes of a stored graph, of any writer of version 2, into a graph, and trusts nothing in them.
// graph.html does that too, so it uses none of Node's API.
import { Graph } from '../graph/graph';
import { UserError } from '../model/errors';
import type { GraphEdge, GraphPart } from '../model/graph';
import { type Bytes, parseJson } from './parse-json';
import { FORMAT_VERSION, type StoredGraph } from './stored-graph';

type Loose = Record<string, unknown>;

const isObject = (value: unknown): value is Loose => typeof value === 'object' && value !== null;
const hasTexts = (value: unknown, ...keys: string[]): value is Loose =>
  isObject(value) && keys.every((key) => typeof value[key] === 'string');
const isListOf = (value: unknown, fits: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.every(fits);
const isSite = (site: unknown): boolean => hasTexts(site, 'file') && typeof site.line === 'number';
const isNode = (node: unknown): boolean =>
  hasTexts(node, 'id', 'type', 'name') && typeof (node.file ?? '') === 'string';
const isEdge = (edge: unknown): boolean =>
  hasTexts(edge, 'from', 'to', 'kind') &&
  (edge.source === undefined || isSite(edge.source)) &&
  isListOf(edge.sites ?? [], isSite);

function isPart(part: unknown): boolean {
  return (
    isObject(part) &&
    isListOf(part.nodes, isNode) &&
    isListOf(part.edges, isEdge) &&
    isListOf(part.unresolved ?? [], (reference) => hasTexts(reference, 'from', 'kind', 'name') && isSite(reference)) &&
    isListOf(part.problems ?? [], (problem) => hasTexts(problem, 'file', 'message'))
  );
}

export async function parseDetail(bytes: Bytes, label: string): Promise<GraphPart> {
  return checkedDetail(await parseJson(bytes, label), label);
}

function checkedDetail(detail: unknown, label: string): GraphPart {
  if (!isPart(detail)) throw new UserError(`${label} is damaged, or is no graph.`);
  const {
    nodes,
    edges,
    unresolved = [],
    problems = [],
    calls,
  } = detail as Partial<GraphPart> & Pick<GraphPart, 'nodes' | 'edges'>;
  return {
    nodes,
    edges,
    unresolved,
    problems,
    calls: { resolved: Number(calls?.resolved) || 0, external: Number(calls?.external) || 0 },
  };
}

/** Throws a UserError that names `label` for a damaged file and for an unknown version. */
export async function parseStoredGraph(bytes: Bytes, label: string): Promise<StoredGraph> {
  const stored = await parseJson(bytes, label);
  if (isObject(stored) && typeof stored.version === 'number' && stored.version !== FORMAT_VERSION) {
    throw new UserError(
      `${label} has format version ${stored.version}, and this release reads only version ${FORMAT_VERSION}.`,
    );
  }
  const isWhole = hasTexts(stored, 'indexedAt') && stored.version === FORMAT_VERSION && isObject(stored.files);
  if (!isWhole || !isPart(stored)) throw new UserError(`${label} is damaged, or is no graph.`);
  const detail = stored.detail === undefined ? undefined : checkedDetail(stored.detail, label);
  return { ...(stored as unknown as StoredGraph), detail };
}

/** The inverse of the split: one graph, without the lifted copies. */
export function toGraph({ nodes: coarseNodes, edges: coarseEdges, detail }: StoredGraph): Graph {
  const nodes = coarseNodes.concat(detail?.nodes ?? []);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const problems = [...(detail?.problems ?? [])];
  const edges: GraphEdge[] = [];
  for (const edge of coarseEdges.filter((edge) => !edge.via).concat(detail?.edges ?? [])) {
    const [from, to] = [byId.get(edge.from), byId.get(edge.to)];
    // Version 2 lets an edge leave out its source; the declaration that it starts at is the nearest thing.
    const source = edge.source ?? { file: from?.file ?? edge.from, line: from?.line ?? 1 };
    // The nodes' own strings take the place of the parsed copies, which are most of a graph's memory.
    if (source.file === from?.file) source.file = from.file;
    if (from && to) edges.push(Object.assign(edge, { from: from.id, to: to.id, source }));
    else
      problems.push({ ...source, message: `The stored edge from ${edge.from} to ${edge.to} lacks one of its nodes.` });
  }
  return Graph.of(nodes, edges, { ...(detail && { unresolved: detail.unresolved, calls: detail.calls }), problems });
}

/** Where a snapshot's `detail` lies. */
export function detailPathOf(snapshotPath: string): string {
  return `${snapshotPath.replace(/\.json$/, '')}.detail.json.gz`;
}
