// Classes, mixins, enums, extensions and extension types.
import { hash } from 'node:crypto';
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { ClassMembers } from '../class-members';
import { AddedMembers } from '../tree/additions';
import { lowerCall, lowerTypeParameters } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import { argumentsIn } from './calls';
import { isConstructor, lowerConstructor } from './constructors';
import { declarationsIn, type Declared, fillVariable, isVariable, textOf } from './declarations';
import { memberNamed } from './expressions';
import { fillFunction, isAccessor } from './functions';
import { addFrozenFields } from './generated';
import type { DartLowering, OpenClass } from './lowering';
import { withPrimary } from './primary-constructors';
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

/** Its value is what its constructor makes, with its `name`, by which routes are often known. */
function fillConstant(cx: DartLowering, { statics, members, names }: OpenClass, slot: Slot, head: Syntax): void {
  const { builder } = cx;
  const named = head.children.filter(({ type }) => type === 'identifier')[1];
  const args = argumentsIn((head.find('argument_part') ?? head).find('arguments'));
  const callee = (): ExprId => (named ? memberNamed(cx, statics, named.text) : members.id);
  const made = args.length > 0 || named ? lowerCall(cx, { callee, args, line: head.line }) : UNKNOWN_EXPR;
  const parts = [{ name: '...', node: slot.node, value: made }];
  if (!names.has('name')) parts.push({ name: 'name', node: slot.node, value: builder.literal(slot.name) });
  slot.value = builder.add({ kind: 'object', members: parts, line: head.line });
  slot.type = builder.add({ kind: 'instanceOf', of: members.id });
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
  if (isConstant) owner.members.offer(name, String(owner.names.has('name')));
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
  if (head.type === 'enum_declaration') {
    owner.names.set('values', true);
    const instance = builder.add({ kind: 'instanceOf', of: id });
    members.slot('values', true, 'enum').type = builder.add({ kind: 'arrayOf', of: instance });
  }
  cx.owner = owner;
  const primary = hash('sha1', head.get('primary')?.text ?? '');
  for (const member of all) {
    cx.piece = textOf(member) + (isVariable(member) ? primary : '');
    if (isConstructor(member, name)) lowerConstructor(cx, owner, member);
    else if (member.name) lowerMember(cx, owner, member);
  }
  addFrozenFields(cx, owner, whole, all);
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
    lowerMembers(cx, members, declared);
  });
}
