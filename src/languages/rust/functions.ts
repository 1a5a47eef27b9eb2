// Functions and closures.
import { type ExprId, type FunctionExpr, type ParameterExpr, UNKNOWN_EXPR } from '../../model/expressions';
import { lowerFunction, type ParameterSyntax } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import type { Expectation } from '../walk';
import { typeOfPart } from './conversions';
import { nameOf, type RustLowering } from './lowering';
import { bindPattern } from './patterns';
import { lowerOtherBounds, typeParametersOf } from './types';

interface Parameter extends ParameterSyntax {
  /** Set where it is more than a name. */
  pattern?: Syntax;
}

function isSelf(node: Syntax): boolean {
  return node.type === 'self_parameter' || node.get('pattern')?.type === 'self';
}

function parameterOf(node: Syntax): Parameter {
  const pattern = node.type === 'parameter' ? node.get('pattern') : node;
  const type = node.type === 'parameter' ? node.get('type') : undefined;
  return pattern?.type === 'identifier' ? { name: nameOf(pattern), type } : { name: '', type, pattern };
}

function lowerBody(cx: RustLowering, node: Syntax, parameters: Parameter[], expr: FunctionExpr): void {
  parameters.forEach(({ pattern }, index) => bindPattern(cx, pattern, expr.parameters[index]!));
  const mayFail = node.get('return_type')?.text.includes('Result');
  const errorType = mayFail ? typeOfPart(cx, expr.returnType!, 'Err.0') : undefined;
  cx.with('errorType', errorType, () => cx.returnValue(node.get('body')));
}

export function takesSelf(node: Syntax): boolean {
  return node.get('parameters')?.children.some(isSelf) ?? false;
}

/** A closure that is given for `F: Fn(A) -> B` tells what `B` is only if the parameter has the bound as its type. */
function inlineClosureBounds({ builder }: RustLowering, { parameters }: FunctionExpr): void {
  for (const id of parameters) {
    const parameter = builder.expr(id) as ParameterExpr;
    const type = builder.expr(parameter.type ?? UNKNOWN_EXPR);
    if (type.kind !== 'typeParameter' || type.constraint === undefined) continue;
    const bound = builder.expr(type.constraint);
    const parts = bound.kind === 'intersection' ? bound.parts : [type.constraint];
    const signature = parts.find((part) => builder.expr(part).kind === 'function');
    if (signature !== undefined)
      parameter.type = builder.add({ kind: 'intersection', parts: [signature, parameter.type!] });
  }
}

/** An `async fn` is held to return what awaiting it gives. */
export function lowerDefinedFunction(cx: RustLowering, node: Syntax): ExprId {
  const given = node.get('parameters')?.children ?? [];
  const parameters = given.filter((part) => part.type === 'parameter' && !isSelf(part)).map(parameterOf);
  const receiver = given.find(isSelf);
  const body = (expr: FunctionExpr): void => {
    lowerOtherBounds(cx, node);
    if (receiver) cx.bindLocal('self', UNKNOWN_EXPR, cx.type(receiver.get('type')) ?? cx.self?.type);
    if (node.get('body')) lowerBody(cx, node, parameters, expr);
  };
  const typeParameters = typeParametersOf(node);
  const id = lowerFunction(cx, { typeParameters, parameters, returnType: node.get('return_type'), body });
  const expr = cx.builder.expr(id) as FunctionExpr;
  // Its signature says all, so that no other file depends on its body.
  expr.returnType ??= cx.tableType('unit');
  expr.returns = [];
  expr.forwards = undefined;
  inlineClosureBounds(cx, expr);
  return id;
}

export function lowerClosure(cx: RustLowering, node: Syntax, expected: Expectation): ExprId {
  const list = node.get('parameters');
  const parameters: Parameter[] = [];
  let from = list?.start ?? 0;
  for (const part of list?.children ?? []) {
    // A `_` is no node.
    for (const _ of node.source.text.slice(from, part.start).match(/_/g) ?? []) parameters.push({ name: _ });
    parameters.push(parameterOf(part));
    from = part.end;
  }
  const body = (expr: FunctionExpr): void => lowerBody(cx, node, parameters, expr);
  return lowerFunction(cx, { parameters, returnType: node.get('return_type'), body }, expected);
}
