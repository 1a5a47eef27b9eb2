// Local declarations and assignments.
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { ClassMembers } from '../class-members';
import type { Syntax } from '../tree/syntax';
import type { GoLowering } from './lowering';
import { lowerAlias, lowerDefinition } from './types';

/** Their second value only says whether there is a first. */
const MAY_FAIL = /^(index_expression|type_assertion_expression|unary_expression)$/;

/** A constant without a value repeats the last one that has one, which is its `model`. */
export function specsOf(declaration: Syntax): { spec: Syntax; model: Syntax }[] {
  let model: Syntax | undefined;
  return (declaration.find('var_spec_list') ?? declaration).children.map((spec) => {
    if (!model || spec.type !== 'const_spec' || spec.get('value')) model = spec;
    return { spec, model };
  });
}

/** What the name at `index` gets. With `isShared`, one expression gives all names their values. */
export function valueAt(cx: GoLowering, written: Syntax, value: ExprId, index: number, isShared: boolean): ExprId {
  if (!isShared) return value;
  if (!MAY_FAIL.test(written.type)) return cx.builder.member(value, String(index));
  return index === 0 ? value : cx.builder.primitive('other');
}

function lowerValues(cx: GoLowering, count: number, right: Syntax | undefined): ExprId[] {
  const given = right?.type === 'expression_list' ? right.children : right ? [right] : [];
  const values = given.map((written) => cx.value(written));
  if (given.length !== 1 || count === 1) return values;
  return Array.from({ length: count }, (_, index) => valueAt(cx, given[0]!, values[0]!, index, true));
}

/** With `declares`, a name is new unless the present block has it already. */
export function assign(cx: GoLowering, target: Syntax, value: ExprId, declares: boolean): void {
  const name = target.type === 'identifier' ? target.text : undefined;
  if (name === '_') return;
  const binding = name === undefined ? undefined : cx.locals.find(name);
  if (binding && (!declares || cx.blocks.get(binding) === cx.block)) cx.locals.assign(binding, value);
  else if (declares && name !== undefined) cx.bind(name, value);
  else cx.store(cx.value(target), value);
}

export function lowerAssignment(cx: GoLowering, node: Syntax): void {
  const targets = node.get('left')?.children ?? [];
  const values = lowerValues(cx, targets.length, node.get('right'));
  const declares = node.has(':=');
  targets.forEach((target, index) => {
    const value = values[index] ?? UNKNOWN_EXPR;
    if (declares || node.has('=')) return assign(cx, target, value, declares);
    const parts = [cx.reference(target), value];
    if (target.type !== 'identifier') cx.noteRead(parts[0]!, target);
    else assign(cx, target, node.has('+=') ? cx.builder.add({ kind: 'template', parts }) : UNKNOWN_EXPR, false);
  });
}

export function lowerLocalValues(cx: GoLowering, declaration: Syntax): void {
  for (const { spec, model } of specsOf(declaration)) {
    const names = spec.all('name');
    const type = cx.type(model.get('type'));
    const values = lowerValues(cx, names.length, model.get('value'));
    names.forEach(({ text }, index) => cx.bind(text, values[index] ?? UNKNOWN_EXPR, type));
  }
}

export function lowerLocalTypes(cx: GoLowering, declaration: Syntax): void {
  const { builder } = cx;
  for (const spec of declaration.children) {
    const slot: Slot = { name: spec.get('name')?.text ?? '_', node: builder.owner };
    const holder = cx.typed(undefined);
    cx.locals.bindType(slot.name, holder);
    if (spec.type === 'type_alias') lowerAlias(cx, slot, spec);
    else lowerDefinition(cx, slot, spec, new ClassMembers(builder, false));
    Object.assign(builder.expr(holder), { value: slot.declares![0] });
  }
}
