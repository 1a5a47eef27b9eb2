// Interfaces, object types, aliases and enums.
import type { ts as TS } from 'ts-morph';
import { type ExprId, type ShapeExpr, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { ts } from './compiler';
import { lowerValue } from './expressions';
import { lowerFunction } from './functions';
import type { Lowering } from './lowering';
import { nameOf } from './syntax';
import { lowerHeritage, lowerType, lowerTypeParameters } from './types';

function lowerNamedMember(cx: Lowering, member: TS.TypeElement, slots: Map<string, Slot>, isNode: boolean): void {
  const name = nameOf(member.name);
  const { type } = member as TS.PropertySignature;
  const isMethod = ts.isMethodSignature(member);
  const kind = isMethod || (type && ts.isFunctionTypeNode(type)) ? 'method' : 'property';
  const slot =
    isNode && name
      ? cx.declare(slots, name, kind, member)
      : (slots.get(name ?? '') ?? { name: name ?? '', node: cx.builder.owner });
  if (name) slots.set(name, slot);
  cx.builder.within(slot.node, () => {
    if (isMethod) (slot.overloads ??= []).push(lowerFunction(cx, member));
    else slot.type = type ? lowerType(cx, type) : (slot.type ?? UNKNOWN_EXPR);
  });
}

function lowerMembers(cx: Lowering, shape: ShapeExpr, members: readonly TS.TypeElement[], areNodes: boolean): void {
  const slots = new Map<string, Slot>();
  for (const member of members) {
    if (ts.isCallSignatureDeclaration(member)) (shape.signatures ??= []).push(lowerFunction(cx, member));
    else if (ts.isConstructSignatureDeclaration(member)) (shape.constructs ??= []).push(lowerFunction(cx, member));
    else if (ts.isIndexSignatureDeclaration(member))
      shape.indexType = member.type ? lowerType(cx, member.type) : UNKNOWN_EXPR;
    else lowerNamedMember(cx, member, slots, areNodes);
  }
  shape.members = [...slots.values()];
}

export function lowerShape(cx: Lowering, members: readonly TS.TypeElement[], areNodes: boolean): ExprId {
  const shape: ShapeExpr = { kind: 'shape', members: [] };
  lowerMembers(cx, shape, members, areNodes);
  return cx.builder.add(shape);
}

export function lowerInterface(cx: Lowering, node: TS.InterfaceDeclaration, isNode: boolean): ExprId {
  const shape: ShapeExpr = { kind: 'shape', members: [] };
  const id = cx.builder.add(shape);
  cx.locals.inBlock(() => {
    shape.typeParameters = lowerTypeParameters(cx, node.typeParameters);
    shape.extends = node.heritageClauses?.flatMap(({ types }) => types.map((type) => lowerHeritage(cx, type, isNode)));
    cx.withReceiver({ owner: id, isStatic: false }, () => lowerMembers(cx, shape, node.members, isNode));
  });
  return id;
}

export function lowerAlias(cx: Lowering, node: TS.TypeAliasDeclaration, isNode: boolean): ExprId {
  return cx.locals.inBlock(() => {
    const typeParameters = lowerTypeParameters(cx, node.typeParameters);
    return cx.builder.add({ kind: 'alias', typeParameters, type: lowerType(cx, node.type, isNode) });
  });
}

/** As a value an enum is an object, and as a type the union of what that holds. */
export function lowerEnum(cx: Lowering, node: TS.EnumDeclaration): { value: ExprId; type: ExprId } {
  const { builder } = cx;
  const members = cx.locals.inBlock(() =>
    node.members.map(({ name, initializer }) => {
      const value = initializer ? lowerValue(cx, initializer) : builder.primitive('other');
      cx.locals.bind(nameOf(name) ?? '', value);
      return { name: nameOf(name) ?? '', node: builder.owner, value };
    }),
  );
  const parts = members.map(({ value }) =>
    builder.expr(value).kind === 'literal' ? value : builder.primitive('other'),
  );
  return {
    value: builder.add({ kind: 'object', members, line: cx.lineOf(node) }),
    type: builder.add({ kind: 'alias', type: builder.add({ kind: 'union', parts }) }),
  };
}
