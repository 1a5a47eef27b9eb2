// Classes.
import type { ts as TS } from 'ts-morph';
import type { ExprId, FunctionExpr, ParameterExpr, Slot } from '../../model/expressions';
import { ClassMembers } from '../class-members';
import { stated } from '../walk';
import { lowerDecorators } from './calls';
import { ts } from './compiler';
import { lowerReference, lowerValue } from './expressions';
import { lowerFunction } from './functions';
import type { Lowering, Receiver } from './lowering';
import { lowerStatements } from './statements';
import { hasModifier, isFunctionValue, nameOf } from './syntax';
import { lowerHeritage, lowerType, lowerTypeParameters } from './types';

class ClassLowering extends ClassMembers {
  constructor(
    private readonly cx: Lowering,
    isNode: boolean,
  ) {
    super(cx.builder, isNode);
  }

  lowerHeader(node: TS.ClassLikeDeclaration): void {
    const { cx, expr } = this;
    expr.decorators = lowerDecorators(cx, node);
    expr.typeParameters = lowerTypeParameters(cx, node.typeParameters);
    for (const { token, types } of node.heritageClauses ?? []) {
      const [first] = types;
      if (token === ts.SyntaxKind.ImplementsKeyword)
        expr.implements = types.map((type) => lowerHeritage(cx, type, this.isNode));
      else if (first) {
        expr.base = lowerReference(cx, first.expression);
        expr.baseArguments = first.typeArguments?.map((argument) => lowerType(cx, argument));
        cx.site(this.isNode ? 'inherit' : 'read', expr.base, first);
      }
    }
    this.offer('', cx.piece.source.text.slice(ts.getTokenPosOfNode(node, cx.piece.source), node.members.pos));
    this.offer('*', cx.textOf(node));
  }

  lowerMember(member: TS.ClassElement): void {
    const { cx } = this;
    const isStatic = hasModifier(member, ts.SyntaxKind.StaticKeyword) || ts.isClassStaticBlockDeclaration(member);
    const receiver: Receiver = {
      owner: this.id,
      isStatic,
      assign: (name, value) => (this.slot(name, isStatic, cx.textOf(member)).assigned ??= []).push(value),
    };
    cx.withReceiver(receiver, () => {
      if (ts.isConstructorDeclaration(member)) this.lowerConstructor(member);
      else if (ts.isClassStaticBlockDeclaration(member))
        cx.locals.inBlock(() => lowerStatements(cx, member.body.statements));
      else if (member.name) this.lowerNamedMember(member, member.name, isStatic);
    });
  }

  private lowerConstructor(node: TS.ConstructorDeclaration): void {
    const { builder } = this.cx;
    this.expr.initializer = lowerFunction(this.cx, node);
    this.offer('', this.cx.textOf(node));
    const { parameters } = builder.expr(this.expr.initializer) as FunctionExpr;
    node.parameters.forEach((parameter, index) => {
      const value = parameters[index];
      if (value === undefined || !parameter.modifiers?.some(ts.isModifier)) return;
      const { name, type } = builder.expr(value) as ParameterExpr;
      const slot = Object.assign(this.declare(name, false, 'property', this.cx.written(parameter)), { value, type });
      if (slot.own && parameter.type) builder.within(slot.node, () => lowerType(this.cx, parameter.type!));
    });
  }

  private lowerNamedMember(member: TS.ClassElement, nameNode: TS.PropertyName, isStatic: boolean): void {
    const { cx } = this;
    const name = nameOf(nameNode);
    if (ts.isComputedPropertyName(nameNode)) lowerValue(cx, nameNode.expression);
    const isProperty = ts.isPropertyDeclaration(member);
    const kind = (isProperty ? isFunctionValue(member.initializer) : ts.isMethodDeclaration(member))
      ? 'method'
      : 'property';
    const slot: Slot = name
      ? this.declare(name, isStatic, kind, cx.written(member))
      : { name: '', node: cx.builder.owner };
    cx.builder.within(slot.node, () => {
      slot.decorators = lowerDecorators(cx, member) ?? slot.decorators;
      if (isProperty) {
        const type = (slot.type = member.type && lowerType(cx, member.type));
        if (member.initializer) slot.value = lowerValue(cx, member.initializer, stated(type));
        return;
      }
      const method = lowerFunction(cx, member as TS.MethodDeclaration);
      if (ts.isSetAccessor(member)) return;
      if (ts.isGetAccessor(member)) slot.getter = true;
      if ((member as TS.MethodDeclaration).body || slot.getter) slot.value = method;
      else (slot.overloads ??= []).push(method);
    });
  }
}

/** With `isNode`, the class is the present declaration. */
export function lowerClass(cx: Lowering, node: TS.ClassLikeDeclaration, isNode = false): ExprId {
  return cx.locals.inBlock(() => {
    const lowering = new ClassLowering(cx, isNode);
    if (ts.isClassExpression(node) && node.name)
      cx.locals.bind(node.name.text, cx.builder.add({ kind: 'local', value: lowering.id }));
    lowering.lowerHeader(node);
    for (const member of node.members) lowering.lowerMember(member);
    return lowering.id;
  });
}
