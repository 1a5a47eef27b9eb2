// What "depends on" means, written once: upwards for impact, downwards for trace and map. docs/impact.md explains it.
import type { Surroundings, WalkRules } from '../graph/places';
import { ownerOf } from '../graph/structure';
import { walkerBy } from '../graph/walker';
import type { EdgeKind, GraphEdge, GraphNode } from '../model/graph';

const DEPENDENCY_KINDS: ReadonlySet<EdgeKind> = new Set<EdgeKind>([
  'invokes',
  'references',
  'renders',
  'uses',
  'calls',
  'routes_to',
  'inherits',
  'injects',
]);

export function isDependency(edge: GraphEdge): boolean {
  return DEPENDENCY_KINDS.has(edge.kind);
}

function isTypeMention(edge: GraphEdge): boolean {
  return edge.kind === 'references' && edge.typeOnly === true;
}

export function isRuntimeDependency(edge: GraphEdge): boolean {
  return isDependency(edge) && !isTypeMention(edge);
}

/** Reaching one member gives an edge to that member, so an edge that ends at such an owner uses all that it holds. */
function isPlainObject(node: GraphNode | undefined): boolean {
  return node?.type === 'variable' || node?.type === 'context';
}

/**
 * Whether an edge means that very method, and none of its overriders: `super.save()` inside an override of `save`,
 * or the handler or guard of an endpoint, whose class the framework makes itself.
 */
function isExact(graph: Surroundings, { from, to, kind }: GraphEdge): boolean {
  const isBound =
    graph.node(from)?.type === 'api'
      ? kind !== 'invokes'
      : graph.outgoing(from).some((edge) => edge.kind === 'overrides' && edge.to === to);
  return isBound && !isTypeDeclaration(ownerOf(graph, to));
}

/** `uses` at a store is not such a use: a selector has its own edge to the action that it picks. */
function takesWhole(edge: GraphEdge): boolean {
  return edge.kind === 'references' || edge.kind === 'invokes';
}

function isForeignKey(graph: Surroundings, { from, to, kind }: GraphEdge): boolean {
  return kind === 'uses' && graph.node(from)?.type === 'entity' && graph.node(to)?.type === 'entity';
}

function canBeOverridden(node: GraphNode | undefined): boolean {
  return node?.type === 'method' || node?.type === 'property';
}

function isTypeDeclaration(node: GraphNode | undefined): boolean {
  return node?.type === 'interface' || node?.type === 'type';
}

/** How a change reaches a node. */
export type Effect =
  | 'target'
  /** It overrides the target, so its signature follows the target's. */
  | 'overrider'
  /** Its type may change, as well as what it does. */
  | 'type'
  | 'behaviour'
  /** It imports the target file, links to the target route, or has a foreign key to an affected table: its users are not affected. */
  | 'neighbour'
  /** Stepping stones: the base of an affected overrider, and the object that holds an affected member. */
  | 'base'
  | 'holder'
  | 'typed holder';

function isHolder(effect: Effect): boolean {
  return effect === 'holder' || effect === 'typed holder';
}

function changesType(effect: Effect): boolean {
  return effect === 'target' || effect === 'overrider' || effect === 'type' || effect === 'typed holder';
}

function effectOn(graph: Surroundings, edge: GraphEdge, cause: Effect): Effect {
  const dependent = graph.node(edge.from);
  if (isForeignKey(graph, edge)) return 'neighbour';
  if (isTypeDeclaration(dependent)) return 'type';
  if (!changesType(cause)) return 'behaviour';
  if (edge.kind === 'inherits') return 'type';
  if (dependent?.type === 'method') return isTypeMention(edge) ? 'type' : 'behaviour';
  // A value takes its type from what it is made of, as a schema does from the schemas inside it.
  return dependent?.type === 'property' || dependent?.type === 'variable' ? 'type' : 'behaviour';
}

const DEPENDENTS: WalkRules<Effect> = {
  isSteppingStone: (effect) => effect === 'base' || isHolder(effect),
  moves(graph, node, effect, move) {
    const isTarget = effect === 'target';
    if (effect === 'neighbour' || (node.type === 'route' && !isTarget)) return;
    for (const edge of graph.incoming(node.id)) {
      if (isDependency(edge)) {
        if (isTypeMention(edge) && !changesType(effect)) continue;
        if (isHolder(effect) && !takesWhole(edge)) continue;
        if (effect === 'base' && isExact(graph, edge)) continue;
        move(edge, edge.from, effectOn(graph, edge, effect));
      } else if (edge.kind === 'has_member') {
        if (isPlainObject(graph.node(edge.from)))
          move(edge, edge.from, changesType(effect) ? 'typed holder' : 'holder');
      } else if (edge.kind === 'overrides') {
        if (isTarget || effect === 'overrider') move(edge, edge.from, 'overrider');
      } else if (isTarget && edge.kind === 'imports') {
        move(edge, edge.from, node.type === 'file' ? 'neighbour' : 'behaviour');
      } else if (isTarget && edge.kind === 'navigates_to') {
        move(edge, edge.from, 'neighbour');
      }
    }
    if (canBeOverridden(node)) {
      for (const edge of graph.outgoing(node.id)) if (edge.kind === 'overrides') move(edge, edge.to, 'base');
    } else if (isTarget && node.type === 'file') {
      for (const edge of inlineEndpoints(graph, node)) move(edge, edge.to, 'behaviour');
    }
  },
};

/** The `defines` edges to those endpoints of a file that have no handler there to be reached through. */
function inlineEndpoints(graph: Surroundings, file: GraphNode): GraphEdge[] {
  const isHandledHere = (edge: GraphEdge): boolean =>
    edge.kind === 'routes_to' && graph.node(edge.to)?.file === file.id;
  return graph
    .outgoing(file.id)
    .filter(({ kind, to }) => kind === 'defines' && graph.node(to)?.type === 'api')
    .filter(({ to }) => !graph.outgoing(to).some(isHandledHere));
}

/** How running code reaches a node: `exact` is the node itself, without its overriders or its members. */
export type Reach = 'any' | 'exact';

const DEPENDENCIES: WalkRules<Reach> = {
  isSteppingStone: () => false,
  moves(graph, node, reach, move) {
    for (const edge of graph.outgoing(node.id)) {
      if (isRuntimeDependency(edge) && !isForeignKey(graph, edge)) {
        const to = graph.node(edge.to);
        const isAlone = isPlainObject(to) ? !takesWhole(edge) : canBeOverridden(to) && isExact(graph, edge);
        move(edge, edge.to, isAlone ? 'exact' : 'any');
      } else if (edge.kind === 'has_member' && reach === 'any' && isPlainObject(node)) {
        move(edge, edge.to, 'any');
      }
    }
    if (reach === 'any' && canBeOverridden(node)) {
      for (const edge of graph.incoming(node.id)) if (edge.kind === 'overrides') move(edge, edge.from, 'any');
    }
  },
};

export const dependentsWalker = walkerBy(DEPENDENTS);
export const dependenciesWalker = walkerBy(DEPENDENCIES);
