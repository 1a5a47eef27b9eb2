// Type annotations.
import type { ts as TS } from 'ts-morph';
import { type ExprId, type ExprOf, UNKNOWN_EXPR } from '../../model/expressions';
import { byKind, ts } from './compiler';
import { lowerReference } from './expressions';
import { lowerFunction } from './functions';
import { moduleExpr } from './imports';
import type { Lowering } from './lowering';
import { lowerShape } from './type-declarations';

/** `declaresMembers`: an object type here is the body of a top-level alias, so its members are nodes. */
type Handler = (cx: Lowering, node: never, declaresMembers: boolean) => ExprId;

/** Lowers `a.b.c`, with `first` giving the meaning of `a`. */
function lowerDottedName(
  cx: Lowering,
  node: TS.Node,
  first: (name: string, isWhole: boolean) => ExprId,
  isWhole = true,
): ExprId {
  if (ts.isIdentifier(node)) return first(node.text, isWhole);
  if (ts.isQualifiedName(node)) return cx.builder.member(lowerDottedName(cx, node.left, first, false), node.right.text);
  if (ts.isPropertyAccessExpression(node))
    return cx.builder.member(lowerDottedName(cx, node.expression, first, false), node.name.text);
  return UNKNOWN_EXPR;
}

function typeName(
  cx: Lowering,
  target: ExprId,
  node: TS.NodeWithTypeArguments,
  use: 'type' | 'inherit' = 'type',
): ExprId {
  const { builder } = cx;
  const { kind } = builder.expr(target);
  if (kind === 'typeParameter') return target;
  const args = node.typeArguments?.map((argument) => lowerType(cx, argument));
  const id = builder.shared(`${target}<${args ?? ''}`, { kind: 'typeName', target, args });
  if (kind !== 'local') cx.site(use, id, node);
  return id;
}

function typeTarget(cx: Lowering, name: TS.Node): ExprId {
  return lowerDottedName(cx, name, (first, isWhole) =>
    isWhole ? (cx.locals.findType(first) ?? cx.builder.name(first)) : cx.locals.read(first),
  );
}

/** A type after `implements`, or after an interface's `extends`. */
export function lowerHeritage(cx: Lowering, node: TS.ExpressionWithTypeArguments, isOfNode: boolean): ExprId {
  return typeName(cx, typeTarget(cx, node.expression), node, isOfNode ? 'inherit' : 'type');
}

function typeOf(cx: Lowering, of: ExprId, node: TS.NodeWithTypeArguments): ExprId {
  node.typeArguments?.forEach((argument) => lowerType(cx, argument));
  const id = cx.builder.add({ kind: 'typeOf', of });
  cx.site('type', id, node);
  return id;
}

function declareTypeParameter(cx: Lowering, node: TS.TypeParameterDeclaration): ExprId {
  const id = cx.builder.add({ kind: 'typeParameter' });
  cx.locals.bindType(node.name.text, id);
  return id;
}

/** Brings them into the present scope. */
export function lowerTypeParameters(
  cx: Lowering,
  nodes: readonly TS.TypeParameterDeclaration[] | undefined,
): ExprId[] | undefined {
  const ids = nodes?.map((node) => declareTypeParameter(cx, node));
  nodes?.forEach((node, index) => {
    const parameter = cx.builder.expr(ids![index]!) as ExprOf<'typeParameter'>;
    if (node.constraint) parameter.constraint = lowerType(cx, node.constraint);
    if (node.default) parameter.fallback = lowerType(cx, node.default);
  });
  return ids;
}

function combination(kind: 'union' | 'intersection'): Handler {
  return (cx, node: TS.UnionOrIntersectionTypeNode, declaresMembers) =>
    cx.builder.add({ kind, parts: node.types.map((part) => lowerType(cx, part, declaresMembers)) });
}

const inner: Handler = (cx, node: { type: TS.TypeNode }, declaresMembers) => lowerType(cx, node.type, declaresMembers);
const other: Handler = (cx) => cx.builder.primitive('other');
const nothing: Handler = (cx) => cx.builder.literal(null);

