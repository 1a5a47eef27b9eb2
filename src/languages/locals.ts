// Local names and the states that they pass through, for any front end. A reassigned local becomes a new expression.
import { type ExprId, type LocalExpr, UNKNOWN_EXPR } from '../model/expressions';
import type { FactsBuilder } from './facts-builder';

export interface Binding {
  readonly declared: ExprId;
  /** Its state at the present point of the code. */
  current: ExprId;
  /** A bit for each enclosing function on whose parameters it draws. */
  mentions: number;
  readonly functionDepth: number;
  readonly isMutable: boolean;
  /** All its states at once; made on first need. */
  captured?: ExprId;
}

interface Scope {
  parent?: Scope;
  values?: Map<string, Binding>;
  types?: Map<string, ExprId>;
}

export class Locals {
  /** The bits of all bindings that have been read since it was last cleared. */
  mentions = 0;
  functionDepth = 0;
  private scope: Scope = {};
  private functionScope: Scope = this.scope;
  /** The state that each binding had before the present branch changed it. */
  private beforeBranch: Map<Binding, ExprId> | undefined;

  constructor(private readonly builder: FactsBuilder) {}

  inBlock<Result>(lower: () => Result): Result {
    const outer = this.scope;
    this.scope = { parent: outer };
    const result = lower();
    this.scope = outer;
    return result;
  }

  inFunction<Result>(lower: () => Result): Result {
    const { functionScope, beforeBranch } = this;
    this.functionDepth++;
    this.beforeBranch = undefined;
    const result = this.inBlock(() => {
      this.functionScope = this.scope;
      return lower();
    });
    this.mentions &= this.parameterBit - 1;
    this.functionDepth--;
    this.functionScope = functionScope;
    this.beforeBranch = beforeBranch;
    return result;
  }

  /** The bit of the present function's parameters. */
  get parameterBit(): number {
    return 1 << Math.min(this.functionDepth, 30);
  }

  /** Runs code that is reached only if `test` holds: afterwards, what it assigned holds only under that test. */
  inBranch(test: ExprId, lower: () => void): void {
    const outer = this.beforeBranch;
    const changed = (this.beforeBranch = new Map<Binding, ExprId>());
    lower();
    this.beforeBranch = outer;
    for (const [binding, before] of changed) {
      const merged = this.builder.add({ kind: 'conditional', test, then: binding.current, otherwise: before });
      binding.current = before;
      this.setState(binding, this.builder.add({ kind: 'local', value: merged, origin: binding.declared }));
    }
  }

  bind(name: string, declared: ExprId, options: { isMutable?: boolean; functionWide?: boolean } = {}): Binding {
    const { functionDepth } = this;
    const binding = { declared, current: declared, mentions: 0, functionDepth, isMutable: options.isMutable ?? false };
    const scope = options.functionWide ? this.functionScope : this.scope;
    (scope.values ??= new Map()).set(name, binding);
    return binding;
  }

  bindType(name: string, expr: ExprId): void {
    (this.scope.types ??= new Map()).set(name, expr);
  }

  find(name: string): Binding | undefined {
    for (let scope: Scope | undefined = this.scope; scope; scope = scope.parent) {
      const binding = scope.values?.get(name);
      if (binding) return binding;
    }
    return undefined;
  }

  findType(name: string): ExprId | undefined {
    for (let scope: Scope | undefined = this.scope; scope; scope = scope.parent) {
      const expr = scope.types?.get(name);
      if (expr !== undefined) return expr;
    }
    return undefined;
  }

  read(name: string): ExprId {
    const binding = this.find(name);
    if (!binding) return this.builder.name(name);
    this.mentions |= binding.mentions;
    const runsLater = binding.isMutable && binding.functionDepth < this.functionDepth;
    return runsLater ? this.capture(binding) : binding.current;
  }

  assign(binding: Binding, value: ExprId): void {
    const state = this.builder.add({ kind: 'local', value, origin: binding.declared });
    binding.mentions |= this.mentions;
    const isFromCallback = binding.functionDepth < this.functionDepth;
    if (binding.isMutable || isFromCallback)
      (this.builder.expr(this.capture(binding)) as LocalExpr).states!.push(state);
    if (isFromCallback) binding.current = binding.captured ?? UNKNOWN_EXPR;
    else this.setState(binding, state);
  }

  /** Gives a name a narrower type for the rest of the present block. */
  narrow(name: string, type: ExprId): void {
    const binding = this.find(name);
    if (!binding) return;
    const narrowed = this.bind(name, this.builder.add({ kind: 'local', value: this.read(name), type }));
    narrowed.mentions = binding.mentions;
  }

  /** The bits that `lower` reads. */
  mentionsOf(lower: () => void): number {
    const outer = this.mentions;
    this.mentions = 0;
    lower();
    const inner = this.mentions;
    this.mentions |= outer;
    return inner;
  }

  private setState(binding: Binding, state: ExprId): void {
    if (this.beforeBranch && !this.beforeBranch.has(binding)) this.beforeBranch.set(binding, binding.current);
    binding.current = state;
  }

  private capture(binding: Binding): ExprId {
    return (binding.captured ??= this.builder.add({
      kind: 'local',
      origin: binding.declared,
      states: [binding.current],
    }));
  }
}
