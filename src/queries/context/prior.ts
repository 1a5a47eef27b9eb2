// How likely a node of its kind is to be what a question is after.
import { isInTest } from '../../graph/structure';
import type { GraphNode, NodeType } from '../../model/graph';
import type { Question } from './question';

const TEST_PRIOR = 0.15;
const PRIOR: Partial<Record<NodeType, number>> = {
  ...{ class: 0.6, service: 0.5, controller: 0.5, entity: 0.6, variable: 0.55, route: 0.6, enum: 0.5 },
  ...{ interface: 0.4, type: 0.35, property: 0.3, module: 0.3, file: 0.3 },
};

export function typePriorOf({ type }: GraphNode): number {
  return PRIOR[type] ?? 1;
}

export function priorBy(typePrior: number, isTest: boolean, { asksForTests }: Question): number {
  if (!isTest) return typePrior;
  return asksForTests ? 1 : TEST_PRIOR * typePrior;
}

export function priorOf(node: GraphNode, question: Question): number {
  return priorBy(typePriorOf(node), isInTest(node), question);
}
