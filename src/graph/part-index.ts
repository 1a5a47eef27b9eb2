// Groups some items of a graph's parts. Parts wait until it is asked, so a run that only writes the graph pays nothing.
import type { GraphPart } from '../model/graph';
import { Grouping } from './grouping';

export class PartIndex<Item> {
  private readonly grouping: Grouping<Item>;
  private readonly waiting = new Set<GraphPart>();

  constructor(
    private readonly itemsOf: (part: GraphPart) => Item[],
    keyOf: (item: Item) => string,
    compare: (a: Item, b: Item) => number,
  ) {
    this.grouping = new Grouping(keyOf, compare);
  }

  replace(gone: GraphPart[], added: GraphPart[]): void {
    this.grouping.remove(gone.filter((part) => !this.waiting.delete(part)).flatMap(this.itemsOf));
    for (const part of added) this.waiting.add(part);
  }

  /** A part at a step. The graph may change between steps. */
  *catchUp(): Generator<void> {
    for (const part of this.waiting) {
      this.waiting.delete(part);
      yield this.grouping.add(this.itemsOf(part));
    }
  }

  at(key: string): readonly Item[] {
    if (this.waiting.size > 0) Array.from(this.catchUp());
    return this.grouping.at(key);
  }
}
