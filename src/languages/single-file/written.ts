// What the lowered code of a component spells out: its objects, lists and calls, seen through local names.
import { type CallExpr, type Expr, type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import type { FactsBuilder } from '../facts-builder';

const MOST_STEPS = 8;

/** The expression behind any locals and names of local types. */
export function idBehind(builder: FactsBuilder, id: ExprId = UNKNOWN_EXPR): ExprId {
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const expr = builder.expr(id);
    if (expr.kind !== 'local' && expr.kind !== 'typeName' && expr.kind !== 'alias') break;
    id = (expr.kind === 'local' ? expr.value : expr.kind === 'alias' ? expr.type : expr.target) ?? UNKNOWN_EXPR;
  }
  return id;
}

export function behind(builder: FactsBuilder, id: ExprId | undefined): Expr {
  return builder.expr(idBehind(builder, id));
}

/** Of an object, or of those that a function returns. */
export function slotsOf(builder: FactsBuilder, id: ExprId | undefined): Slot[] {
  const expr = behind(builder, id);
  const objects = expr.kind === 'function' ? (expr.returns ?? []).map(({ expr }) => behind(builder, expr)) : [expr];
  return objects.flatMap((object) => (object.kind === 'object' ? object.members : []));
}

export function valueIn(builder: FactsBuilder, object: ExprId | undefined, name: string): ExprId | undefined {
  return slotsOf(builder, object).find((slot) => slot.name === name)?.value;
}

/** Of a list. Anything else is its own only item. */
export function itemsOf(builder: FactsBuilder, id: ExprId): ExprId[] {
  const expr = behind(builder, id);
  return expr.kind === 'array' ? expr.items : [id];
}

export function stringAt(builder: FactsBuilder, id: ExprId | undefined): string | undefined {
  const expr = behind(builder, id);
  return expr.kind === 'literal' && typeof expr.value === 'string' ? expr.value : undefined;
}

/** The calls so far of names that are no locals. */
export function namedCalls(builder: FactsBuilder): { name: string; call: CallExpr; id: ExprId }[] {
  return builder.facts.exprs.flatMap((call, id) => {
    const callee = call.kind === 'call' ? builder.expr(call.callee) : undefined;
    return callee?.kind === 'name' ? { name: callee.name, call: call as CallExpr, id } : [];
  });
}
