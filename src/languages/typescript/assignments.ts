// Assignments: each adds a value to the local, the top-level name or the member that it writes.
import type { ts as TS } from 'ts-morph';
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import { FILE_NODE } from '../../model/facts';
import { mark } from '../../model/offers';
import { ts } from './compiler';
import { lowerReference, lowerValue } from './expressions';
import type { Lowering } from './lowering';
import { isNamed, unwrap } from './syntax';

function combine(cx: Lowering, operator: TS.SyntaxKind, left: ExprId, right: ExprId): ExprId {
  switch (operator) {
    case ts.SyntaxKind.EqualsToken:
      return right;
    case ts.SyntaxKind.PlusEqualsToken:
      return cx.builder.add({ kind: 'template', sum: true, parts: [left, right] });
    case ts.SyntaxKind.BarBarEqualsToken:
    case ts.SyntaxKind.QuestionQuestionEqualsToken:
      return cx.builder.add({ kind: 'logical', operator: '??', left, right });
    default:
      return UNKNOWN_EXPR;
  }
}

function assignName(cx: Lowering, name: string, value: ExprId): void {
  const binding = cx.locals.find(name);
  if (binding) return cx.locals.assign(binding, value);
  cx.builder.offerName(name, cx.textOf(cx.piece.statement));
  cx.atEnd.push(() => {
    const slot = cx.builder.slots.get(name);
    if (slot) (slot.assigned ??= []).push(value);
  });
}

function assignMember(cx: Lowering, target: TS.PropertyAccessExpression, written: ExprId, value: ExprId): void {
  const { builder, locals } = cx;
  const name = target.name.text;
  const object = unwrap(target.expression);
  if (object.kind === ts.SyntaxKind.ThisKeyword) return cx.receiver?.assign?.(name, value);
  const binding = ts.isIdentifier(object) ? locals.find(object.text) : undefined;
  if (binding) {
    const node = builder.owner;
    const declared = builder.expr(binding.declared);
    if (declared.kind === 'local' && builder.expr(declared.value ?? UNKNOWN_EXPR).kind === 'function') {
      (declared.attached ??= []).push({ name, node, value });
      return;
    }
    const members = [
      { name: '...', node, value: binding.current },
      { name, node, value },
    ];
    if (binding.functionDepth === locals.functionDepth)
      locals.assign(binding, builder.add({ kind: 'object', members, line: cx.lineOf(target) }));
    return;
  }
  if (ts.isIdentifier(object)) {
    const node = builder.owner;
    builder.offerName(object.text, cx.textOf(cx.piece.statement));
    cx.atEnd.push(() => {
      const slot = builder.slots.get(object.text);
      if (slot?.own) (slot.attached ??= []).push({ name, node: node === FILE_NODE ? slot.node : node, value });
    });
  }
  cx.mark(mark.assigns(name), builder.add({ kind: 'array', items: [written, value] }));
}

/** `[a, b] = …` and `({ a } = …)`. */
function assignPattern(cx: Lowering, target: TS.Expression, value: ExprId): void {
  if (ts.isIdentifier(target)) assignName(cx, target.text, value);
  else if (ts.isArrayLiteralExpression(target)) {
    target.elements.forEach((element, index) => assignPattern(cx, element, cx.builder.member(value, String(index))));
  } else if (ts.isObjectLiteralExpression(target)) {
    for (const property of target.properties) {
      if (!property.name || !ts.isIdentifier(property.name)) continue;
      const part = cx.builder.member(value, property.name.text);
      assignPattern(cx, ts.isPropertyAssignment(property) ? property.initializer : property.name, part);
    }
  }
}

/** Writing `location.href` is calling `location.assign`. */
function locationOf(target: TS.Expression): TS.Expression | undefined {
  if (!ts.isPropertyAccessExpression(target) || target.name.text !== 'href') return undefined;
  const { expression } = target;
  return isNamed(ts.isPropertyAccessExpression(expression) ? expression.name : expression, 'location')
    ? expression
    : undefined;
}

export function lowerAssignment(cx: Lowering, node: TS.BinaryExpression): ExprId {
  const target = unwrap(node.left);
  const written = lowerValue(cx, target);
  const location = locationOf(target);
  if (location) {
    const callee = cx.builder.member(lowerReference(cx, location), 'assign');
    return cx.addCall({ kind: 'call', callee, args: [], line: cx.lineOf(target) }, () => [lowerValue(cx, node.right)]);
  }
  const right = lowerValue(cx, node.right, () => cx.builder.add({ kind: 'typeOf', of: written }));
  const value = combine(cx, node.operatorToken.kind, written, right);
  if (ts.isPropertyAccessExpression(target)) assignMember(cx, target, written, value);
  else assignPattern(cx, target, value);
  return value;
}

/** `list.push(…)` on a local array gives it a new state, so that a path joined from it is not taken for a shorter one. */
export function notePush(cx: Lowering, callee: TS.Expression, items: ExprId[]): void {
  if (!ts.isPropertyAccessExpression(callee) || callee.name.text !== 'push' || !ts.isIdentifier(callee.expression))
    return;
  const binding = cx.locals.find(callee.expression.text);
  const declared = binding && cx.builder.expr(binding.declared);
  if (declared?.kind !== 'local' || cx.builder.expr(declared.value ?? UNKNOWN_EXPR).kind !== 'array') return;
  const before = cx.builder.add({ kind: 'spread', of: binding!.current });
  cx.locals.assign(binding!, cx.builder.add({ kind: 'array', items: [before, ...items] }));
}
