// Functions and signatures, with their parameters.
import type { ts as TS } from 'ts-morph';
import type { ExprId, FunctionExpr, ParameterExpr } from '../../model/expressions';
import { type Expectation, stated } from '../walk';
import { bindPattern, declareLocal } from './bindings';
import { lowerDecorators } from './calls';
import { ts } from './compiler';
import { lowerValue } from './expressions';
import type { Lowering } from './lowering';
import { lowerStatements } from './statements';
import { boundNames, hasModifier, isNamed, nameOf } from './syntax';
import { lowerType, lowerTypeParameters } from './types';

function lowerParameter(cx: Lowering, node: TS.ParameterDeclaration, owner: ExprId, index: number): ExprId {
  const { builder, locals } = cx;
  const parameter: ParameterExpr = { kind: 'parameter', function: owner, index, name: nameOf(node.name) ?? '' };
  const id = builder.add(parameter);
  const type = node.type && lowerType(cx, node.type);
  if (type !== undefined) parameter.type = type;
  if (node.initializer) parameter.fallback = lowerValue(cx, node.initializer, stated(type));
  if (node.dotDotDotToken) parameter.rest = true;
  if (node.questionToken) parameter.optional = true;
  if (node.modifiers) parameter.decorators = lowerDecorators(cx, node);
  if (ts.isIdentifier(node.name)) {
    locals.bind(node.name.text, id).mentions = locals.parameterBit;
  } else {
    for (const name of boundNames(node.name)) declareLocal(cx, name.text);
    bindPattern(cx, node.name, id, locals.parameterBit);
  }
  return id;
}

export function lowerReturn(cx: Lowering, node: TS.Expression | undefined): void {
  cx.addReturn(node ? lowerValue(cx, node, cx.functions.at(-1)?.expectedResult) : cx.builder.literal(null));
}

export function lowerFunction(cx: Lowering, node: TS.SignatureDeclaration, expected?: Expectation): ExprId {
  const { builder, locals } = cx;
  const expr: FunctionExpr = { kind: 'function', parameters: [] };
  const id = builder.add(expr);
  const firstSite = builder.facts.sites.length;
  const { body } = node as TS.FunctionLikeDeclaration;
  locals.inFunction(() => {
    if (ts.isFunctionExpression(node) && node.name)
      locals.bind(node.name.text, builder.add({ kind: 'local', value: id }));
    expr.typeParameters = lowerTypeParameters(cx, node.typeParameters);
    const parameters = node.parameters.filter((parameter) => !isNamed(parameter.name, 'this'));
    expr.parameters = parameters.map((parameter, index) => lowerParameter(cx, parameter, id, index));
    const guarded = node.type && ts.isTypePredicateNode(node.type) ? node.type.type : undefined;
    if (guarded) expr.asserts = lowerType(cx, guarded);
    if (node.type) expr.returnType = guarded ? builder.primitive('other') : lowerType(cx, node.type);
    if (expected && parameters.some((parameter) => !parameter.type)) expr.expected = expected();
    if (hasModifier(node, ts.SyntaxKind.AsyncKeyword)) expr.async = true;
    if (body)
      cx.inBody(expr, expected, () =>
        ts.isBlock(body) ? lowerStatements(cx, body.statements) : lowerReturn(cx, body),
      );
  });
  if (body && builder.facts.sites.length > firstSite) expr.sites = [firstSite, builder.facts.sites.length];
  return id;
}
