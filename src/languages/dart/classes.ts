// Classes, mixins, enums, extensions and extension types.
import { hash } from 'node:crypto';
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { ClassMembers } from '../class-members';
import { AddedMembers } from '../tree/additions';
import { lowerTypeParameters } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import { isConstructor, lowerConstructor } from './constructors';
import { declarationsIn, type Declared, fillVariable, isVariable, textOf } from './declarations';
import { fillConstant, finishEnum } from './enums';
import { fillFunction, isAccessor } from './functions';
import { addFrozenMembers } from './freezed';
import { annotationOf } from './generated';
import type { DartLowering, OpenClass } from './lowering';
import { withPrimary } from './primary-constructors';
import { dartMark } from './scope';
import { isType, lowerNamedType, typeIn, typeParametersOf } from './types';

export function bodyOf(node: Syntax): Syntax | undefined {
  return node.get('body') ?? node.find('class_body');
}

/** In the order in which members are looked up: the last mixin first, and interfaces last. */
function lowerBases(cx: DartLowering, { expr }: ClassMembers, node: Syntax): void {
  const head = node.find('mixin_application') ?? node;
  const above = head.find('superclass') ?? head;
  const lower = (list: Syntax | undefined): ExprId[] =>
    (list?.children ?? []).filter(({ type }) => type === 'type').map((type) => lowerNamedType(cx, type, 'inherit'));
  const extended = lower(above);
  expr.bases = [...lower(above.find('mixins')).reverse(), ...extended, ...lower(head.find('interfaces'))];
  if (node.type === 'enum_declaration') expr.bases.push(cx.knownType('Enum'));
  const base = cx.builder.expr(extended[0] ?? UNKNOWN_EXPR);
  if (base.kind === 'typeName') Object.assign(expr, { base: base.target, baseArguments: base.args });
}

/** Lets an abstract class find those that supply its methods. */
function markHeir(cx: DartLowering, heir: ExprId, base: ExprId): void {
  const type = cx.builder.expr(base);
  const target = type.kind === 'typeName' ? cx.builder.expr(type.target) : type;
  if (target.kind === 'name' || target.kind === 'member') cx.mark(dartMark.inherits(target.name), heir);
}

function fillField(cx: DartLowering, { primary }: OpenClass, slot: Slot, declared: Declared): void {
  cx.locals.inBlock(() => {
    if (!slot.static && declared.head.children[1]) for (const [name, id] of primary) cx.locals.bind(name, id);
    fillVariable(cx, slot, declared);
  });
}

function lowerMember(cx: DartLowering, owner: OpenClass, declared: Declared): void {
  const { name, head, whole, annotations, body } = declared;
  const isConstant = head.type === 'enum_constant';
  const isField = isVariable(declared);
  const kind = isConstant || isField || isAccessor(head) ? 'property' : 'method';
  const slot = owner.members.declare(name, declared.isStatic || isConstant, kind, whole);
  if (isField) owner.members.offer(name, cx.piece);
  if (kind === 'method' && annotationOf(declared, /^override$/)) slot.traits = ['override'];
  cx.builder.within(slot.node, () => {
    cx.each(annotations);
    if (isConstant) fillConstant(cx, owner, slot, head);
    else if (isField) fillField(cx, owner, slot, declared);
    else fillFunction(cx, slot, head, body);
  });
}

function lowerMembers(cx: DartLowering, members: ClassMembers, whole: Declared): void {
  const { builder } = cx;
  const { id } = members;
  const { name, head } = whole;
  const all = withPrimary(whole, declarationsIn(bodyOf(head)));
  const self = builder.add({ kind: 'this', owner: id });
  const owner: OpenClass = {
    name,
    members,
    self,
    statics: id,
    names: new Map(),
    fields: new Map(),
    primary: new Map(),
  };
  for (const member of all) {
    if (isConstructor(member, name)) continue;
    owner.names.set(member.name, member.isStatic || member.head.type === 'enum_constant');
    if (isVariable(member)) owner.fields.set(member.name, member);
  }
  const representation = head.get('representation');
  const held = representation?.get('name')?.text;
  if (held) {
    owner.names.set(held, false);
    const slot = members.declare(held, false, 'property', representation!);
    slot.type = builder.within(slot.node, () => cx.type(typeIn(representation)));
  }
  if (head.type === 'enum_declaration') owner.names.set('values', true);
  cx.owner = owner;
  const primary = hash('sha1', head.get('primary')?.text ?? '');
  for (const member of all) {
    cx.piece = textOf(member) + (isVariable(member) ? primary : '');
    if (isConstructor(member, name)) lowerConstructor(cx, owner, member);
    else if (member.name) lowerMember(cx, owner, member);
  }
  if (head.type === 'enum_declaration') finishEnum(cx, owner, all);
  addFrozenMembers(cx, owner, whole, all);
  cx.owner = undefined;
}

/** Without `slot` it has no name, and its members are named after the type that it extends. */
export function lowerExtension(cx: DartLowering, declared: Declared, slot?: Slot): void {
  const { head, whole } = declared;
  const extended = head.children.find(isType);
  cx.locals.inBlock(() => {
    const typeParameters = lowerTypeParameters(cx, typeParametersOf(head));
    const header = whole.textBefore(bodyOf(head));
    const typeName = extended?.children.findLast(({ type }) => type === 'type_identifier')?.text ?? 'extension';
    const target = cx.type(extended) ?? UNKNOWN_EXPR;
    const members = new AddedMembers(cx.builder, { target, typeName, header, isExtension: true }, slot !== undefined);
    members.expr.typeParameters = typeParameters;
    if (slot) {
      Object.assign(slot, { value: members.id, declares: [members.id] });
      cx.builder.offerName(slot.name, header);
    }
    lowerMembers(cx, members, declared);
  });
}

export function lowerClass(cx: DartLowering, slot: Slot, declared: Declared): void {
  const { head, whole } = declared;
  if (head.type === 'extension_declaration') return lowerExtension(cx, declared, slot);
  const members = new ClassMembers(cx.builder, true);
  const node = head.find('mixin_application_class') ?? head;
  Object.assign(slot, { value: members.id, declares: [members.id] });
  members.offer('', whole.textBefore(bodyOf(head)));
  members.offer('*', whole.text);
  cx.locals.inBlock(() => {
    members.expr.typeParameters = lowerTypeParameters(cx, typeParametersOf(node));
    lowerBases(cx, members, node);
    cx.piece = whole.textBefore(bodyOf(head));
    for (const base of members.expr.bases!) markHeir(cx, members.id, base);
    lowerMembers(cx, members, declared);
  });
}
