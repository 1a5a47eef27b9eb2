// What changed in structure between two graphs. Only identity counts: a declaration or an edge that moved is the same.
import type { Graph } from '../graph/graph';
import { nodesWhere } from '../graph/structure';
import type { EdgeKind, GraphEdge, NodeType } from '../model/graph';
import { compareEdges, compareNodes, compareText } from '../model/order';
import { refOf, stepOf, type NodeRef, type Step } from './results';

export interface Tally {
  added: number;
  removed: number;
}

export interface Degree {
  in: number;
  out: number;
}

export interface DegreeChange extends NodeRef {
  before: Degree;
  after: Degree;
}

export interface GraphDiff {
  /** A node whose type changed is in both lists. What was removed has the place that it had before. */
  nodes: { added: NodeRef[]; removed: NodeRef[]; byType: Partial<Record<NodeType, Tally>> };
  edges: { added: Step[]; removed: Step[]; byKind: Partial<Record<EdgeKind, Tally>> };
  /** Of nodes that are in both graphs; the largest change first. */
  degrees: DegreeChange[];
}

function nodesOnlyIn(graph: Graph, other: Graph): NodeRef[] {
  return nodesWhere(graph, (node) => other.node(node.id)?.type !== node.type)
    .sort(compareNodes)
    .map(refOf);
}

/** Both lists are sorted, so one pass finds what each has alone. */
function splitEdges(before: readonly GraphEdge[], after: readonly GraphEdge[], added: Step[], removed: Step[]): void {
  for (let i = 0, j = 0; i < before.length || j < after.length;) {
    const order = i === before.length ? 1 : j === after.length ? -1 : compareEdges(before[i]!, after[j]!);
    if (order < 0) removed.push(stepOf(before[i]!));
    if (order > 0) added.push(stepOf(after[j]!));
    if (order <= 0) i++;
    if (order >= 0) j++;
  }
}

function tally<Item, Key extends string>(
  lists: Record<keyof Tally, Item[]>,
  keyOf: (item: Item) => Key,
): Partial<Record<Key, Tally>> {
  const tallies: Partial<Record<Key, Tally>> = {};
  for (const side of ['added', 'removed'] as const) {
    for (const item of lists[side]) (tallies[keyOf(item)] ??= { added: 0, removed: 0 })[side]++;
  }
  return tallies;
}

function degreeChanges(before: Graph, after: Graph, changed: Step[]): DegreeChange[] {
  const degreeIn = (graph: Graph, id: string): Degree => ({
    in: graph.incoming(id).length,
    out: graph.outgoing(id).length,
  });
  const size = (change: DegreeChange): number =>
    Math.abs(change.after.in - change.before.in) + Math.abs(change.after.out - change.before.out);
  return [...new Set(changed.flatMap(({ from, to }) => [from, to]))]
    .filter((id) => before.node(id) && after.node(id))
    .map((id) => ({ ...refOf(after.node(id)!), before: degreeIn(before, id), after: degreeIn(after, id) }))
    .filter((change) => size(change) > 0)
    .sort((a, b) => size(b) - size(a) || compareText(a.id, b.id));
}

export function diffGraphs(before: Graph, after: Graph): GraphDiff {
  const nodes = { added: nodesOnlyIn(after, before), removed: nodesOnlyIn(before, after) };
  const edges = { added: [] as Step[], removed: [] as Step[] };
  const gone = nodes.removed.filter(({ id }) => !after.node(id));
  for (const { id } of [...after.nodes(), ...gone]) {
    splitEdges(before.outgoing(id), after.outgoing(id), edges.added, edges.removed);
  }
  edges.added.sort(compareEdges);
  edges.removed.sort(compareEdges);
  return {
    nodes: { ...nodes, byType: tally(nodes, (node) => node.type) },
    edges: { ...edges, byKind: tally(edges, (edge) => edge.kind) },
    degrees: degreeChanges(before, after, [...edges.added, ...edges.removed]),
  };
}
