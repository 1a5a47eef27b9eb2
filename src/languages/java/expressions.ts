// Expressions. A variable keeps its declared type, so what is assigned to it later is not followed.
import type { ExprId } from '../../model/expressions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { stated } from '../walk';
import { lowerAnnotation } from './annotations';
import { lowerLambda } from './functions';
import type { JavaLowering } from './lowering';
import { variable } from './names';
import { lowerFieldAccess } from './qualifiers';
import { withDimensions } from './types';

type Lower = Handler<JavaLowering>;

const primitive: Lower = (cx, node) => (cx.each(node.children), cx.builder.primitive('other'));
const list: Lower = (cx, node) => cx.builder.add({ kind: 'array', items: node.children.map((item) => cx.value(item)) });
const annotation: Lower = (cx, node) => lowerAnnotation(cx, node);

/** A sum is a text if one of its parts is, which only the linker can tell of a name. */
function lowerSum(cx: JavaLowering, node: Syntax): ExprId {
  const { builder } = cx;
  const parts = node.children.map((side) => cx.value(side));
  const exprs = parts.map((part) => builder.expr(part));
  const value = builder.add({ kind: 'template', parts });
  const isText = exprs.some(
    (expr) => expr.kind === 'template' || (expr.kind === 'literal' && typeof expr.value === 'string'),
  );
  return isText ? value : builder.add({ kind: 'local', value, type: cx.runtimeType('Sum') });
}

const cast: Lower = (cx, node) => {
  const parts = node.all('type').map((part) => cx.type(part)!);
  const type = parts.length === 1 ? parts[0]! : cx.builder.add({ kind: 'intersection', parts });
  cx.value(node.get('value'), stated(type));
  return cx.ofType(type);
};

const assignment: Lower = (cx, node) => {
  const left = cx.value(node.get('left'));
  const type = (): ExprId => cx.builder.add({ kind: 'typeOf', of: left });
  cx.value(node.get('right'), type);
  return cx.builder.add({ kind: 'local', value: left });
};

const arrayCreation: Lower = (cx, node) => {
  const dimensions = node.all('dimensions');
  const type = withDimensions(cx, cx.type(node.get('type'))!, dimensions);
  cx.each(dimensions);
  cx.value(node.get('value'));
  return cx.ofType(type);
};

export const EXPRESSIONS: Handlers<JavaLowering> = {
  identifier: (cx, node) => cx.nameOrMember(variable(node.text)),
  field_access: (cx, node) => lowerFieldAccess(cx, node),
  this: (cx) => cx.open?.self,
  super: (cx) => cx.open && cx.builder.add({ kind: 'super', owner: cx.open.members.id }),
  lambda_expression: lowerLambda,
  cast_expression: cast,
  assignment_expression: assignment,
  array_creation_expression: arrayCreation,
  array_initializer: list,
  element_value_array_initializer: list,
  annotation,
  marker_annotation: annotation,
  array_access(cx, node) {
    const of = cx.value(node.get('array'));
    cx.value(node.get('index'));
    return cx.builder.add({ kind: 'item', of });
  },
  class_literal: (cx, node) => cx.ofType(cx.runtimeType('Class', [cx.type(node.children[0])!])),
  parenthesized_expression: (cx, node, expected) => cx.reference(node.children[0], expected),
  ternary_expression(cx, node, expected) {
    const test = cx.value(node.get('condition'));
    const [then, otherwise] = [
      cx.value(node.get('consequence'), expected),
      cx.value(node.get('alternative'), expected),
    ];
    return cx.builder.add({ kind: 'conditional', test, then, otherwise });
  },
  binary_expression: (cx, node) => (node.has('+') ? lowerSum(cx, node) : primitive(cx, node, undefined)),
  unary_expression: primitive,
  update_expression: primitive,
  string_literal: (cx, { text }) =>
    text.startsWith('"""') ? cx.builder.primitive('string') : cx.builder.literal(text.slice(1, -1)),
  decimal_integer_literal: (cx, { text }) =>
    /^\d{1,9}$/.test(text) ? cx.builder.literal(Number(text)) : cx.builder.primitive('other'),
  hex_integer_literal: primitive,
  octal_integer_literal: primitive,
  binary_integer_literal: primitive,
  decimal_floating_point_literal: primitive,
  character_literal: primitive,
  true: primitive,
  false: primitive,
  null_literal: (cx) => cx.builder.literal(null),
};
