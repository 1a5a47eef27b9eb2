// Top-level assignments that give a declaration a method: `Page.getLayout = …`, `Queue.prototype.push = …`.
import type { ts as TS } from 'ts-morph';
import { ts } from './compiler';
import { lowerValue } from './expressions';
import type { Lowering } from './lowering';
import { isFunctionValue } from './syntax';

/** False if the statement is something else. */
export function lowerAddedMethod(cx: Lowering, statement: TS.ExpressionStatement): boolean {
  const { builder } = cx;
  const node = statement.expression;
  if (
    !ts.isBinaryExpression(node) ||
    node.operatorToken.kind !== ts.SyntaxKind.EqualsToken ||
    !isFunctionValue(node.right)
  )
    return false;
  const names: string[] = [];
  let root: TS.Expression = node.left;
  for (; ts.isPropertyAccessExpression(root); root = root.expression)
    if (root.name.text !== 'prototype') names.unshift(root.name.text);
  const owner = ts.isIdentifier(root) && names.length > 0 ? builder.slots.get(root.text) : undefined;
  if (!owner?.own) return false;
  builder.offerName(owner.name, cx.textOf(statement));
  builder.within(owner.node, () => {
    // Deeper down, as in `schema.methods.check = …`, it configures the declaration and is no member of it.
    if (names.length > 1) return void lowerValue(cx, node.right);
    const members = new Map(owner.attached?.map((member) => [member.name, member]));
    const slot = cx.declare(members, names[0]!, 'method', statement);
    owner.attached = [...members.values()];
    builder.within(slot.node, () => (slot.value = lowerValue(cx, node.right)));
  });
  return true;
}
