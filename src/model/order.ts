// The one order of all sorted output: by code unit, so that it is the same on every machine.
import type { GraphEdge, GraphNode, Problem, Source, Unresolved } from './graph';

export function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

export function compareNodes(a: Pick<GraphNode, 'id'>, b: Pick<GraphNode, 'id'>): number {
  return compareText(a.id, b.id);
}

export function compareEdges(a: GraphEdge, b: GraphEdge): number {
  return compareText(a.from, b.from) || compareText(a.kind, b.kind) || compareText(a.to, b.to);
}

export function compareSources(a: Source, b: Source): number {
  return compareText(a.file, b.file) || a.line - b.line;
}

export function compareUnresolved(a: Unresolved, b: Unresolved): number {
  return compareSources(a, b) || compareText(a.name, b.name) || compareText(a.from, b.from);
}

export function compareProblems(a: Problem, b: Problem): number {
  return compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0) || compareText(a.message, b.message);
}
