// An impact in pieces, for a tree that unfolds: totals first, and each group's rows a page at a time.
import type { Graph } from '../graph/graph';
import { perRevision } from '../graph/per-revision';
import type { GraphNode, Source } from '../model/graph';
import { impact, spread, wholeChain, type AffectedNode, type Impact, type ImpactGroup } from './impact';
import type { Step } from './results';

export interface ImpactOutline extends Pick<Impact, 'target' | 'summary' | 'risk'> {
  /** How many unresolved references and problems could hide more. */
  gaps: number;
}

export interface NamedStep extends Step {
  fromName: string;
  toName: string;
}

export type AffectedRow = Omit<AffectedNode, 'chain'>;

export interface Gap extends Source {
  text: string;
}

/** A tree asks many small questions about one target. */
const latest = perRevision((): { impact?: Impact } => ({}));

function impactOf(graph: Graph, target: GraphNode): Impact {
  const kept = latest(graph);
  if (kept.impact?.target.id !== target.id) kept.impact = impact(graph, target);
  return kept.impact;
}

export function impactOutline(graph: Graph, node: GraphNode): ImpactOutline {
  const { target, summary, risk, unresolved, problems } = impactOf(graph, node);
  return { target, summary, risk, gaps: unresolved.length + problems.length };
}

/** Nearest first, from row `start` up to `end`. */
export function affectedRows(
  graph: Graph,
  target: GraphNode,
  group: ImpactGroup,
  start: number,
  end: number,
): AffectedRow[] {
  return impactOf(graph, target)
    .affected.filter((node) => node.group === group)
    .slice(start, end)
    .map((node) => ({ ...node, chain: undefined }));
}

export function gapRows(graph: Graph, target: GraphNode, start: number, end: number): Gap[] {
  const { problems, unresolved } = impactOf(graph, target);
  return [
    ...problems.map(({ file, line = 1, message }) => ({ file, line, text: message })),
    ...unresolved.map(({ file, line, kind, name }) => ({ file, line, text: `unresolved ${kind} ${name}` })),
  ].slice(start, end);
}

/** From an affected node to the target. */
export function chainOf(graph: Graph, target: GraphNode, affected: string): NamedStep[] {
  const visit = spread(graph, target).visits.find(({ place }) => place.node.id === affected);
  const chain = visit ? wholeChain(visit) : [];
  return chain.map((step) => ({ ...step, fromName: graph.node(step.from)!.name, toName: graph.node(step.to)!.name }));
}
