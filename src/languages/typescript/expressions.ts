// Lowers expressions. The kinds that need more than a few lines have files of their own.
import type { ts as TS } from 'ts-morph';
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import { OWN_EXPORTS } from '../../model/facts';
import { type Expectation, stated } from '../walk';
import { lowerCall, lowerTaggedTemplate } from './calls';
import { lowerClass } from './classes';
import { byKind, ts } from './compiler';
import { lowerFunction } from './functions';
import { lowerElement } from './jsx';
import type { Lowering } from './lowering';
import { lowerObject } from './objects';
import { lowerBinary, lowerConditional, lowerUnary } from './operators';
import { isModuleExports, isNamed } from './syntax';
import { lowerType } from './types';

type Handler = (cx: Lowering, node: never, expected: Expectation) => ExprId;

function inner(cx: Lowering, node: { expression: TS.Expression }, expected: Expectation): ExprId {
  return lowerReference(cx, node.expression, expected);
}

function text(cx: Lowering, node: TS.LiteralExpression): ExprId {
  return cx.builder.literal(node.text);
}

function opaque(cx: Lowering, node: { expression: TS.Expression }): ExprId {
  lowerValue(cx, node.expression);
  return cx.builder.primitive('other');
}

function receiver(kind: 'this' | 'super'): Handler {
  return ({ receiver, builder, locals, functions }) => {
    if (!receiver) return UNKNOWN_EXPR;
    // The receiver counts as a parameter of the method.
    locals.mentions |= functions[0]?.parameterBit ?? 0;
    const { owner, isStatic } = receiver;
    return builder.shared(`${owner} ${kind} ${isStatic}`, isStatic ? { kind, owner, static: true } : { kind, owner });
  };
}

/** `lowerInner` lets a declaration lower the operand in its own way. */
export function lowerCast(
  cx: Lowering,
  node: TS.AssertionExpression,
  lowerInner: (expected: Expectation) => ExprId,
): ExprId {
  if (ts.isTypeReferenceNode(node.type) && isNamed(node.type.typeName, 'const')) return lowerInner(undefined);
  const type = lowerType(cx, node.type);
  return cx.builder.add({ kind: 'local', type, value: lowerInner(stated(type)) });
}

function cast(cx: Lowering, node: TS.AssertionExpression): ExprId {
  return lowerCast(cx, node, (expected) => lowerValue(cx, node.expression, expected));
}

