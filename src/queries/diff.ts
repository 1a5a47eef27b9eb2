// What changed in structure between two graphs. Lines do not count, and what follows from a move is no further change.
import type { Graph } from '../graph/graph';
import { withContents } from '../graph/structure';
import { nodesThatMayDiffer } from '../graph/unshared';
import type { GraphEdge, GraphNode } from '../model/graph';
import { compareEdges, compareNodes, compareText } from '../model/order';
import { endpointChanges } from './diff-parts/endpoints';
import { newCycles, newPackageDependencies } from './diff-parts/imports';
import { isContainment } from './diff-parts/likeness';
import { declaredIn, findMoves, type Pairing } from './diff-parts/moves';
import type { Degree, DegreeChange, EndpointChange, GraphDiff, Move, Sides, Tally } from './diff-parts/types';
import { refOf, stepOf, type NodeRef, type Step } from './results';

export type * from './diff-parts/types';

type Translate = (id: string) => string;

function nodesOnlyIn(graph: Graph, other: Graph, idThere: Translate): NodeRef[] {
  const isThere = ({ id, type, file }: GraphNode): boolean => {
    const twin = other.node(idThere(id));
    return twin?.type === type && (file === undefined || twin.file !== undefined);
  };
  return nodesThatMayDiffer(graph, other)
    .filter((node) => !isThere(node))
    .sort(compareNodes)
    .map(refOf);
}

function edgesOnlyIn(graph: Graph, other: Graph, idThere: Translate): GraphEdge[] {
  const found: GraphEdge[] = [];
  for (const { id } of nodesThatMayDiffer(graph, other)) {
    const theirs = other.outgoing(idThere(id));
    let keys: Set<string> | undefined;
    graph.outgoing(id).forEach((edge, i) => {
      // Both lists are sorted, and most are equal.
      if (theirs[i]?.to === edge.to && theirs[i].kind === edge.kind) return;
      keys ??= new Set(theirs.map(({ kind, to }) => `${kind} ${to}`));
      if (![edge.to, idThere(edge.to)].some((to) => keys!.has(`${edge.kind} ${to}`))) found.push(edge);
    });
  }
  return found;
}

/** Leaves out the edges that hold a moved node, and the imports that come and go with one. */
function withoutEchoes(graph: Graph, edges: GraphEdge[], moved: NodeRef[], idThere: Translate): Step[] {
  const imports = new Set<string>();
  const fileOf = (id: string): string | undefined => graph.node(id)?.file;
  for (const { id } of moved.filter(({ type }) => type !== 'file')) {
    for (const part of withContents(graph, graph.node(id)!)) {
      for (const { from, to } of [...graph.incoming(part.id), ...graph.outgoing(part.id)]) {
        imports.add(`${fileOf(from)}\0${fileOf(to)}`);
      }
    }
  }
  const isEcho = (edge: GraphEdge): boolean =>
    isContainment(edge)
      ? idThere(edge.to) !== edge.to
      : edge.kind === 'imports' && imports.has(`${edge.from}\0${edge.to}`);
  return edges
    .filter((edge) => !isEcho(edge))
    .sort(compareEdges)
    .map(stepOf);
}

function changedEdges({ before, after, newId, oldId }: Pairing, moves: Move[]): Sides<Step> {
  const moved = moves.filter(({ how }) => how !== 'renamed');
  const origins = moved.map((move) => move.before);
  return {
    added: withoutEchoes(after, edgesOnlyIn(after, before, oldId), moved, oldId),
    removed: withoutEchoes(before, edgesOnlyIn(before, after, newId), origins, newId),
  };
}

function tally<Item, Key extends string>(lists: Sides<Item>, keyOf: (item: Item) => Key): Partial<Record<Key, Tally>> {
  const tallies: Partial<Record<Key, Tally>> = {};
  for (const side of ['added', 'removed'] as const) {
    for (const item of lists[side]) (tallies[keyOf(item)] ??= { added: 0, removed: 0 })[side]++;
  }
  return tallies;
}

function degreeChanges({ before, after, newId, oldId }: Pairing, changed: Step[]): DegreeChange[] {
  const degreeIn = (graph: Graph, id: string): Degree => ({
    in: graph.incoming(id).length,
    out: graph.outgoing(id).length,
  });
  const size = (change: DegreeChange): number =>
    Math.abs(change.after.in - change.before.in) + Math.abs(change.after.out - change.before.out);
  return [...new Set(changed.flatMap(({ from, to }) => [newId(from), newId(to)]))]
    .filter((id) => before.node(oldId(id)) && after.node(id))
    .map((id) => ({ ...refOf(after.node(id)!), before: degreeIn(before, oldId(id)), after: degreeIn(after, id) }))
    .filter((change) => size(change) > 0)
    .sort((a, b) => size(b) - size(a) || compareText(a.id, b.id));
}

/** A call that was left behind has not changed, and the undeclared endpoint that it now ends at is nothing new. */
function dropStrandedCalls(
  { after, newId }: Pairing,
  endpoints: EndpointChange[],
  nodes: Sides<NodeRef>,
  edges: Sides<Step>,
): void {
  const callers = new Set(edges.removed.map(({ from, to }) => `${newId(from)}\0${to}`));
  const stranded = endpoints.flatMap(({ id, calls }) =>
    calls.flatMap(({ from, to }) => (!declaredIn(after, to) && callers.has(`${from}\0${id}`) ? { from, to, id } : [])),
  );
  const standIns = new Set(stranded.map(({ to }) => to));
  const calls = new Set(stranded.flatMap(({ from, to, id }) => [`${from}\0${to}`, `${from}\0${id}`]));
  const isOther = ({ from, to, kind }: Step): boolean => kind !== 'calls' || !calls.has(`${newId(from)}\0${to}`);
  nodes.added = nodes.added.filter(({ id }) => !standIns.has(id));
  edges.added = edges.added.filter(isOther);
  edges.removed = edges.removed.filter(isOther);
}

/** `packageFolders` are the folders that hold a package now. */
export function diffGraphs(before: Graph, after: Graph, packageFolders: string[] = []): GraphDiff {
  const { pairing, moves } = findMoves(before, after);
  const nodes = {
    added: nodesOnlyIn(after, before, pairing.oldId),
    removed: nodesOnlyIn(before, after, pairing.newId),
  };
  const edges = changedEdges(pairing, moves);
  const alerts = endpointChanges(pairing, edges);
  dropStrandedCalls(pairing, alerts.endpoints, nodes, edges);
  return {
    ...alerts,
    cycles: newCycles(pairing),
    packageDependencies: newPackageDependencies(pairing, packageFolders),
    moves,
    nodes: { ...nodes, byType: tally(nodes, (node) => node.type) },
    edges: { ...edges, byKind: tally(edges, (edge) => edge.kind) },
    degrees: degreeChanges(pairing, [...edges.added, ...edges.removed]),
  };
}
