// Annotations, which are expressions, or strings that hold one.
import { type ExprId, type FunctionExpr, UNKNOWN_EXPR } from '../../model/expressions';
import type { TypeParameterSyntax } from '../tree/functions';
import type { Handlers } from '../tree/lowering';
import { parseTree } from '../tree/parse';
import type { Syntax } from '../tree/syntax';
import type { PythonLowering } from './lowering';

const PLAIN = /^(int|float|bool|bytes|complex)$/;

export function findTypeVariables(cx: PythonLowering, root: Syntax): void {
  if (!root.source.text.includes('TypeVar(')) return;
  for (const statement of root.children) {
    const assignment = statement.type === 'assignment' ? statement : statement.find('assignment');
    const call = assignment?.get('right');
    if (call?.type !== 'call' || !call.get('function')!.text.endsWith('TypeVar')) continue;
    const bound = call.get('arguments')!.children.find((argument) => argument.get('name')?.text === 'bound');
    cx.typeVariables.set(assignment!.get('left')!.text, bound?.get('value'));
  }
}

/** Those in brackets, and the `TypeVar`s in the header that nothing around it has bound. */
export function typeParametersOf(cx: PythonLowering, definition: Syntax): TypeParameterSyntax[] {
  const listed = definition.get('type_parameters')?.children.map((parameter) => {
    const [name, ...bounds] = parameter.find('constrained_type')?.children ?? [parameter];
    return { name: name!.text, bounds };
  });
  if (listed || cx.typeVariables.size === 0) return listed ?? [];
  const words = new Set(definition.textBefore(definition.get('body')).match(/\w+/g));
  return [...words]
    .filter((name) => cx.typeVariables.has(name) && cx.locals.findType(name) === undefined)
    .map((name) => ({ name, bounds: [cx.typeVariables.get(name)].filter((bound) => bound !== undefined) }));
}

/** With the text of their bounds, which an edit may change from outside the definition. */
export function boundsText(parameters: readonly TypeParameterSyntax[]): string {
  return parameters.map(({ name, bounds = [] }) => name + bounds.map(({ text }) => text).join()).join();
}

function targetOf(cx: PythonLowering, node: Syntax): ExprId {
  if (node.type === 'identifier') return cx.locals.findType(node.text) ?? cx.read(node.text);
  if (node.type === 'type') return targetOf(cx, node.children[0]!);
  if (node.type !== 'attribute' && node.type !== 'member_type') return cx.value(node);
  return cx.builder.member(targetOf(cx, node.children[0]!), node.children.at(-1)!.text);
}

function callable(cx: PythonLowering, [parameters, result]: Syntax[]): ExprId {
  const expr: FunctionExpr = { kind: 'function', parameters: [], returnType: cx.type(result) };
  const id = cx.builder.add(expr);
  expr.parameters = ((parameters?.find('list') ?? parameters)?.children ?? []).map((type, index) =>
    cx.builder.add({ kind: 'parameter', function: id, index, name: '', type: cx.type(type) }),
  );
  return id;
}

/** Forms of `typing` that are no generic types, by the last part of their names. */
function specialForm(cx: PythonLowering, name: string, args: Syntax[]): ExprId | undefined {
  const { builder } = cx;
  const all = (): ExprId[] => args.map((argument) => cx.type(argument)!);
  if (name === 'Any' || name === 'object') return UNKNOWN_EXPR;
  if (name === 'str' || PLAIN.test(name)) return builder.primitive(name === 'str' ? 'string' : 'other');
  if (name === 'Self' && cx.method) return builder.add({ kind: 'typeOf', of: cx.self(cx.method.members, false) });
  if (args.length === 0) return undefined;
  if (name === 'Union') return builder.add({ kind: 'union', parts: all() });
  if (name === 'Callable') return callable(cx, args);
  if (name === 'Literal') return (cx.each(args), builder.primitive('other'));
  if (/^[tT]uple$/.test(name))
    return builder.add(
      args.at(-1)!.text === '...' ? { kind: 'arrayOf', of: all()[0]! } : { kind: 'tuple', parts: all() },
    );
  const instance = /^[tT]ype$/.test(name) ? builder.expr(all()[0]!) : undefined;
  return (
    instance && (instance.kind === 'typeName' ? builder.add({ kind: 'typeOf', of: instance.target }) : UNKNOWN_EXPR)
  );
}

export function lowerNamedType(cx: PythonLowering, node: Syntax, use: 'type' | 'inherit' = 'type'): ExprId {
  const isGeneric = node.type === 'subscript' || node.type === 'generic_type';
  const [head, ...rest] = isGeneric ? node.children : [node];
  const args = rest[0]?.type === 'type_parameter' ? [...rest[0].children] : rest;
  const name = head!.text;
  const special = specialForm(cx, name.slice(name.lastIndexOf('.') + 1), args);
  if (special !== undefined) return special;
  const target = targetOf(cx, head!);
  const types = args.map((argument) => cx.type(argument)!);
  return cx.typeName(target, cx.quotedLine ?? node.line, types, use);
}

function lowerQuoted(cx: PythonLowering, node: Syntax): ExprId {
  if (cx.quotedLine !== undefined) return UNKNOWN_EXPR;
  const { root, errorLine } = parseTree('python', node.find('string_content')?.text.trim() ?? '');
  const [statement] = errorLine === undefined ? root.children : [];
  cx.quotedLine = node.line;
  const type = cx.type(statement);
  cx.quotedLine = undefined;
  return type ?? UNKNOWN_EXPR;
}

const inner = (cx: PythonLowering, node: Syntax): ExprId | undefined => cx.type(node.children[0]);
const named = (cx: PythonLowering, node: Syntax): ExprId => lowerNamedType(cx, node);
const union = (cx: PythonLowering, node: Syntax): ExprId =>
  cx.builder.add({ kind: 'union', parts: node.children.map((part) => cx.type(part)!) });

export const ANNOTATIONS: Handlers<PythonLowering> = {
  type: inner,
  expression_statement: inner,
  parenthesized_expression: inner,
  identifier: named,
  attribute: named,
  member_type: named,
  subscript: named,
  generic_type: named,
  binary_operator: union,
  union_type: union,
  string: lowerQuoted,
  none: (cx) => cx.builder.literal(null),
  // As in `Annotated[User, Depends(current_user)]`.
  call: (cx, node) => void (cx.quotedLine ?? cx.value(node)),
};