const handlerOf = byKind<Handler>({
  Identifier: (cx, node: TS.Identifier) =>
    node.text === 'undefined' ? cx.builder.literal(null) : cx.locals.read(node.text),
  StringLiteral: text,
  NoSubstitutionTemplateLiteral: text,
  NumericLiteral: (cx, node: TS.NumericLiteral) => cx.builder.literal(Number(node.text)),
  BigIntLiteral: (cx) => cx.builder.primitive('other'),
  TrueKeyword: (cx) => cx.builder.literal(true),
  FalseKeyword: (cx) => cx.builder.literal(false),
  NullKeyword: (cx) => cx.builder.literal(null),
  RegularExpressionLiteral: (cx, { text }: TS.RegularExpressionLiteral) => {
    const end = text.lastIndexOf('/');
    return cx.builder.add({ kind: 'pattern', source: text.slice(1, end), flags: text.slice(end + 1) });
  },
  TemplateExpression: (cx, node: TS.TemplateExpression) => {
    const fixed = ({ text }: TS.TemplateLiteralLikeNode): ExprId[] => (text ? [cx.builder.literal(text)] : []);
    const spans = node.templateSpans.flatMap((span) => [lowerValue(cx, span.expression), ...fixed(span.literal)]);
    return cx.builder.add({ kind: 'template', parts: [...fixed(node.head), ...spans] });
  },
  ThisKeyword: receiver('this'),
  SuperKeyword: receiver('super'),
  MetaProperty: (cx, node: TS.MetaProperty) => cx.builder.name(`import.${node.name.text}`),
  PropertyAccessExpression: (cx, node: TS.PropertyAccessExpression) =>
    isModuleExports(node)
      ? cx.builder.name(OWN_EXPORTS)
      : cx.builder.member(lowerReference(cx, node.expression), node.name.text),
  ElementAccessExpression: (cx, { expression, argumentExpression: key }: TS.ElementAccessExpression) =>
    ts.isStringLiteralLike(key) || ts.isNumericLiteral(key)
      ? cx.builder.member(lowerReference(cx, expression), key.text)
      : cx.builder.add({ kind: 'index', object: lowerValue(cx, expression), key: lowerValue(cx, key) }),
  ArrayLiteralExpression: (cx, node: TS.ArrayLiteralExpression, expected) => {
    const expectedItem = expected && ((): ExprId => cx.builder.add({ kind: 'itemOf', of: expected() }));
    return cx.builder.add({ kind: 'array', items: node.elements.map((item) => lowerValue(cx, item, expectedItem)) });
  },
  SpreadElement: (cx, node: TS.SpreadElement) =>
    cx.builder.add({ kind: 'spread', of: lowerValue(cx, node.expression) }),
  AwaitExpression: (cx, node: TS.AwaitExpression) =>
    cx.builder.add({ kind: 'await', of: lowerValue(cx, node.expression) }),
  YieldExpression: (cx, node: TS.YieldExpression) => {
    if (node.expression) lowerValue(cx, node.expression);
    return UNKNOWN_EXPR;
  },
  ParenthesizedExpression: inner,
  NonNullExpression: inner,
  ExpressionWithTypeArguments: (cx, node: TS.ExpressionWithTypeArguments) => {
    node.typeArguments?.forEach((argument) => lowerType(cx, argument));
    return lowerReference(cx, node.expression);
  },
  AsExpression: cast,
  TypeAssertionExpression: cast,
  SatisfiesExpression: (cx, node: TS.SatisfiesExpression) => {
    const type = lowerType(cx, node.type);
    return inner(cx, node, stated(type));
  },
  TypeOfExpression: (cx, node: TS.TypeOfExpression) => {
    const of = lowerValue(cx, node.expression);
    return cx.builder.shared(`typeof ${of}`, { kind: 'kindOf', of });
  },
  VoidExpression: opaque,
  DeleteExpression: opaque,
  PrefixUnaryExpression: (cx, node) => lowerUnary(cx, node),
  PostfixUnaryExpression: (cx, node) => lowerUnary(cx, node),
  BinaryExpression: (cx, node, expected) => lowerBinary(cx, node, expected),
  ConditionalExpression: (cx, node, expected) => lowerConditional(cx, node, expected),
  CallExpression: (cx, node, expected) => lowerCall(cx, node, expected),
  NewExpression: (cx, node, expected) => lowerCall(cx, node, expected),
  TaggedTemplateExpression: (cx, node) => lowerTaggedTemplate(cx, node),
  ObjectLiteralExpression: (cx, node, expected) => lowerObject(cx, node, expected),
  ArrowFunction: (cx, node, expected) => lowerFunction(cx, node, expected),
  FunctionExpression: (cx, node, expected) => cx.withReceiver(undefined, () => lowerFunction(cx, node, expected)),
  ClassExpression: (cx, node) => lowerClass(cx, node),
  JsxElement: (cx, node) => lowerElement(cx, node),
  JsxSelfClosingElement: (cx, node) => lowerElement(cx, node),
  JsxFragment: (cx, node) => lowerElement(cx, node),
});

/** Lowers an expression whose use the caller records: a callee, or the object of a member. */
export function lowerReference(cx: Lowering, node: TS.Expression, expected?: Expectation): ExprId {
  return handlerOf(node)?.(cx, node as never, expected) ?? UNKNOWN_EXPR;
}

/** Records that an expression is used as a value, if it can name a declaration. */
export function noteRead(cx: Lowering, id: ExprId, node: TS.Node): ExprId {
  const { kind } = cx.builder.expr(id);
  if (kind === 'name' || kind === 'member' || kind === 'import') cx.site('read', id, node);
  return id;
}

/** Records that a literal is written for an annotated type. What a call expects is worked out from the call. */
export function noteFilled(cx: Lowering, id: ExprId, node: TS.Node, expected: Expectation): ExprId {
  const { kind } = cx.builder.expr(id);
  const isFilled = expected?.isStated && (kind === 'object' || kind === 'array');
  if (isFilled) cx.site('fill', cx.builder.add({ kind: 'local', value: id, type: expected() }), node);
  return id;
}

export function lowerValue(cx: Lowering, node: TS.Expression, expected?: Expectation): ExprId {
  return noteFilled(cx, noteRead(cx, lowerReference(cx, node, expected), node), node, expected);
}
