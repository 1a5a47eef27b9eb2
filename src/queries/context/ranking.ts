// The nodes that hold a word of a question, and their scores. Only the best few are ever put in order.
import type { GraphNode } from '../../model/graph';
import { compareNodes } from '../../model/order';
import type { Findings } from './findings';

export class Ranking {
  private readonly top: number;

  constructor(
    private readonly found: Pick<Findings, 'nodes' | 'inName' | 'spans'>,
    /** For each of the nodes. */
    private readonly scores: Float64Array,
    /** By the term's index; 0 for one that occurs nowhere. */
    readonly rarity: number[],
  ) {
    let top = 0;
    for (let i = 0; i < scores.length; i++) top = Math.max(top, scores[i]!);
    this.top = top || 1;
  }

  get size(): number {
    return this.scores.length;
  }

  get isInSomeName(): boolean {
    return this.found.inName.some((bits) => bits !== 0);
  }

  /** The best is 1, and a node without any term has 0. */
  scoreOf(node: GraphNode): number {
    const index = this.indexOf(node);
    return index === undefined ? 0 : this.scores[index]! / this.top;
  }

  hasInName(node: GraphNode, term: number): boolean {
    const index = this.indexOf(node);
    return index !== undefined && (this.found.inName[index]! & (1 << term)) !== 0;
  }

  /** Best first. With `term`, only those that have it in their own name. */
  *best(least = 0, term?: number): Generator<GraphNode> {
    // In bands, each sorted when it is reached.
    for (let above = Infinity, floor = 1; above > least; above = floor) {
      floor = Math.max(least, floor > 0.01 ? floor / 2 : 0);
      for (const index of this.band(floor, above, term)) yield this.found.nodes[index]!;
    }
  }

  private band(floor: number, above: number, term: number | undefined): number[] {
    const { scores, top } = this;
    const { nodes, inName } = this.found;
    const band: number[] = [];
    for (let i = 0; i < scores.length; i++) {
      const score = scores[i]! / top;
      if (score >= floor && score < above && (term === undefined || inName[i]! & (1 << term))) band.push(i);
    }
    return band.sort((a, b) => scores[b]! / top - scores[a]! / top || compareNodes(nodes[a]!, nodes[b]!));
  }

  private indexOf(node: GraphNode): number | undefined {
    const { start = 0, end = 0 } = this.found.spans.get(node.file) ?? {};
    for (let i = start; i < end; i++) if (this.found.nodes[i] === node) return i;
    return undefined;
  }
}
