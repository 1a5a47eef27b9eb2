// The state of a walk over a Go file.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Binding } from '../locals';
import { TreeLowering } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { BUILT_IN, goMark } from './scope';

const MAY_HOLD_OBJECT = /^(call|local|parameter|name|member)$/;

export class GoLowering extends TreeLowering {
  space = '';
  importsHttp = false;
  /** The names of the present function's results. */
  resultNames: readonly string[] = [];
  /** The block that the present statement stands in, and the one in which each local was declared. */
  block: Syntax | undefined;
  readonly blocks = new Map<Binding, Syntax | undefined>();

  /** Lowers a block, or a statement whose head may declare names. */
  scoped(node: Syntax, lower: () => void): void {
    const outer = this.block;
    this.block = node;
    this.locals.inBlock(lower);
    this.block = outer;
  }

  bind(name: string, value: ExprId, type?: ExprId): void {
    if (name === '_') return;
    this.bindLocal(name, value, type);
    this.blocks.set(this.locals.find(name)!, this.block);
  }

  builtIn(name: string): ExprId {
    return this.builder.shared(`built-in ${name}`, { kind: 'import', specifier: BUILT_IN, name });
  }

  typed(type: ExprId | undefined, value = UNKNOWN_EXPR): ExprId {
    return this.builder.add({ kind: 'local', type, value });
  }

  itemOf(of: ExprId): ExprId {
    return this.builder.add({ kind: 'item', of });
  }

  /** Lets other files find what a field or a package's variable is given. */
  store(target: ExprId, value: ExprId, key?: string): void {
    const { builder } = this;
    const expr = builder.expr(target);
    if ((expr.kind === 'name' || expr.kind === 'member') && MAY_HOLD_OBJECT.test(builder.expr(value).kind))
      builder.mark(
        goMark.stores(key ?? expr.name),
        builder.add({ kind: 'array', items: [target, value] }),
        builder.path,
      );
  }
}
