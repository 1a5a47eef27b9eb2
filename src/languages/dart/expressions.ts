// Names, literals and operators.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { lowerClosure } from './functions';
import type { DartLowering } from './lowering';
import { lowerString } from './strings';
import { typeArgumentsIn, typeIn } from './types';

type Lower = Handler<DartLowering>;

export function operandsOf({ children }: Syntax): Syntax[] {
  return children.filter(({ type }) => !type.endsWith('_operator'));
}

const self: Lower = (cx) => cx.ofReceiver(cx.owner?.self ?? UNKNOWN_EXPR);
/** A look-up in one of these is as good as `String.fromEnvironment`. */
const ENVIRONMENT = /^(dotenv\.env|Platform\.environment)$/;

const inner: Lower = (cx, node, expected) => cx.reference(node.children[0], expected);

/** The method behind an operator. It is only referred to, since no count of calls should hold every sum. */
function operatorOf(cx: DartLowering, operand: ExprId, sign: string, node: Syntax): ExprId {
  const method = cx.builder.member(operand, `operator${sign}`);
  return cx.builder.expr(operand).kind === 'literal' ? method : cx.noteRead(method, node);
}

const arithmetic: Lower = (cx, node) => {
  const { builder } = cx;
  const parts = operandsOf(node).map((side) => cx.value(side));
  const [left = UNKNOWN_EXPR] = parts;
  const sign = node.children[1]?.text ?? '';
  const result = cx.implicitCall(operatorOf(cx, left, sign, node), parts.slice(1, 2), node.line);
  const value = sign === '+' ? builder.add({ kind: 'template', sum: true, parts }) : UNKNOWN_EXPR;
  return cx.typed(cx.typeOf(cx.implicitCall(cx.known('$operation'), [left, result], node.line)), value);
};

const unary: Lower = (cx, node, expected) => {
  const [first, operand] = node.children;
  if (!operand) return cx.reference(first, expected);
  const value = cx.value(operand);
  return first!.text === '!' ? cx.builder.not(value) : cx.typed(cx.typeOf(value));
};

const equality: Lower = (cx, node) => {
  const [first, second] = operandsOf(node);
  const left = cx.value(first);
  const right = cx.value(second, () => cx.typeOf(left));
  const equals = cx.builder.equals(left, right);
  return node.find('equality_operator')?.text === '==' ? equals : cx.builder.not(equals);
};

const cascade: Lower = (cx, { children: [target, ...sections] }, expected) => {
  const outer = cx.cascaded;
  const value = cx.value(target, expected);
  for (const section of sections) {
    cx.cascaded = value;
    cx.value(section);
  }
  cx.cascaded = outer;
  return cx.typed(undefined, value);
};

/** Whether an expression begins with `.name`, a member of the type that is expected of the whole. */
export function isShorthand({ source: { text }, start }: Syntax): boolean {
  return text[start] === '.' && text[start + 1] !== '.';
}

const shorthand: Lower = (cx, node, expected) => {
  const open = cx.functions.at(-1);
  const type = cx.typed(expected?.() ?? UNKNOWN_EXPR);
  const isPromised = open?.expr.async && expected === open.expectedResult;
  return cx.builder.member(isPromised ? cx.builder.add({ kind: 'await', of: type }) : type, node.text.slice(1).trim());
};

/** `Type.new` is the class, to which its plain constructor belongs. */
export function memberNamed(cx: DartLowering, object: ExprId, name: string | undefined): ExprId {
  return name === undefined || name === 'new' ? object : cx.builder.member(object, name);
}

export const EXPRESSIONS: Handlers<DartLowering> = {
  identifier: (cx, node, expected) => (isShorthand(node) ? shorthand(cx, node, expected) : cx.read(node.text)),
  identifier_dollar_escaped: (cx, node) => (node.text === 'this' ? self(cx, node, undefined) : cx.read(node.text)),
  this: self,
  super: (cx) => cx.owner && cx.ofReceiver(cx.builder.add({ kind: 'super', owner: cx.owner.members.id })),
  member: (cx, { children: [object, name] }, expected) =>
    memberNamed(cx, cx.reference(object, isShorthand(object!) ? expected : undefined), name!.text),
  index(cx, node) {
    const [object, key] = [cx.value(node.children[0]), cx.value(node.children[1])];
    const result = cx.implicitCall(operatorOf(cx, object, '[]', node), [key], node.line);
    if (ENVIRONMENT.test(node.children[0]!.text))
      return cx.implicitCall(cx.builder.member(cx.known('String'), 'fromEnvironment'), [key], node.line);
    return cx.typed(cx.typeOf(result), cx.builder.add({ kind: 'index', object, key }));
  },
  instantiation(cx, node) {
    for (const argument of typeArgumentsIn(node) ?? []) cx.type(argument);
    return cx.reference(node.children[0]);
  },
  dot_shorthand: shorthand,
  cascade,
  cascade_receiver: (cx) => cx.cascaded,
  parenthesized_expression: inner,
  assignable_expression: inner,
  postfix_expression: inner,
  unary_expression: unary,
  await_expression: (cx, node, expected) => cx.builder.add({ kind: 'await', of: cx.value(node.children[0], expected) }),
  throw_expression: (cx, node) => (cx.each(node.children), cx.builder.literal(null)),
  additive_expression: arithmetic,
  multiplicative_expression: arithmetic,
  equality_expression: equality,
  relational_expression: (cx, node) => (cx.each(node.children), cx.builder.primitive('other')),
  if_null_expression(cx, { children: [first, second] }, expected) {
    const left = cx.value(first, expected);
    const right = cx.value(second, expected ?? ((): ExprId => cx.typeOf(left)));
    return cx.builder.add({ kind: 'logical', operator: '??', left, right });
  },
  type_cast_expression(cx, node) {
    const value = cx.value(node.children[0]);
    return cx.typed(cx.type(typeIn(node.find('type_cast'))), value);
  },
  function_expression: (cx, node, expected) => lowerClosure(cx, node, expected),
  string_literal: lowerString,
  decimal_integer_literal: (cx, { text }) => cx.builder.literal(Number(text.replaceAll('_', ''))),
  hex_integer_literal: (cx) => cx.typed(cx.knownType('int')),
  decimal_floating_point_literal: (cx) =>
    cx.builder.shared('double', { kind: 'local', type: cx.knownType('double'), value: UNKNOWN_EXPR }),
  true: (cx) => cx.builder.literal(true),
  false: (cx) => cx.builder.literal(false),
  null_literal: (cx) => cx.builder.literal(null),
  symbol_literal() {},
  type: (cx, node) => void cx.type(node),
};
