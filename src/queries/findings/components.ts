// Findings about single components: the same markup written twice, and too much in one.
import type { Graph } from '../../graph/graph';
import { productNodes } from '../../graph/structure';
import { groupBy } from '../../model/collections';
import { refOf, type NodeRef } from '../results';

export const OVERSIZED_LINES = 300;

export interface SizedComponent extends NodeRef {
  loc: number;
}

export interface DuplicateShape {
  shape: string;
  components: SizedComponent[];
}

/** The groups with the most repeated lines come first. */
export function duplicateShapes(graph: Graph): DuplicateShape[] {
  const shaped = productNodes(graph, 'component').filter((node) => node.shape);
  const lines = ({ components }: DuplicateShape): number => components.reduce((sum, { loc }) => sum + loc, 0);
  return [...groupBy(shaped, (node) => node.shape!)]
    .filter(([, nodes]) => nodes.length > 1)
    .map(([shape, nodes]) => ({ shape, components: nodes.map((node) => ({ ...refOf(node), loc: node.loc ?? 0 })) }))
    .sort((a, b) => lines(b) - lines(a));
}

export function oversizedComponents(graph: Graph): SizedComponent[] {
  return productNodes(graph, 'component')
    .filter((node) => (node.loc ?? 0) >= OVERSIZED_LINES)
    .map((node) => ({ ...refOf(node), loc: node.loc! }))
    .sort((a, b) => b.loc - a.loc);
}
