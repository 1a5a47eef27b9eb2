// Expressions.
import { type CallExpr, type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { lowerCall, lowerFunction } from '../tree/functions';
import type { Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import type { Expectation } from '../walk';
import { DESTRUCTOR } from './keys';
import { type CppLowering, nameOf } from './lowering';
import { lowerPath, pathOf } from './names';
import { parametersOf } from './types';

const CAST = /^(static|dynamic|const|reinterpret)_cast$/;
const MAKER = /^make_(unique|shared)$/;

function argumentsOf(list: Syntax | undefined): { value: Syntax }[] {
  return list?.children.map((value) => ({ value })) ?? [];
}

/** Runs the constructor of a type that has been lowered already. */
export function construct(cx: CppLowering, type: ExprId, args: Syntax | undefined, line: number): void {
  const expr = cx.builder.expr(type);
  if (expr.kind !== 'typeName' || cx.isC) cx.value(args);
  else lowerCall(cx, { callee: () => expr.target, args: argumentsOf(args), line, isNew: true });
}

/** Ties a list with designators to the fields that it fills. */
export function initialize(cx: CppLowering, type: ExprId, list: Syntax): void {
  const value = cx.value(list);
  if (value !== UNKNOWN_EXPR) cx.builder.site('fill', cx.builder.add({ kind: 'local', value, type }), list.line);
}

export function hasDesignators(list: Syntax): boolean {
  return list.children[0]?.type === 'initializer_pair';
}

function addressOf(cx: CppLowering, value: ExprId): ExprId {
  return cx.builder.shared(`&${value}`, { kind: 'array', items: [value] });
}

function name(cx: CppLowering, node: Syntax): ExprId {
  const path = pathOf(node);
  for (const argument of path.last.args ?? []) cx.value(argument);
  return lowerPath(cx, path, 'value');
}

function field(cx: CppLowering, node: Syntax): ExprId {
  const [object, member] = [node.get('argument'), node.get('field')];
  if (!member) return cx.value(object);
  const path = pathOf(member);
  if (path.scopes.length > 0) return (cx.value(object), lowerPath(cx, path, 'value'));
  const { name } = path.last;
  const owner = node.has('->') ? cx.operated('operator->', cx.value(object), node.line) : cx.reference(object);
  return cx.builder.member(owner, name.startsWith('~') ? DESTRUCTOR : name);
}

function call(cx: CppLowering, node: Syntax): ExprId {
  let callee = node.get('function')!;
  const args = node.get('arguments');
  // `(*table->run)(…)`
  while (callee.type === 'parenthesized_expression' || callee.type === 'pointer_expression')
    callee = callee.children[0]!;
  if (callee.type === 'primitive_type') return (cx.value(args), cx.builder.primitive('other'));
  const { last } = pathOf(callee.type === 'field_expression' ? (callee.get('field') ?? callee) : callee);
  const { line } = last.node;
  if (last.args && CAST.test(last.name)) return (cx.value(args), cx.instance(cx.type(last.args[0])));
  const made = callee.type === 'identifier' && !cx.locals.find(last.name) ? cx.locals.findType(last.name) : undefined;
  if (made !== undefined) return (construct(cx, made, args, line), cx.instance(made));
  const id = lowerCall(cx, {
    callee: () => cx.reference(callee),
    args: argumentsOf(args),
    line,
    typeArguments: last.args,
  });
  const { callee: target, args: given } = cx.builder.expr(id) as CallExpr;
  const isValue = /^(local|parameter|call)$/.test(cx.builder.expr(target).kind);
  if (isValue && !cx.isBuiltIn(target)) cx.operated('operator()', target, line, given);
  if (last.args?.[0] && MAKER.test(last.name)) construct(cx, cx.type(last.args[0])!, undefined, line);
  return id;
}

function initializerList(cx: CppLowering, node: Syntax): ExprId {
  const members: Slot[] = [];
  const items: ExprId[] = [];
  for (const item of node.children) {
    const isPair = item.type === 'initializer_pair';
    const designators = isPair ? item.all('designator') : [];
    for (const designator of designators) if (designator.type.startsWith('subscript')) cx.each(designator.children);
    const value = cx.value(isPair ? item.get('value') : item);
    const key = designators[0]?.find('field_identifier');
    if (key) members.push({ name: nameOf(key), node: cx.builder.owner, value: designators[1] ? UNKNOWN_EXPR : value });
    else if (cx.builder.expr(value).kind === 'object') items.push(value);
  }
  if (members.length > 0) return cx.builder.add({ kind: 'object', members, line: node.line });
  return items.length > 0 ? cx.builder.add({ kind: 'array', items }) : UNKNOWN_EXPR;
}

function lambda(cx: CppLowering, node: Syntax, expected: Expectation): ExprId {
  const signature = node.get('declarator');
  return cx.locals.inBlock(() => {
    for (const capture of node.get('captures')?.children ?? []) {
      const left = capture.get('left');
      if (left) cx.declareLocal(nameOf(left), undefined, capture.get('right'), false);
    }
    const returnType = signature?.find('trailing_return_type');
    const body = (): void => void cx.value(node.get('body'));
    return lowerFunction(cx, { parameters: parametersOf(signature), returnType, body }, expected);
  });
}

function text(cx: CppLowering, node: Syntax): ExprId {
  for (const part of node.children) if (part.type === 'identifier') cx.value(part);
  return cx.builder.primitive('string');
}

function scalar(cx: CppLowering, node: Syntax): ExprId {
  cx.each(node.children);
  return cx.builder.primitive('other');
}

export const EXPRESSIONS: Handlers<CppLowering> = {
  identifier: name,
  qualified_identifier: name,
  template_function: name,
  field_expression: field,
  call_expression: call,
  initializer_list: initializerList,
  lambda_expression: lambda,
  string_literal: text,
  concatenated_string: text,
  raw_string_literal: text,
  number_literal: scalar,
  char_literal: scalar,
  null: (cx) => cx.instance(cx.pointerTo(UNKNOWN_EXPR)),
  true: scalar,
  false: scalar,
  sizeof_expression: scalar,
  type_descriptor: (cx, node) => void cx.type(node),
  this: (cx) => (cx.receiver ? addressOf(cx, cx.receiver.self) : UNKNOWN_EXPR),
  parenthesized_expression: (cx, node, expected) =>
    node.children.length === 1 ? cx.reference(node.children[0], expected) : cx.each(node.children),
  pointer_expression(cx, node) {
    const value = cx.value(node.get('argument'));
    return node.has('&') ? addressOf(cx, value) : cx.operated('operator*', value, node.line);
  },
  subscript_expression(cx, node) {
    const object = cx.value(node.get('argument'));
    const keys = node.get('indices')?.children.map((key) => cx.value(key));
    return cx.operated('operator[]', object, node.line, cx.isBuiltIn(object) ? [] : keys);
  },
  cast_expression(cx, node) {
    cx.value(node.get('value'));
    return cx.instance(cx.type(node.get('type')));
  },
  compound_literal_expression(cx, node) {
    const type = cx.type(node.get('type')) ?? UNKNOWN_EXPR;
    const list = node.get('value')!;
    if (cx.isC || hasDesignators(list)) initialize(cx, type, list);
    else construct(cx, type, list, node.line);
    return cx.instance(type);
  },
  new_expression(cx, node) {
    const type = cx.type(node.get('type')) ?? UNKNOWN_EXPR;
    cx.value(node.get('placement'));
    cx.value(node.get('declarator'));
    construct(cx, type, node.get('arguments'), node.line);
    return cx.instance(cx.pointerTo(type));
  },
  delete_expression(cx, node) {
    const object = cx.operated('operator*', cx.value(node.children[0]), node.line);
    cx.builder.site('read', cx.builder.member(object, DESTRUCTOR), node.line);
  },
  offsetof_expression(cx, node) {
    const member = node.get('member');
    const object = cx.instance(cx.type(node.get('type')));
    if (member) cx.builder.site('read', cx.builder.member(object, nameOf(member)), member.line);
  },
  conditional_expression(cx, node) {
    const [test, then, otherwise] = ['condition', 'consequence', 'alternative'].map((part) => cx.value(node.get(part)));
    return cx.builder.add({ kind: 'conditional', test: test!, then: then!, otherwise: otherwise! });
  },
};
