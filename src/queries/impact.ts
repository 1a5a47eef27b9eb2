// If this changes, what depends on it, and how do we know? The rules are in dependency-rules.ts.
import type { Graph } from '../graph/graph';
import { perRevision } from '../graph/per-revision';
import { isAddress, withContents } from '../graph/structure';
import type { Visit } from '../graph/walker';
import type { GraphNode, Problem, Unresolved } from '../model/graph';
import { isTestFile } from '../model/test-files';
import { dependentsWalker, type Effect } from './dependency-rules';
import { doubtfulSites, sortedProblems } from './doubts';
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
  /** Complete, and nearest first. */
  affected: AffectedNode[];
  /** The sites and files that could hide further dependents, the likeliest first. */
  unresolved: Unresolved[];
  problems: Problem[];
}

interface Spread {
  /** The target and all that it stands for. */
  targets: GraphNode[];
  /** The nearest visit of each affected node. */
  visits: Visit<Effect>[];
  affected: GraphNode[];
}

/** Members go first, so that of two chains of one length the more telling one is kept. */
function targetsOf(graph: Graph, target: GraphNode): GraphNode[] {
  return [...withContents(graph, target).slice(1), target];
}

export function spread(graph: Graph, target: GraphNode): Spread {
  return spreadFrom(graph, targetsOf(graph, target));
}

function spreadFrom(graph: Graph, targets: GraphNode[]): Spread {
  const visits = dependentsWalker(graph).reach(targets, 'target');
  return { targets, visits, affected: visits.map(({ place }) => place.node) };
}

/** Thousands of nodes share a file, and the test for it is a costly pattern. */
const groupsOfFiles = perRevision(() => new Map<string, ImpactGroup>());

function groupOf(node: GraphNode, ofFile: Map<string, ImpactGroup>): ImpactGroup {
  if (isAddress(node)) return node.type === 'route' ? 'screens' : 'endpoints';
  const file = node.file ?? '';
  let group = ofFile.get(file);
  if (!group) ofFile.set(file, (group = isTestFile(file) ? 'tests' : 'code'));
  return group;
}

function count(graph: Graph, targets: GraphNode[], affected: GraphNode[], direct: number): ImpactCounts {
  const atLeast =
    sortedProblems(graph).some(({ hidesNothing }) => !hidesNothing) ||
    !doubtfulSites(graph, targets, affected).next().done;
  const counts = { direct, total: affected.length, screens: 0, endpoints: 0, tests: 0, code: 0, atLeast };
  const groups = groupsOfFiles(graph);
  for (const node of affected) counts[groupOf(node, groups)]++;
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
  return { target: refOf(target), ...impactOfAll(graph, targetsOf(graph, target)) };
}

/** Of several nodes that change together. Each stands only for itself. */
export function impactOfAll(graph: Graph, targets: GraphNode[]): Omit<Impact, 'target'> {
  const found = spreadFrom(graph, targets);
  const groups = groupsOfFiles(graph);
  const chainOf = chainBuilder();
  const affected = found.visits.map((visit): AffectedNode => {
    const { node, apps } = visit.place;
    // An address that apps share has one node, which may lie in the other app.
    const { file, line } = apps && visit.edge?.kind === 'routes_to' ? visit.edge.source : node;
    const { id, type, name } = node;
    const confidence = roundConfidence(visit.confidence);
    return {
      id,
      type,
      name,
      file,
      line,
      group: groupOf(node, groups),
      depth: visit.depth,
      confidence,
      chain: chainOf(visit),
    };
  });
  const summary = count(graph, found.targets, found.affected, affected.filter(({ depth }) => depth === 1).length);
  return {
    summary,
    risk: assessRisk(summary),
    affected,
    unresolved: [...doubtfulSites(graph, found.targets, found.affected)].flat(),
    problems: sortedProblems(graph),
  };
}

/** The summary of `impact` without chains or lists, for each of some nodes: what a file's lenses need. */
export function impactCounts(graph: Graph, targets: readonly GraphNode[]): ImpactCounts[] {
  return targets.map((target) => {
    const starts = targetsOf(graph, target);
    const { nodes, direct } = dependentsWalker(graph).sweep(starts, 'target');
    return count(graph, starts, nodes, direct);
  });
}
