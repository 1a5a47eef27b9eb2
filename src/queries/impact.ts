// If this changes, what depends on it, and how do we know? The rules are in dependency-rules.ts.
import type { Graph } from '../graph/graph';
import { endsOf, isAddress, isInTest, withContents } from '../graph/structure';
import { SETS_PER_SWEEP, sweep } from '../graph/sweep';
import type { Visit } from '../graph/walker';
import type { GraphNode, Problem, Unresolved } from '../model/graph';
import { dependentsWalker, type Effect } from './dependency-rules';
import { allDoubtfulSites, doubtfulSites, sortedProblems } from './doubts';
import { refOf, roundConfidence, stepOf, type NodeRef, type Step } from './results';
import { assessRisk, type Risk } from './risk';

/** Whole chains would grow with the square of the depth. */
export const LONGEST_CHAIN = 50;
const GROUPS = ['screens', 'endpoints', 'tests', 'code'] as const;
export type ImpactGroup = (typeof GROUPS)[number];
type Tally = Record<ImpactGroup, number>;

/** The four groups add up to `total`. */
export interface ImpactCounts extends Tally {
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
  /** A shortest chain, from this node to the target or to a member of it. Past `LONGEST_CHAIN` steps, the chain of the last dependent in it goes on. */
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

export interface Spread {
  /** The target and all that it stands for. */
  targets: GraphNode[];
  /** The nearest visit of each affected node. */
  visits: Visit<Effect>[];
  affected: GraphNode[];
}

/** Members go first, so that of two chains of one length the more telling one is kept. */
function targetsOf(graph: Graph, target: GraphNode): GraphNode[] {
  return [...new Set([...withContents(graph, target).slice(1), ...endsOf(graph, target.id, 'declares'), target])];
}

export function spread(graph: Graph, target: GraphNode): Spread {
  return spreadFrom(graph, targetsOf(graph, target));
}

/** `spread`, walked once for each node. For one answer. */
export function spreader(graph: Graph): (target: GraphNode) => Spread {
  const known = new Map<GraphNode, Spread>();
  return (target) => known.get(target) ?? known.set(target, spread(graph, target)).get(target)!;
}

function spreadFrom(graph: Graph, targets: GraphNode[]): Spread {
  const visits = dependentsWalker(graph).reach(targets, 'target');
  return { targets, visits, affected: visits.map(({ place }) => place.node) };
}

function groupOf(node: GraphNode): ImpactGroup {
  if (isAddress(node)) return node.type === 'route' ? 'screens' : 'endpoints';
  return isInTest(node) ? 'tests' : 'code';
}

function emptyTally(): Tally {
  return { screens: 0, endpoints: 0, tests: 0, code: 0 };
}

function summaryOf(graph: Graph, tally: Tally, direct: number, isDoubtful: () => boolean): ImpactCounts {
  const atLeast = sortedProblems(graph).some(({ hidesNothing }) => !hidesNothing) || isDoubtful();
  return { direct, total: GROUPS.reduce((sum, group) => sum + tally[group], 0), ...tally, atLeast };
}

/** All steps from a visit back to its start. */
export function wholeChain(visit: Visit<Effect>): Step[] {
  const steps: Step[] = [];
  for (let at = visit; at.edge; at = at.previous!) steps.push(stepOf(at.edge));
  return steps;
}

/** Chains share their steps, so that a large impact stays small in memory. Ask for the nearest first. */
function chainBuilder(): (visit: Visit<Effect>) => Step[] {
  const chains = new Map<Visit<Effect>, Step[]>();
  return (visit) => {
    const steps: Step[] = [];
    let at = visit;
    for (; at.edge && !chains.has(at) && steps.length < LONGEST_CHAIN; at = at.previous!) steps.push(stepOf(at.edge));
    const chain = steps.concat(chains.get(at) ?? []);
    if (chain.length > LONGEST_CHAIN) chain.length = LONGEST_CHAIN;
    chains.set(visit, chain);
    return chain;
  };
}

export function impact(graph: Graph, target: GraphNode): Impact {
  return { target: refOf(target), ...impactOfAll(graph, targetsOf(graph, target)) };
}

/** Of several nodes that change together. Each stands only for itself. */
export function impactOfAll(graph: Graph, targets: GraphNode[]): Omit<Impact, 'target'> {
  const found = spreadFrom(graph, targets);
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
      group: groupOf(node),
      depth: visit.depth,
      confidence,
      chain: chainOf(visit),
    };
  });
  const tally = emptyTally();
  for (const { group } of affected) tally[group]++;
  const unresolved = allDoubtfulSites(graph, found.targets, found.affected);
  const summary = summaryOf(
    graph,
    tally,
    affected.filter(({ depth }) => depth === 1).length,
    () => unresolved.length > 0,
  );
  return {
    summary,
    risk: assessRisk(summary),
    affected,
    unresolved,
    problems: sortedProblems(graph),
  };
}

function sweepCounts(graph: Graph, targets: readonly GraphNode[]): ImpactCounts[] {
  const sets = targets.map((target) => targetsOf(graph, target));
  const { found, reachedBy, directlyBy } = sweep(dependentsWalker(graph).places, sets, 'target');
  // Far fewer combinations of targets occur than nodes, so each group's nodes are first counted by combination.
  const byBits = GROUPS.map(() => new Map<number, number>());
  found.forEach((place, at) => {
    if (place.label < 0) place.label = GROUPS.indexOf(groupOf(place.node));
    const counts = byBits[place.label]!;
    counts.set(reachedBy[at]!, (counts.get(reachedBy[at]!) ?? 0) + 1);
  });
  return sets.map((starts, i) => {
    const has = (bits: number): boolean => (bits & (1 << i)) !== 0;
    const tally = emptyTally();
    GROUPS.forEach((group, label) => {
      let total = 0;
      byBits[label]!.forEach((count, bits) => has(bits) && (total += count));
      tally[group] = total;
    });
    const affected = {
      *[Symbol.iterator](): Iterator<GraphNode> {
        for (let at = 0; at < found.length; at++) if (has(reachedBy[at]!)) yield found[at]!.node;
      },
    };
    const isDoubtful = (): boolean => !doubtfulSites(graph, starts, affected).next().done;
    return summaryOf(graph, tally, directlyBy.filter(has).length, isDoubtful);
  });
}

/** The summary of `impact` without chains or lists. Nodes that are asked for together, as a file's, share one pass. */
export function impactCounts(graph: Graph, targets: readonly GraphNode[]): ImpactCounts[] {
  const counts: ImpactCounts[] = [];
  for (let start = 0; start < targets.length; start += SETS_PER_SWEEP) {
    counts.push(...sweepCounts(graph, targets.slice(start, start + SETS_PER_SWEEP)));
  }
  return counts;
}
