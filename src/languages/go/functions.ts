// Functions, function literals and signatures.
import { type ExprId, type FunctionExpr, UNKNOWN_EXPR } from '../../model/expressions';
import { lowerFunction } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import type { GoLowering } from './lowering';
import { parametersOf, typeParametersOf } from './signatures';

function lowerBody(cx: GoLowering, node: Syntax, body: Syntax, { returnType }: FunctionExpr): void {
  const { resultNames, block } = cx;
  const results = returnType === undefined ? undefined : cx.builder.expr(returnType);
  cx.block = body;
  cx.resultNames = parametersOf(node.get('result')).map(({ name }) => name);
  cx.resultNames.forEach((name, index) =>
    cx.bind(name, UNKNOWN_EXPR, results?.kind === 'tuple' ? results.parts[index] : returnType),
  );
  // `:=` at the top of a body assigns to a parameter of that name, which keeps its type.
  for (const { name } of parametersOf(node.get('parameters'))) cx.blocks.set(cx.locals.find(name)!, body);
  cx.each(body.children);
  cx.resultNames = resultNames;
  cx.block = block;
}

export function lowerCode(cx: GoLowering, node: Syntax): ExprId {
  const body = node.get('body');
  return lowerFunction(cx, {
    typeParameters: typeParametersOf(node),
    parameters: parametersOf(node.get('parameters')),
    returnType: node.get('result'),
    body: body && ((expr) => lowerBody(cx, node, body, expr)),
  });
}
