// If this changes, what depends on it, and how do we know? The rules are in dependency-rules.ts.
import type { Graph } from '../graph/graph';
import { isAddress, withContents } from '../graph/structure';
import type { Visit } from '../graph/walker';
import type { GraphNode, Problem, Unresolved } from '../model/graph';
import { compareNodes } from '../model/order';
import { isTestFile } from '../model/test-files';
import { dependentsWalker, type Effect } from './dependency-rules';
import { compareSites, doubtfulSites, sortedProblems } from './doubts';
import { refOf, roundConfidence, stepOf, type NodeRef, type Step } from './results';
import { assessRisk, type Risk } from './risk';

export type ImpactGroup = 'screens' | 'endpoints' | 'tests' | 'code';

/** The four groups add up to `total`. */
export interface ImpactCounts extends Record<ImpactGroup, number> {
  direct: number;
  total: number;
  /** Unresolved references or unreadable files could hide more: the counts are lower bounds. */
  atLeast: boolean;
}

export interface AffectedNode extends NodeRef {
  group: ImpactGroup;
  /** 1 for a direct dependent. A stepping stone (`overrides`, `has_member`) is in the chain but adds no depth. */
  depth: number;
  /** Of its best chain. */
  confidence: number;
  /** A shortest chain, from this node to the target or to a member of it. */
  chain: Step[];
}

export interface Impact {
  target: NodeRef;
  summary: ImpactCounts;
  risk: Risk;
  /** Complete; by depth, then id. */
  affected: AffectedNode[];
  /** The sites and files that could hide further dependents. */
  unresolved: Unresolved[];
  problems: Problem[];
}

interface Spread {
  /** The target and all that it stands for. */
  targets: GraphNode[];
  /** The nearest visit of each affected node. */
  reached: Map<GraphNode, Visit<Effect>>;
}

export function spread(graph: Graph, target: GraphNode): Spread {
  // Members go first, so that of two chains of one length the more telling one is kept.
  const targets = withContents(graph, target).reverse();
  const reached = new Map<GraphNode, Visit<Effect>>();
  for (const visit of dependentsWalker(graph).walk(targets, 'target')) {
    if (visit.place.isSteppingStone) continue;
    const nearest = reached.get(visit.place.node);
    if (nearest) nearest.confidence = Math.max(nearest.confidence, visit.confidence);
    else reached.set(visit.place.node, visit);
  }
  for (const node of targets) reached.delete(node);
  return { targets, reached };
}

/** Remembers which files are tests: thousands of nodes share them. */
function grouper(): (node: GraphNode) => ImpactGroup {
  const ofFile = new Map<string, ImpactGroup>();
  return (node) => {
    if (isAddress(node)) return node.type === 'route' ? 'screens' : 'endpoints';
    const file = node.file ?? '';
    let group = ofFile.get(file);
    if (!group) ofFile.set(file, (group = isTestFile(file) ? 'tests' : 'code'));
    return group;
  };
}

function count(graph: Graph, { targets, reached }: Spread, groupOf: (node: GraphNode) => ImpactGroup): ImpactCounts {
  const atLeast = sortedProblems(graph).length > 0 || !doubtfulSites(graph, targets, reached.keys()).next().done;
  const counts = { direct: 0, total: reached.size, screens: 0, endpoints: 0, tests: 0, code: 0, atLeast };
  for (const { place, depth } of reached.values()) {
    counts[groupOf(place.node)]++;
    if (depth === 1) counts.direct++;
  }
  return counts;
}

/** Chains share their steps, so that a large impact stays small in memory. */
export function chainBuilder(): (visit: Visit<Effect>) => Step[] {
  const chains = new Map<Visit<Effect>, Step[]>();
  return function chainOf(visit): Step[] {
    if (!visit.edge) return [];
    let chain = chains.get(visit);
    if (!chain) chains.set(visit, (chain = [stepOf(visit.edge)].concat(chainOf(visit.previous!))));
    return chain;
  };
}

export function impact(graph: Graph, target: GraphNode): Impact {
  const found = spread(graph, target);
  const groupOf = grouper();
  const chainOf = chainBuilder();
  const affected = Array.from(found.reached.values(), (visit): AffectedNode => {
    const { node, apps } = visit.place;
    // An address that apps share has one node, which may lie in the other app.
    const { file, line } = apps && visit.edge?.kind === 'routes_to' ? visit.edge.source : node;
    const { id, type, name } = node;
    const confidence = roundConfidence(visit.confidence);
    return { id, type, name, file, line, group: groupOf(node), depth: visit.depth, confidence, chain: chainOf(visit) };
  });
  const summary = count(graph, found, groupOf);
  return {
    target: refOf(target),
    summary,
    risk: assessRisk(summary),
    affected: affected.sort((a, b) => a.depth - b.depth || compareNodes(a, b)),
    unresolved: [...doubtfulSites(graph, found.targets, found.reached.keys())].sort(compareSites),
    problems: sortedProblems(graph),
  };
}

/** The summary of `impact` without chains or lists, for each of some nodes: what a file's lenses need. */
export function impactCounts(graph: Graph, targets: readonly GraphNode[]): ImpactCounts[] {
  const groupOf = grouper();
  return targets.map((target) => count(graph, spread(graph, target), groupOf));
}
