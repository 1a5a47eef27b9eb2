// The pieces that the results of all queries share. Results are plain data: they survive JSON and a worker's boundary.
import type { Contracts, GraphEdge, GraphNode } from '../model/graph';

export type NodeRef = Pick<GraphNode, 'id' | 'type' | 'name' | 'file' | 'line'>;

/** An edge as evidence. It keeps the direction that it has in the graph. */
export type Step = Pick<GraphEdge, 'from' | 'to' | 'kind' | 'source' | 'confidence' | 'reason'>;

export function refOf({ id, type, name, file, line }: GraphNode): NodeRef {
  return { id, type, name, file, line };
}

export function stepOf({ from, to, kind, source, confidence, reason }: GraphEdge): Step {
  return confidence === undefined ? { from, to, kind, source } : { from, to, kind, source, confidence, reason };
}

/** Drops the noise of a floating-point product, and never rounds a doubt up to 1 or down to 0. */
export function roundConfidence(confidence: number): number {
  return confidence === 1 ? 1 : Math.min(0.999, Number(confidence.toPrecision(3)));
}

/** `1 screen`, `2 screens`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** `2 preconditions, 1 invariant clause`. */
export function contractsText({ preconditions, postconditions, invariants }: Contracts): string {
  return Object.entries({ precondition: preconditions, postcondition: postconditions, 'invariant clause': invariants })
    .flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []))
    .join(', ');
}
