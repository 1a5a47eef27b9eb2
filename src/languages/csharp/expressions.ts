// Expressions.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { statedType, targetOf, tupleSlots } from './annotations';
import { attributeListsOf, lowerAccess, lowerAttributes, lowerIndexing } from './calls';
import { lowerCode } from './functions';
import { type CSharpLowering, nameOf, typeArgumentsOf, typeKeyOf } from './lowering';
import { deconstruct, lowerPattern } from './patterns';
import { lowerQuery } from './queries';
import { AWAITED } from './scope';

type Lower = Handler<CSharpLowering>;

/** Outside a call, a generic name is a type's, or else that of a method that is passed on. */
function lowerMemberAccess(cx: CSharpLowering, object: Syntax, name: Syntax): ExprId {
  if (name.type !== 'generic_name') return lowerAccess(cx, object, nameOf(name));
  for (const argument of typeArgumentsOf(name)) cx.type(argument);
  return cx.firstOf([typeKeyOf(name), nameOf(name)].map((key) => lowerAccess(cx, object, key)));
}

const genericName: Lower = (cx, node) => {
  for (const argument of typeArgumentsOf(node)) cx.type(argument);
  const type = targetOf(cx, node);
  return cx.receiver?.members.has(nameOf(node)) ? cx.firstOf([type, cx.nameOrMember(nameOf(node))]) : type;
};

/** The type of either operand may declare the operator. */
function noteOperator(cx: CSharpLowering, node: Syntax, operands: ExprId[]): void {
  const { builder } = cx;
  const sign = /^(?:[=!<>]=$|[-+*/%^]|[&|](?![&|])|<+|>+)/.exec(node.tokens[0] ?? '')?.[0];
  if (!sign) return;
  const declared = operands.filter((id) => !/^(literal|primitive|template|unknown)$/.test(builder.expr(id).kind));
  if (declared.length === 0) return;
  const callee = cx.firstOf(declared.map((id) => builder.member(id, `operator ${sign}`)));
  const call = builder.add({ kind: 'call', callee, args: operands, form: 'operator', line: node.line });
  builder.site('call', call, node.line);
}

const assignment: Lower = (cx, node) => {
  const [left, right] = [node.get('left')!, node.get('right')];
  if (left.type === 'tuple_expression') return deconstruct(cx, left, cx.value(right));
  const target = cx.value(left);
  const value = cx.value(right, () => cx.typeOf(target));
  noteOperator(cx, node, [target, value]);
  const binding = left.type === 'identifier' && cx.locals.find(nameOf(left));
  if (binding) cx.locals.assign(binding, node.has('=') ? value : UNKNOWN_EXPR);
  return cx.typed(cx.typeOf(target), value);
};

const binary: Lower = (cx, node, expected) => {
  const { builder } = cx;
  const left = cx.value(node.get('left'));
  const right = cx.value(node.get('right'), node.has('??') ? (expected ?? (() => cx.typeOf(left))) : undefined);
  if (node.has('??')) return cx.typed(cx.typeOf(left), builder.add({ kind: 'logical', operator: '??', left, right }));
  noteOperator(cx, node, [left, right]);
  if (/^([=!<>]=|[<>]|&&|\|\|)$/.test(node.tokens[0] ?? '')) return builder.primitive('other');
  if (!node.has('+')) return cx.typed(cx.typeOf(left));
  const sum = builder.add({ kind: 'template', parts: [left, right], sum: true });
  const isText = builder.expr(left).kind === 'template' || node.children.some(({ type }) => type.includes('string'));
  return isText ? sum : cx.typed(cx.typeOf(left), sum);
};

const conditional: Lower = (cx, node, expected) => {
  const test = cx.value(node.get('condition'));
  const [then, otherwise] = [cx.value(node.get('consequence'), expected), cx.value(node.get('alternative'), expected)];
  return oneOf(cx, [then, otherwise], cx.builder.add({ kind: 'conditional', test, then, otherwise }));
};

/** Alternatives have one type. It may be a base of some, so a union of theirs would reach members that are not called. */
function oneOf(cx: CSharpLowering, options: readonly ExprId[], value = UNKNOWN_EXPR): ExprId {
  const typed = options.filter((id) => id !== UNKNOWN_EXPR && id !== cx.builder.literal(null));
  const isMade = (id: ExprId): boolean => {
    const expr = cx.builder.expr(id);
    const made = expr.kind === 'local' && expr.value !== undefined ? cx.builder.expr(expr.value) : undefined;
    return made?.kind === 'call' && made.form === 'new';
  };
  return cx.typed(cx.typeOf(typed.find((id) => !isMade(id)) ?? typed[0] ?? UNKNOWN_EXPR), value);
}

const switching: Lower = (cx, { children: [given, ...arms] }, expected) => {
  const subject = cx.value(given);
  const results = arms.map(({ children }) =>
    cx.locals.inBlock(() => {
      for (const part of children.slice(0, -1)) lowerPattern(cx, part, subject);
      return cx.value(children.at(-1), expected);
    }),
  );
  return oneOf(cx, results);
};

