// Classes, interfaces, enums, records and annotation types: top-level, nested, local and anonymous.
import { type ExprId, type FunctionExpr, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { ClassMembers } from '../class-members';
import { lowerCall, lowerTypeParameters } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import { lowerAnnotations } from './annotations';
import { lowerMethod, parametersOf } from './functions';
import { addLombokMembers } from './lombok';
import { hasModifier, type JavaLowering } from './lowering';
import { addGenerated, declareFields, declareMethod, type Field, fieldSlot, headerOf } from './members';
import { FIELD, KINDS, memberNames, METHOD, outlineOf, partsOfBody } from './outline';
import { lowerClassType, typeParametersOf } from './types';

const BASES = /^(superclass|super_interfaces|extends_interfaces)$/;

function declareComponents(cx: JavaLowering, members: ClassMembers, methods: Map<string, Slot>, node: Syntax): Field[] {
  return parametersOf(node).map(({ node: source, plainName: name, type, rest }, index) => {
    const slot = fieldSlot(cx, members, methods, name, source);
    cx.builder.within(slot.node, () => {
      lowerAnnotations(cx, source);
      const written = cx.type(type) ?? UNKNOWN_EXPR;
      slot.type = rest ? cx.builder.add({ kind: 'arrayOf', of: written }) : written;
    });
    addGenerated(cx, members.slot(name, false, source.text), [], slot.type, slot);
    // A pattern takes the components by position.
    members.slot(String(index), false, source.text).type = slot.type;
    return { name, slot, node: source };
  });
}

/** The methods in a constant's body are nodes, so that they can override the enum's. */
function declareConstant(cx: JavaLowering, members: ClassMembers, slot: Slot, node: Syntax, type: ExprId): void {
  slot.type = type;
  lowerAnnotations(cx, node);
  const args = node.get('arguments')?.children.map((value) => ({ value }));
  if (args) lowerCall(cx, { callee: () => members.id, args, line: node.line, isNew: true });
  if (node.get('body')) slot.declares = [lowerSubclass(cx, node, type, members.isNode)];
}

function lowerBody(cx: JavaLowering, members: ClassMembers, node: Syntax): void {
  const { builder } = cx;
  const parts = partsOfBody(node);
  const methods = new Map<string, Slot>();
  const nested = new Map<string, ClassMembers>();
  const constructors: ExprId[] = [];
  for (const part of parts) {
    const name = part.get('name')?.text ?? '';
    if (METHOD.test(part.type)) methods.set(name, declareMethod(cx, members, part));
    else if (KINDS[part.type]) {
      const slot = members.declare(name, false, KINDS[part.type]!, {
        text: name,
        line: part.line,
        endLine: part.endLine,
      });
      builder.within(slot.node, () => nested.set(name, lowerClass(cx, slot, part)));
    } else if (part.type.endsWith('constructor_declaration')) {
      members.offer('', headerOf(part));
      constructors.push(lowerMethod(cx, part, parametersOf(part.type.startsWith('compact') ? node : part)));
      lowerAnnotations(cx, part);
    } else if (!FIELD.test(part.type) && part.type !== 'enum_constant') cx.value(part);
  }
  const ownType = builder.add({ kind: 'instanceOf', of: members.id });
  const fields = declareComponents(cx, members, methods, node);
  for (const part of parts) {
    if (FIELD.test(part.type)) fields.push(...declareFields(cx, members, methods, part));
    else if (part.type === 'enum_constant') {
      const { line, endLine } = part;
      const slot = fieldSlot(cx, members, methods, part.get('name')!.text, { text: 'constant', line, endLine });
      builder.within(slot.node, () => declareConstant(cx, members, slot, part, ownType));
    }
  }
  members.expr.initializer = constructors[0];
  if (constructors.length > 1) members.expr.otherInitializers = constructors.slice(1);
  if (node.type === 'enum_declaration') {
    addGenerated(cx, members.slot('values', false, ''), [], builder.add({ kind: 'arrayOf', of: ownType }));
    addGenerated(cx, members.slot('valueOf', false, ''), [builder.primitive('string')], ownType);
  } else if (node.type === 'interface_declaration') addLambdaShape(cx, members, parts, methods);
  if (cx.usesLombok) addLombokMembers(cx, { node, members, fields, methods, nested, ownType });
}

/** A lambda that is given for an interface takes the parameters of its one abstract method. */
function addLambdaShape(cx: JavaLowering, members: ClassMembers, parts: Syntax[], methods: Map<string, Slot>): void {
  const abstract = parts.filter(
    (part) =>
      METHOD.test(part.type) && !part.get('body') && !/^(equals|hashCode|toString)$/.test(part.get('name')!.text),
  );
  members.offer('', abstract.length > 1 ? 'several' : (abstract[0]?.text ?? 'none'));
  if (abstract.length > 1) return;
  members.expr.signatures = abstract.flatMap((part) =>
    methods.get(part.get('name')!.text)!.overloads!.filter((id) => !(cx.builder.expr(id) as FunctionExpr).returns),
  );
}

function enterClass(cx: JavaLowering, members: ClassMembers, node: Syntax, name: string): void {
  const { builder, open, switched } = cx;
  const self = builder.add({ kind: 'this', owner: members.id });
  const names = new Set(memberNames(node));
  // The fields of a local class hide the locals around it.
  for (const key of names) if (cx.locals.find(key)) cx.locals.bind(key, builder.member(self, key));
  cx.open = { name, members, self, outer: open };
  const isOpen = members.expr.bases !== undefined || cx.usesLombok;
  cx.withReceiver({ self, members: names, isOpen, outer: cx.receiver }, () => lowerBody(cx, members, node));
  Object.assign(cx, { open, switched });
}

function lowerClass(cx: JavaLowering, slot: Slot, node: Syntax): ClassMembers {
  const members = new ClassMembers(cx.builder, slot.own ?? false);
  const { expr, id } = members;
  Object.assign(slot, { value: id, declares: [id] });
  if (hasModifier(node, 'abstract') || KINDS[node.type] === 'interface') (slot.traits ??= []).push('abstract');
  members.offer('*', node.text);
  cx.locals.inBlock(() => {
    expr.typeParameters = lowerTypeParameters(cx, typeParametersOf(node));
    const written = node.children
      .filter(({ type }) => BASES.test(type))
      .flatMap((clause) => (clause.find('type_list') ?? clause).children);
    const bases = written.map((base) => lowerClassType(cx, base, members.isNode ? 'inherit' : 'type'));
    if (node.type === 'enum_declaration') bases.push(cx.runtimeType('Enum'));
    if (bases.length > 0) expr.bases = bases;
    const first = node.find('superclass') && cx.builder.expr(bases[0]!);
    if (first?.kind === 'typeName') expr.base = first.target;
    cx.type(node.get('permits'));
    enterClass(cx, members, node, slot.name);
    // An annotation may name the constants of its class.
    const decorators = lowerAnnotations(cx, node);
    if (decorators.length > 0) expr.decorators = decorators;
  });
  return members;
}

/** An anonymous class, or the body of an enum's constant. */
export function lowerSubclass(cx: JavaLowering, node: Syntax, base: ExprId, isNode = false): ExprId {
  const { builder } = cx;
  const members = new ClassMembers(builder, isNode);
  members.expr.bases = [base];
  cx.locals.inBlock(() => enterClass(cx, members, node, ''));
  if (isNode) return members.id;
  // Its methods are no nodes, so the code around them depends on what they implement.
  const inherited = cx.ofType(base);
  for (const part of partsOfBody(node)) {
    const name = part.type === 'method_declaration' && !hasModifier(part, 'private') && part.get('name');
    if (name) builder.site('read', builder.member(inherited, name.text), name.line);
  }
  return members.id;
}

export function lowerTopLevelClass(cx: JavaLowering, node: Syntax): void {
  const name = node.get('name')!.text;
  const outline = cx.decisiveImports + outlineOf(node) + cx.usesLombok;
  cx.declare(name, KINDS[node.type]!, node, (slot) => lowerClass(cx, slot, node), outline);
  cx.builder.publish(cx.scope.space, name);
}

export function lowerLocalClass(cx: JavaLowering, node: Syntax): void {
  const { builder } = cx;
  const name = node.get('name')!.text;
  // `lowerClass` adds the class next, and its body may name it.
  cx.locals.bindType(name, builder.add({ kind: 'local', value: builder.facts.exprs.length + 1 }));
  lowerClass(cx, { name, node: builder.owner }, node);
}
