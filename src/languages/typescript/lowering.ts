// The state of the walk over one TypeScript or JavaScript file.
import type { ts as TS } from 'ts-morph';
import type { ExprId, FunctionExpr, Slot } from '../../model/expressions';
import type { Declaration, SiteUse } from '../../model/facts';
import type { FactsBuilder } from '../facts-builder';
import { Locals } from '../locals';
import { ts } from './compiler';
import type { Piece } from './parse';

/** Yields the type that the context demands of an expression. It is lazy since few expressions need it. */
export type Expectation = ((() => ExprId) & { isStated?: true }) | undefined;

/** The expectation that an annotation makes. */
export function stated(type: ExprId | undefined): Expectation {
  return type === undefined ? undefined : Object.assign(() => type, { isStated: true as const });
}

export interface OpenFunction {
  expr: FunctionExpr;
  parameterBit: number;
  expectedResult: Expectation;
  /** The tests of the enclosing branches. */
  tests: ExprId[];
  /** Tests that hold because the code would else have left already. */
  passed: ExprId[];
}

/** What `this` means. */
export interface Receiver {
  owner: ExprId;
  isStatic: boolean;
  /** Takes note of `this.name = value`. */
  assign?(name: string, value: ExprId): void;
}

export class Lowering {
  readonly locals: Locals;
  /** From the outermost to the present one. */
  readonly functions: OpenFunction[] = [];
  receiver: Receiver | undefined;
  /** What `infer` has declared in the present conditional type. */
  inferred = new Map<string, ExprId>();
  /** The top-level statement that is being lowered. */
  piece!: Piece;
  /** Steps that need all top-level names to be known. */
  readonly atEnd: (() => void)[] = [];

  constructor(readonly builder: FactsBuilder) {
    this.locals = new Locals(builder);
  }

  lineOf(node: TS.Node): number {
    return this.lineAt(ts.getTokenPosOfNode(node, this.piece.source));
  }

  endLineOf(node: TS.Node): number {
    return this.lineAt(node.end);
  }

  textOf(node: TS.Node): string {
    return this.piece.source.text.slice(ts.getTokenPosOfNode(node, this.piece.source), node.end);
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

  /** Lowers code that runs only if `test` holds. */
  inBranch(test: ExprId, lower: () => void): void {
    const tests = this.functions.at(-1)?.tests;
    tests?.push(test);
    this.locals.inBranch(test, lower);
    tests?.pop();
  }

  private lineAt(position: number): number {
    return this.piece.linesBefore + this.piece.lines.at(position) + 1;
  }
}
