// Where a question's terms are: in which nodes' names, places and own lines. A common word is in tens of thousands of
// nodes, so they are held as parallel lists of numbers.
import type { Graph } from '../../graph/graph';
import type { GraphNode } from '../../model/graph';
import type { RowScanner } from './row-scanner';
import type { Sheet } from './sheet';
import type { SheetTokens } from './text-index';

const WEIGHT = { name: 2, place: 1 };

export class Findings {
  readonly nodes: GraphNode[] = [];
  /** For each node: its place in its sheet, the terms that it holds, and those in its own name. Terms are bits. */
  readonly places: number[] = [];
  readonly held: number[] = [];
  readonly inName: number[] = [];
  /** For each term that a node holds, in order: how well its name or place fits, and the sum of its lines' fits. */
  readonly titled: number[] = [];
  readonly lines: number[] = [];
  /** By file: its nodes are those from `start` up to `end`. */
  readonly spans = new Map<string | undefined, { sheet: Sheet; start: number; end: number }>();
  /** For each term: how many of the nodes hold it. */
  readonly counts: number[];

  /** Of the sheet at hand: fits by row and term, sums by node and term, and for each node whether it holds a term. */
  private names = new Float64Array();
  private bodies = new Float64Array();
  private isHolder = new Uint8Array();

  constructor(
    private readonly graph: Graph,
    private readonly scanner: RowScanner,
    private readonly terms: number,
  ) {
    this.counts = Array.from({ length: terms }, () => 0);
  }

  add(sheet: Sheet, { names: nameRows, lines }: SheetTokens): void {
    const { terms, scanner } = this;
    const count = sheet.size;
    if (this.isHolder.length <= count) {
      this.isHolder = new Uint8Array(2 * count);
      this.names = new Float64Array(4 * count * terms);
      this.bodies = new Float64Array(2 * count * terms);
    }
    const { names, bodies, isHolder } = this;
    let isHit = false;
    for (scanner.open(nameRows); scanner.next(); isHit = true) {
      const { row } = scanner;
      scanner.addFitsTo(names, row * terms);
      if (row % 2 === 0 && row < 2 * count) isHolder[row / 2] = 1;
    }
    let owners: Int32Array | undefined;
    if (lines) scanner.open(lines);
    for (let run = 0; lines && scanner.next(); isHit = true) {
      owners ??= sheet.owners(this.graph);
      while (owners[run]! > scanner.row) run += 2;
      for (let same = run; same < owners.length && owners[same] === owners[run]; same += 2) {
        const owner = owners[same + 1]!;
        if (owner < 0) continue;
        scanner.addFitsTo(bodies, owner * terms);
        isHolder[owner] = 1;
      }
    }
    if (!isHit) return;
    const start = this.nodes.length;
    for (let index = 0; index < count; index++) if (isHolder[index]) this.take(sheet, index);
    if (this.nodes.length > start) this.spans.set(sheet.file, { sheet, start, end: this.nodes.length });
    names.fill(0, 0, (2 * count + 1) * terms);
  }

  private take(sheet: Sheet, index: number): void {
    const { terms, names, bodies } = this;
    const own = 2 * index * terms;
    const path = 2 * sheet.size * terms;
    let inName = 0;
    let termsInName = 0;
    for (let term = 0; term < terms; term++) {
      if (names[own + term] === 0) continue;
      inName |= 1 << term;
      termsInName++;
    }
    // Of two names with the same terms, the one with fewer other words is nearer.
    const closeness = 0.6 + 0.4 * Math.min(1, termsInName && termsInName / sheet.wordsInName(index));
    let held = 0;
    for (let term = 0; term < terms; term++) {
      const inPlace = Math.max(names[own + terms + term]!, names[path + term]!);
      const lines = bodies[index * terms + term]!;
      if (inPlace + lines === 0) continue;
      held |= 1 << term;
      this.counts[term]!++;
      this.titled.push(Math.max(WEIGHT.name * closeness * names[own + term]!, WEIGHT.place * inPlace));
      this.lines.push(lines);
      bodies[index * terms + term] = 0;
    }
    this.isHolder[index] = 0;
    this.nodes.push(sheet.nodes[index]!);
    this.places.push(index);
    this.held.push(held);
    this.inName.push(inName);
  }
}
