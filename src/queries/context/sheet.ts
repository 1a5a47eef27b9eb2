// The nodes of one file as a question needs them: the tokens of their names, and which of them each line belongs to.
import type { Graph } from '../../graph/graph';
import { isInTest, ownName } from '../../graph/structure';
import type { GraphNode } from '../../model/graph';
import { lineOwners } from '../line-owners';
import { wordsOf } from '../search';
import { typePriorOf } from './prior';
import type { Rows } from './tokens';

export class Sheet {
  readonly size: number;
  /** Copied out of the nodes, which lie scattered in memory: each one's prior, and its length in lines. */
  readonly typePriors: number[];
  readonly lengths: number[];
  readonly areTests: boolean[];
  /** Whether the file itself is a node. */
  readonly hasSource: boolean;
  /** Where they are kept: the tokens of the names, and of the file's lines. */
  names: Rows | undefined;
  kept: { version: string; lines: Rows } | undefined;
  private runs: Int32Array | undefined;
  private readonly wordCounts: number[];

  constructor(
    readonly file: string,
    readonly nodes: GraphNode[],
  ) {
    this.size = nodes.length;
    this.typePriors = nodes.map(typePriorOf);
    this.lengths = nodes.map(({ type, loc = 1, line = 0, endLine = 0 }) => (type === 'file' ? loc : endLine - line));
    this.areTests = nodes.map(isInTest);
    this.hasSource = nodes.some(({ id, type }) => type === 'file' && id === file);
    this.wordCounts = nodes.map(() => 0);
  }

  wordsInName(index: number): number {
    return (this.wordCounts[index] ||= Math.max(1, wordsOf(ownName(this.nodes[index]!)).length));
  }

  /**
   * Pairs of the first line of a run of lines and its owner's place in `nodes`, the last run first. A run with several
   * owners has several pairs, and an owner from another file is -1.
   */
  owners(graph: Graph): Int32Array {
    return (this.runs ??= this.runsIn(graph));
  }

  private runsIn(graph: Graph): Int32Array {
    const owners = lineOwners(graph, graph.node(this.file)!);
    const places = new Map(this.nodes.map((node, i) => [node, i]));
    const lastLine = owners.nodes.reduce((most, { line = 1, endLine = line }) => Math.max(most, endLine), 0);
    const runs: number[] = [];
    let before: readonly GraphNode[] = [];
    for (let line = 1; line <= lastLine + 1; line++) {
      const here = owners.at(line);
      if (here.length === before.length && here.every((node, i) => node === before[i])) continue;
      for (const node of here) runs.push(places.get(node) ?? -1, line);
      before = here;
    }
    return new Int32Array(runs.reverse());
  }
}