const text: Lower = (cx, node) => {
  const { builder } = cx;
  const parts = node.children.flatMap((part) => {
    if (part.type === 'interpolation') return cx.value(part.children[1]);
    if (part.type === 'escape_sequence') return builder.literal(part.text.slice(1));
    const isFormat = node.type === 'interpolated_string_expression';
    const content = isFormat ? part.text.replace(/([{}])\1/g, '$1') : part.text;
    return part.type.endsWith('_content') ? builder.literal(content) : [];
  });
  if (parts.length === 0) return builder.literal('');
  return parts.length === 1 && !node.find('interpolation') ? parts[0]! : builder.add({ kind: 'template', parts });
};

const lambda: Lower = (cx, node, expected) => {
  lowerAttributes(cx, attributeListsOf(node));
  return lowerCode(cx, node, { expected });
};

const tuple: Lower = (cx, node, expected) => {
  const members = node.children.flatMap(({ children }, index) => {
    const [label, value] = [children[0], children.at(-1)];
    const part = expected && ((): ExprId => cx.typeOf(cx.builder.member(cx.typed(expected()), String(index))));
    const name = label?.type === 'identifier' ? label : label?.get('name');
    return tupleSlots(index, name, { value: cx.value(value, part) });
  });
  return cx.builder.add({ kind: 'object', members, line: node.line });
};

const same: Lower = (cx, node, expected) => cx.reference(node.children.at(-1), expected);
const ofItsType: Lower = (cx, node) => cx.typed(cx.type(node.get('type')), cx.value(node.get('value')));

export const EXPRESSIONS: Handlers<CSharpLowering> = {
  identifier: (cx, node) => cx.nameOrMember(nameOf(node)),
  generic_name: genericName,
  qualified_name: (cx, node) => targetOf(cx, node),
  alias_qualified_name: (cx, node) => targetOf(cx, node),
  predefined_type: (cx, node) => cx.builder.name(node.text),
  this: (cx) => cx.ofReceiver(cx.receiver?.self ?? UNKNOWN_EXPR),
  base: (cx) =>
    cx.receiver?.isOpen
      ? cx.builder.add({ kind: 'super', owner: cx.receiver.slots.id })
      : cx.typed(cx.runtimeType('Object')),
  member_access_expression: (cx, node) => lowerMemberAccess(cx, node.children[0]!, node.get('name')!),
  conditional_access_expression(cx, { children: [object, binding] }) {
    const name = binding!.get('name');
    return name ? lowerMemberAccess(cx, object!, name) : lowerIndexing(cx, cx.value(object), binding!);
  },
  element_access_expression: (cx, node) => lowerIndexing(cx, cx.value(node.children[0]), node.get('subscript')!),
  assignment_expression: assignment,
  binary_expression: binary,
  conditional_expression: conditional,
  switch_expression: switching,
  is_pattern_expression(cx, node) {
    lowerPattern(cx, node.get('pattern')!, cx.value(node.children[0]));
    return cx.builder.primitive('other');
  },
  is_expression(cx, node) {
    cx.value(node.get('left'));
    cx.type(node.get('right'));
    return cx.builder.primitive('other');
  },
  as_expression: (cx, node) => cx.typed(cx.type(node.get('right')), cx.value(node.get('left'))),
  cast_expression: ofItsType,
  default_expression: (cx, node) => (node.get('type') ? ofItsType(cx, node, undefined) : cx.builder.literal(null)),
  stackalloc_expression: ofItsType,
  sizeof_expression: (cx, node) => (cx.type(node.get('type')), cx.builder.primitive('other')),
  typeof_expression: (cx, node) => (cx.type(node.get('type')), cx.typed(cx.runtimeType('Type'))),
  // `out var name` takes its type from the call, so it can tell the call nothing.
  declaration_expression(cx, node, expected) {
    const type = statedType(cx, node.get('type')) ?? expected?.();
    deconstruct(cx, node.get('name')!, UNKNOWN_EXPR, type);
  },
  await_expression(cx, node) {
    const task = cx.value(node.children[0]);
    return cx.typed(cx.typeOf(cx.builder.member(cx.typed(undefined, task), AWAITED)));
  },
  parenthesized_expression: same,
  postfix_unary_expression: same,
  checked_expression: same,
  ref_expression: same,
  prefix_unary_expression: (cx, node) => cx.typed(cx.typeOf(cx.value(node.children[0]))),
  lambda_expression: lambda,
  anonymous_method_expression: lambda,
  tuple_expression: tuple,
  query_expression: lowerQuery,
  string_literal: text,
  raw_string_literal: text,
  interpolated_string_expression: text,
  verbatim_string_literal: (cx, node) => cx.builder.literal(node.text.slice(2, -1)),
  integer_literal: (cx, node) =>
    /^\d+$/.test(node.text) ? cx.builder.literal(Number(node.text)) : cx.builder.primitive('other'),
  real_literal: (cx, { text }) =>
    cx.typed(cx.runtimeType(/f$/i.test(text) ? 'Single' : /m$/i.test(text) ? 'Decimal' : 'Double')),
  character_literal: (cx) => cx.builder.primitive('other'),
  boolean_literal: (cx, node) => cx.builder.literal(node.text === 'true'),
  null_literal: (cx) => cx.builder.literal(null),
};
