// Expressions.
import { type CallExpr, type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { lowerCall } from '../tree/functions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import type { Expectation } from '../walk';
import { completed, noteIfEmpty, noteIfFilled } from './collections';
import { asResult, noteConversion, noteErrorConversion } from './conversions';
import { lowerClosure } from './functions';
import { nameOf, type RustLowering } from './lowering';
import { lowerMacroCall } from './macros';
import { lowerPath } from './paths';
import { fieldName } from './patterns';
import { typesAmong } from './types';

type Lower = Handler<RustLowering>;

const YIELDS_TRUTH = /^([=!<>]=|[<>]|&&|\|\|)$/;
/** A function that hands back what it is given, or a reference to that. */
const KEEPS_ITS_TYPE = /^(AsRef|Clone|Deref|Borrow|ToOwned|Arc|Rc|Box)::(as_ref|clone|deref|borrow|to_owned)$/;
const UNWRAPS = /^(unwrap|expect|unwrap_or(_else|_default)?)$/;
const KEEPS_ITS_VALUE = /^(ok|map_err|(with_)?context|wrap_err)$/;
const WRAPS = /^(Some|Ok|Err|(Box|Arc|Rc)::new)$/;
const TRAIT_OF_OPERATOR: Readonly<Record<string, string>> = { '+': 'Add', '-': 'Sub', '*': 'Mul', '/': 'Div' };

function operandsOf(node: Syntax | undefined): Syntax[] {
  return node?.children.filter(({ type }) => type !== 'attribute_item') ?? [];
}

function lowerCallee(cx: RustLowering, callee: Syntax, expected: Expectation): ExprId {
  if (expected && callee.text === 'Default::default') return cx.builder.member(cx.valueOfType(expected()), 'default');
  const isMethod = callee.type === 'field_expression' && callee.get('field')?.type === 'field_identifier';
  if (!isMethod) return cx.reference(callee);
  const name = nameOf(callee.get('field'));
  const ofReceiver = UNWRAPS.test(name) ? asResult(cx, expected) : KEEPS_ITS_VALUE.test(name) ? expected : undefined;
  return cx.builder.member(cx.held(cx.value(callee.get('value'), ofReceiver)), name);
}

const call: Lower = (cx, node, expected) => {
  const written = node.get('function')!;
  const callee = written.type === 'generic_function' ? written.get('function')! : written;
  const typeArguments = typesAmong(written === callee ? [] : written.get('type_arguments')?.children);
  const args = operandsOf(node.get('arguments')).map((value) => ({ value }));
  const { line } = callee.get('field') ?? callee.get('name') ?? callee;
  const id = lowerCall(cx, { callee: () => lowerCallee(cx, callee, expected), args, line, typeArguments });
  const expr = cx.builder.expr(id) as CallExpr;
  if (callee.type !== 'field_expression' && WRAPS.test(callee.text)) expr.expected = expected?.();
  if (callee.type === 'scoped_identifier') noteIfEmpty(cx, callee.text, id);
  if (callee.type !== 'field_expression') return id;
  noteIfFilled(cx, callee, expr.args);
  const method = cx.builder.expr(expr.callee);
  if (method.kind !== 'member') return id;
  noteConversion(cx, expr, expected);
  if (method.name === 'map' && KEEPS_ITS_TYPE.test(args[0]?.value.text ?? '')) return method.object;
  if (!typeArguments[0] || method.name !== 'collect') return id;
  return cx.valueOfType(completed(cx, typeArguments[0], method.object) ?? expr.typeArguments![0]!);
};

const structLiteral: Lower = (cx, node) => {
  const { builder } = cx;
  const name = node.get('name')!;
  const isGeneric = name.type.startsWith('generic_type');
  const callee = lowerPath(cx, isGeneric ? name.get('type')! : name);
  const typeArguments = isGeneric
    ? typesAmong(name.get('type_arguments')?.children).map((type) => cx.type(type)!)
    : undefined;
  const id = cx.addCall({ kind: 'call', callee, args: [], typeArguments, line: node.line }, (expectedAt) => {
    const members: Slot[] = [];
    for (const field of operandsOf(node.get('body'))) {
      const value = field.children.at(-1);
      if (field.type === 'base_field_initializer') cx.value(value, () => cx.typeOfValue(cx.held(callee)));
      else {
        const member = fieldName(field.get('field') ?? value);
        builder.site('read', builder.member(cx.held(callee), member), field.line);
        members.push({ name: member, node: builder.owner, value: cx.value(value, expectedAt(0, member)) });
      }
    }
    return [builder.add({ kind: 'object', members, line: node.line, named: true })];
  });
  return name.text === 'Self' && cx.self ? cx.valueOfType(cx.self.type) : id;
};

const index: Lower = (cx, node) => {
  const [object = UNKNOWN_EXPR] = node.children.map((part) => cx.value(part));
  return node.children[1]?.type === 'range_expression' ? cx.held(object) : cx.part(object, 'Index');
};

const binary: Lower = (cx, node) => {
  const [left = UNKNOWN_EXPR] = node.children.map((side) => cx.value(side));
  const [operator = ''] = node.tokens;
  if (YIELDS_TRUTH.test(operator)) return cx.builder.primitive('other');
  return TRAIT_OF_OPERATOR[operator] ? cx.part(left, TRAIT_OF_OPERATOR[operator]) : cx.held(left);
};

const path: Lower = (cx, node) => (node.text === 'None' ? cx.builder.literal(null) : lowerPath(cx, node));
/** References are left out of types. */
const operand: Lower = (cx, node, expected) => cx.reference(node.children.at(-1), expected);
const text: Lower = (cx) => cx.valueOfType(cx.tableType('str'));
const scalar: Lower = (cx) => cx.builder.primitive('other');

export const EXPRESSIONS: Handlers<RustLowering> = {
  identifier: path,
  self: (cx) => cx.locals.find('self')?.current,
  scoped_identifier: path,
  generic_function(cx, node) {
    const args = typesAmong(node.get('type_arguments')?.children).map((type) => cx.type(type)!);
    const named = node.get('function');
    return named?.text === 'None' ? cx.valueOfType(cx.tableType('Option', ...args)) : cx.reference(named);
  },
  field_expression(cx, node) {
    const field = node.get('field');
    const id = cx.builder.member(cx.held(cx.value(node.get('value'))), fieldName(field));
    cx.builder.site('read', id, (field ?? node).line);
    return cx.held(id);
  },
  call_expression: call,
  macro_invocation: lowerMacroCall,
  struct_expression: structLiteral,
  closure_expression: lowerClosure,
  index_expression: index,
  binary_expression: binary,
  reference_expression: operand,
  unary_expression: operand,
  parenthesized_expression: operand,
  try_expression(cx, node, expected) {
    const result = cx.value(node.children[0], asResult(cx, expected));
    noteErrorConversion(cx, result, node.endLine);
    return cx.part(result, 'Try');
  },
  await_expression: (cx, node) => cx.part(cx.value(node.children[0]), 'Await'),
  type_cast_expression(cx, node) {
    cx.value(node.get('value'));
    return cx.valueOfType(cx.type(node.get('type')) ?? UNKNOWN_EXPR);
  },
  array_expression: (cx, node) =>
    cx.tableCall(
      '$list',
      ...operandsOf(node)
        .map((item) => cx.value(item))
        .slice(0, 1),
    ),
  tuple_expression: (cx, node) =>
    cx.tableCall('$same', cx.builder.add({ kind: 'array', items: operandsOf(node).map((item) => cx.value(item)) })),
  range_expression(cx, node) {
    cx.each(node.children);
    return cx.valueOfType(cx.tableType('Iterator', cx.builder.primitive('other')));
  },
  unit_expression: (cx) => cx.valueOfType(cx.tableType('unit')),
  string_literal: text,
  raw_string_literal: text,
  char_literal: (cx) => cx.valueOfType(cx.tableType('char')),
  integer_literal: scalar,
  float_literal: scalar,
  boolean_literal: scalar,
};
