// Assignments: each adds a value to the local, the field or the top-level variable that it writes.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import type { DartLowering } from './lowering';
import { dartMark } from './scope';

/** The settings of an HTTP client, which any file may write. */
const SETTINGS = /^(baseUrl|options)$/;

export function assignField({ owner, piece }: DartLowering, name: string, value: ExprId): void {
  const field = owner?.fields.get(name);
  if (field) (owner!.members.slot(name, field.isStatic, piece).assigned ??= []).push(value);
}

function assignName(cx: DartLowering, name: string, value: ExprId): void {
  const { builder, locals } = cx;
  const binding = locals.find(name);
  if (binding) return locals.assign(binding, value);
  if (cx.owner?.names.has(name)) return assignField(cx, name, value);
  builder.offerName(name, cx.piece);
  cx.atEnd.push(() => {
    const slot = builder.slots.get(name);
    if (slot && !slot.getter) (slot.assigned ??= []).push(value);
  });
}

function combined({ builder }: DartLowering, node: Syntax, left: ExprId, right: ExprId): ExprId {
  if (node.has('=') || node.has('??=')) return right;
  return node.has('+=') ? builder.add({ kind: 'template', sum: true, parts: [left, right] }) : UNKNOWN_EXPR;
}

const assignment: Handler<DartLowering> = (cx, node) => {
  const [left, right] = node.children;
  const target = left?.type === 'assignable_expression' ? left.children[0] : left;
  const written = cx.value(target);
  if (!target || !right) return undefined;
  const given = cx.value(right, () => cx.typeOf(written));
  const value = combined(cx, node, written, given);
  const [object, name] = target.children;
  if (target.type === 'identifier') assignName(cx, target.text, value);
  else if (target.type === 'member' && object!.type === 'this') assignField(cx, name!.text, value);
  else if (target.type === 'member' && SETTINGS.test(name!.text))
    cx.mark(dartMark.assigns(name!.text), cx.builder.add({ kind: 'array', items: [written, value] }));
  return cx.typed(undefined, value);
};

export const ASSIGNMENTS: Handlers<DartLowering> = {
  assignment_expression: assignment,
  assignment_expression_without_cascade: assignment,
  cascade_section: assignment,
};
