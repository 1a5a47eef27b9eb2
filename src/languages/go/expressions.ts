// Expressions.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Handler, Handlers } from '../tree/lowering';
import { lowerApplication } from './calls';
import { lowerCode } from './functions';
import { lowerComposite } from './literals';
import type { GoLowering } from './lowering';
import { instantiation } from './type-names';

type Lower = Handler<GoLowering>;

const name: Lower = (cx, { text }) =>
  cx.locals.findType(text) !== undefined && !cx.locals.find(text) ? UNKNOWN_EXPR : cx.locals.read(text);

/** The methods of HTTP are constants of a library, and patterns are put together from them. */
const selector: Lower = (cx, { children: [object, field] }) => {
  const name = field?.text ?? '';
  const isMethod = /^Method[A-Z]/.test(name) && object!.text === 'http' && cx.importsHttp && !cx.locals.find('http');
  if (isMethod) return cx.builder.literal(name.slice('Method'.length).toUpperCase());
  return cx.builder.member(cx.reference(object), name);
};

const inner: Lower = (cx, node) => cx.reference(node.children[0]);
const other: Lower = (cx) => cx.builder.primitive('other');
const asType: Lower = (cx, node) => void cx.type(node);

/** A pattern such as `GET /users` is kept in two parts, since a long text with a space would pass for prose. */
const text: Lower = ({ builder }, node) => {
  const content = node.text.slice(1, -1);
  const pattern = /^([A-Z]+ +)(\S*\/\S*)$/.exec(content);
  if (!pattern) return builder.literal(content);
  return builder.add({ kind: 'template', parts: pattern.slice(1).map((part) => builder.literal(part)) });
};

const index: Lower = (cx, node) => {
  const { base, args } = instantiation(node);
  if (base === node) return UNKNOWN_EXPR;
  const collection = cx.value(base);
  cx.each(args);
  const item = cx.itemOf(collection);
  // Only a variable can pick each of the items.
  return cx.locals.find(args[0]?.text ?? '') ? item : cx.typed(cx.builder.add({ kind: 'typeOf', of: item }));
};

const unary: Lower = (cx, node) => {
  const [operand] = node.children;
  if (node.has('!')) return cx.builder.not(cx.value(operand));
  return node.has('<-') ? cx.itemOf(cx.value(operand)) : cx.reference(operand);
};

/** A sum may be long, so its left sides are taken in a loop. */
const sum: Lower = (cx, node) => {
  const sides = [];
  let left = node;
  for (; left.type === 'binary_expression' && left.has('+'); left = left.children[0]!) sides.push(left.get('right'));
  const parts = [left, ...sides.reverse()].map((side) => cx.value(side));
  return cx.typed(typeOfOperation(cx, parts), cx.builder.add({ kind: 'template', parts }));
};

/** An operation has the type of its operands, of which a literal has none. */
function typeOfOperation({ builder }: GoLowering, operands: ExprId[]): ExprId | undefined {
  const of = operands.find((id) => !/^(literal|primitive)$/.test(builder.expr(id).kind));
  return of === undefined ? undefined : builder.add({ kind: 'typeOf', of });
}

const binary: Lower = (cx, node) => {
  const { builder } = cx;
  const [operator = ''] = node.tokens;
  if (operator === '+') return sum(cx, node, undefined);
  const [left, right] = [cx.value(node.get('left')), cx.value(node.get('right'))];
  if (operator === '&&' || operator === '||') return builder.add({ kind: 'logical', operator, left, right });
  if (operator === '==') return builder.equals(left, right);
  if (operator === '!=') return builder.not(builder.equals(left, right));
  return /^[<>]=?$/.test(operator) ? builder.primitive('other') : cx.typed(typeOfOperation(cx, [left, right]));
};

export const EXPRESSIONS: Handlers<GoLowering> = {
  identifier: name,
  type_identifier: name,
  package_identifier: name,
  selector_expression: selector,
  qualified_type: selector,
  parenthesized_expression: inner,
  parenthesized_type: inner,
  pointer_type: inner,
  type_elem: inner,
  index_expression: index,
  generic_type: index,
  type_instantiation_expression: index,
  call_expression: lowerApplication,
  type_conversion_expression: lowerApplication,
  composite_literal: lowerComposite,
  func_literal: (cx, node) => lowerCode(cx, node),
  unary_expression: unary,
  binary_expression: binary,
  variadic_argument: (cx, node) => cx.builder.add({ kind: 'spread', of: cx.value(node.children[0]) }),
  type_assertion_expression: (cx, node) => cx.typed(cx.type(node.get('type')), cx.value(node.get('operand'))),
  slice_expression(cx, node) {
    const [of] = node.children.map((part) => cx.value(part));
    return cx.typed(cx.builder.add({ kind: 'typeOf', of: of! }));
  },
  struct_type: asType,
  interface_type: asType,
  function_type: asType,
  interpreted_string_literal: text,
  raw_string_literal: text,
  int_literal: other,
  float_literal: other,
  rune_literal: other,
  iota: other,
  true: (cx) => cx.builder.literal(true),
  false: (cx) => cx.builder.literal(false),
  nil: (cx) => cx.builder.literal(null),
};