const handlerOf = byKind<Handler>({
  TypeReference: (cx, node: TS.TypeReferenceNode) => typeName(cx, typeTarget(cx, node.typeName), node),
  ImportType: (cx, node: TS.ImportTypeNode) => {
    if (!ts.isLiteralTypeNode(node.argument) || !ts.isStringLiteral(node.argument.literal)) return UNKNOWN_EXPR;
    const module = moduleExpr(cx, node.argument.literal.text, node, { typeOnly: true });
    const target = node.qualifier
      ? lowerDottedName(cx, node.qualifier, (name) => cx.builder.member(module, name))
      : module;
    return node.isTypeOf ? typeOf(cx, target, node) : typeName(cx, target, node);
  },
  TypeQuery: (cx, node: TS.TypeQueryNode) => {
    const { mentions } = cx.locals;
    const self = (): ExprId => lowerReference(cx, ts.factory.createThis());
    const of = lowerDottedName(cx, node.exprName, (name) => (name === 'this' ? self() : cx.locals.read(name)));
    cx.locals.mentions = mentions;
    return typeOf(cx, of, node);
  },
  ThisType: (cx) => cx.builder.add({ kind: 'typeOf', of: lowerReference(cx, ts.factory.createThis()) }),
  StringKeyword: (cx) => cx.builder.primitive('string'),
  NumberKeyword: other,
  BooleanKeyword: other,
  BigIntKeyword: other,
  SymbolKeyword: other,
  ObjectKeyword: other,
  VoidKeyword: nothing,
  NeverKeyword: nothing,
  UndefinedKeyword: nothing,
  LiteralType: (cx, node: TS.LiteralTypeNode) => lowerReference(cx, node.literal),
  TemplateLiteralType: (cx, node: TS.TemplateLiteralTypeNode) => {
    for (const span of node.templateSpans) lowerType(cx, span.type);
    return cx.builder.primitive('string');
  },
  TypePredicate: other,
  UnionType: combination('union'),
  IntersectionType: combination('intersection'),
  ParenthesizedType: inner,
  OptionalType: inner,
  NamedTupleMember: inner,
  RestType: (cx, node: TS.RestTypeNode) => cx.builder.add({ kind: 'itemOf', of: lowerType(cx, node.type) }),
  ArrayType: (cx, node: TS.ArrayTypeNode) => {
    const of = lowerType(cx, node.elementType);
    return cx.builder.shared(`${of}[]`, { kind: 'arrayOf', of });
  },
  TupleType: (cx, node: TS.TupleTypeNode) =>
    cx.builder.add({ kind: 'tuple', parts: node.elements.map((part) => lowerType(cx, part)) }),
  TypeLiteral: (cx, node: TS.TypeLiteralNode, declaresMembers) => lowerShape(cx, node.members, declaresMembers),
  FunctionType: (cx, node) => lowerFunction(cx, node),
  ConstructorType: (cx, node) => cx.builder.add({ kind: 'shape', members: [], constructs: [lowerFunction(cx, node)] }),
  TypeOperator: (cx, node: TS.TypeOperatorNode) => {
    const of = lowerType(cx, node.type);
    return node.operator === ts.SyntaxKind.KeyOfKeyword ? cx.builder.add({ kind: 'keyOf', of }) : of;
  },
  IndexedAccessType: (cx, node: TS.IndexedAccessTypeNode) =>
    cx.builder.add({ kind: 'indexed', object: lowerType(cx, node.objectType), key: lowerType(cx, node.indexType) }),
  MappedType: (cx, node: TS.MappedTypeNode) =>
    cx.locals.inBlock(() => {
      const keys = node.typeParameter.constraint ? lowerType(cx, node.typeParameter.constraint) : UNKNOWN_EXPR;
      const parameter = declareTypeParameter(cx, node.typeParameter);
      if (node.nameType) lowerType(cx, node.nameType);
      return cx.builder.add({
        kind: 'mapped',
        parameter,
        keys,
        value: node.type ? lowerType(cx, node.type) : UNKNOWN_EXPR,
      });
    }),
  InferType: (cx, node: TS.InferTypeNode) => {
    const [id] = lowerTypeParameters(cx, [node.typeParameter])!;
    cx.inferred.set(node.typeParameter.name.text, id!);
    return id!;
  },
  ConditionalType: (cx, node: TS.ConditionalTypeNode) => {
    const check = lowerType(cx, node.checkType);
    const outer = cx.inferred;
    const names = (cx.inferred = new Map<string, ExprId>());
    const pattern = cx.locals.inBlock(() => lowerType(cx, node.extendsType));
    const inferred = [...names.values()];
    const then = cx.locals.inBlock(() => {
      for (const [name, id] of names) cx.locals.bindType(name, id);
      return lowerType(cx, node.trueType);
    });
    cx.inferred = outer;
    return cx.builder.add({
      kind: 'conditionalType',
      check,
      pattern,
      inferred,
      then,
      otherwise: lowerType(cx, node.falseType),
    });
  },
});

export function lowerType(cx: Lowering, node: TS.TypeNode, declaresMembers = false): ExprId {
  return handlerOf(node)?.(cx, node as never, declaresMembers) ?? UNKNOWN_EXPR;
}
