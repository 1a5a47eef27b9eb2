// The state of the walk over one TypeScript or JavaScript file.
import type { ts as TS } from 'ts-morph';
import type { ExprId, Slot } from '../../model/expressions';
import type { Declaration, SiteUse } from '../../model/facts';
import type { Written } from '../class-members';
import { Walk } from '../walk';
import { ts } from './compiler';
import type { Piece } from './parse';

/** What `this` means. */
export interface Receiver {
  owner: ExprId;
  isStatic: boolean;
  /** Takes note of `this.name = value`. */
  assign?(name: string, value: ExprId): void;
}

export class Lowering extends Walk {
  receiver: Receiver | undefined;
  /** What `infer` has declared in the present conditional type. */
  inferred = new Map<string, ExprId>();
  /** The top-level statement that is being lowered. */
  piece!: Piece;

  lineOf(node: TS.Node): number {
    return this.lineAt(ts.getTokenPosOfNode(node, this.piece.source));
  }

  endLineOf(node: TS.Node): number {
    return this.lineAt(node.end);
  }

  textOf(node: TS.Node): string {
    return this.piece.source.text.slice(ts.getTokenPosOfNode(node, this.piece.source), node.end);
  }

  written(node: TS.Node): Written {
    return { text: this.textOf(node), line: this.lineOf(node), endLine: this.endLineOf(node) };
  }

  site(use: SiteUse, expr: ExprId, node: TS.Node): void {
    this.builder.site(use, expr, this.lineOf(node));
  }

  mark(key: string, expr: ExprId): void {
    this.builder.mark(key, expr, this.textOf(this.piece.statement));
  }

  /** The slot of this name among `slots`, made a node of the graph. */
  declare(slots: Map<string, Slot>, name: string, kind: Declaration['kind'], node: TS.Node): Slot {
    const index = this.builder.declare(name, kind, this.lineOf(node), this.endLineOf(node));
    const slot = slots.get(name) ?? { name, node: index };
    slots.set(name, slot);
    return Object.assign(slot, { node: index, own: true });
  }

  withReceiver<Result>(receiver: Receiver | undefined, lower: () => Result): Result {
    const outer = this.receiver;
    this.receiver = receiver;
    const result = lower();
    this.receiver = outer;
    return result;
  }

  private lineAt(position: number): number {
    return this.piece.linesBefore + this.piece.lines.at(position) + 1;
  }
}
