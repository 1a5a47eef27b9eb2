// Unary and binary operators, which a class may overload.
import type { ExprId } from '../../model/expressions';
import type { Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import type { CppLowering } from './lowering';

/** The same value, whose read has been noted. */
function passedOn(cx: CppLowering, value: ExprId): ExprId {
  const { kind } = cx.builder.expr(value);
  return kind === 'member' || kind === 'firstOf' ? cx.builder.shared(`(${value})`, { kind: 'local', value }) : value;
}

/** A chain keeps the type of its first result, so that a long one is not deep. */
function binary(cx: CppLowering, node: Syntax): ExprId {
  const [left, right] = [cx.value(node.get('left')), cx.value(node.get('right'))];
  const sign = node.tokens[0] ?? '';
  if (/^(&&|\|\||and|or)$/.test(sign)) return cx.builder.primitive('other');
  const isPlain = cx.isBuiltIn(left) && (cx.isBuiltIn(right) || node.type === 'assignment_expression');
  const result = isPlain
    ? undefined
    : cx.operated(`operator${sign}`, left, node.get('right')?.line ?? node.line, [right]);
  if (/^([<>]=?|[!=]=)$/.test(sign)) return cx.builder.primitive('other');
  const isNew = /^[-+*/]$/.test(sign) && node.get('left')?.type !== 'binary_expression';
  return result !== undefined && isNew ? result : passedOn(cx, left);
}

function unary(cx: CppLowering, node: Syntax): ExprId {
  const value = cx.value(node.get('argument'));
  if (!cx.isBuiltIn(value)) cx.operated(`operator${node.tokens[0]}`, value, node.line);
  return node.has('!') ? cx.builder.primitive('other') : passedOn(cx, value);
}

export const OPERATORS: Handlers<CppLowering> = {
  binary_expression: binary,
  assignment_expression: binary,
  unary_expression: unary,
  update_expression: unary,
};
