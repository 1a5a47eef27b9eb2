// Classes, structs, records, interfaces, enums and delegates.
import type { ExprId, Slot } from '../../model/expressions';
import type { Declaration } from '../../model/facts';
import { ClassMembers } from '../class-members';
import { AddedMembers } from '../tree/additions';
import { lowerFunction, lowerTypeParameters } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import { lowerNamedType } from './annotations';
import { attributeListsOf, lowerAttributes } from './calls';
import { isExtensionBlock, lowerExtensionBlock } from './extensions';
import { parametersOf, typeParametersOf } from './functions';
import { type CSharpLowering, modifiersOf, nameOf, type OpenType } from './lowering';
import { lowerMember, lowerPrimaryConstructor } from './members';
import { NEW, qualify, ROOT, TYPES, withArity } from './scope';

const KINDS: Record<string, Declaration['kind']> = {
  class_declaration: 'class',
  struct_declaration: 'class',
  record_declaration: 'class',
  interface_declaration: 'interface',
  enum_declaration: 'enum',
  delegate_declaration: 'type',
};

/** A type's slot, and what its declaration inherits from its surroundings. */
type Declared = Pick<OpenType, 'path' | 'target' | 'header' | 'offer'> & { slot: Slot; node: Syntax };

export function isTypeDeclaration(node: Syntax): boolean {
  return node.type in KINDS && node.get('name') !== undefined;
}

function keyOf(node: Syntax): string {
  return withArity(nameOf(node.get('name')!), node.find('type_parameter_list')?.children.length ?? 0);
}

/** The names that the body declares. Those of its types and constants shape what other files see of its members. */
function surveyMembers(node: Syntax): Record<'members' | 'nestedTypes' | 'namedAsType' | 'constants', Set<string>> {
  const [members, nestedTypes] = [new Set<string>(), new Set<string>()];
  const [namedAsType, constants] = [new Set<string>(), new Set<string>()];
  const positional = node.type === 'record_declaration' ? (node.find('parameter_list')?.children ?? []) : [];
  for (const member of [...positional, ...(node.get('body')?.children ?? [])]) {
    const variables = member.find('variable_declaration');
    if (isTypeDeclaration(member)) nestedTypes.add(keyOf(member));
    else if (!/structor_declaration$/.test(member.type) && !member.find('explicit_interface_specifier')) {
      for (const name of (variables?.children ?? [member]).flatMap((each) => each.all('name').map(nameOf))) {
        members.add(name);
        if (variables && modifiersOf(member).some((word) => /^(const|static)$/.test(word))) constants.add(name);
        if ((variables ?? member).get('type')?.text.replace(/\?$/, '') === name) namedAsType.add(name);
      }
    }
  }
  for (const name of nestedTypes) members.add(name);
  return { members, nestedTypes, namedAsType, constants };
}

function lowerBases(cx: CSharpLowering, node: Syntax, { expr }: ClassMembers): void {
  if (node.type === 'enum_declaration') return void (expr.bases = [cx.runtimeType('Enum')]);
  for (const base of node.find('base_list')?.children ?? []) {
    if (base.type === 'argument_list' || base.type === 'predefined_type') continue;
    const type = lowerNamedType(cx, base.get('type') ?? base, 'inherit');
    const named = cx.builder.expr(type);
    (expr.bases ??= []).push(type);
    if (named.kind === 'typeName') expr.base ??= named.target;
  }
}

function lowerBody(cx: CSharpLowering, node: Syntax, type: OpenType): void {
  const members = node.get('body')?.children ?? [];
  const isExplicit = (member: Syntax): boolean => member.find('explicit_interface_specifier') !== undefined;
  type.slots.expr.decorators = lowerAttributes(cx, attributeListsOf(node));
  lowerPrimaryConstructor(cx, node, type);
  // A member that is public says what a call of its name returns, so it goes before an explicit namesake.
  for (const member of [...members.filter((each) => !isExplicit(each)), ...members.filter(isExplicit)]) {
    if (isExtensionBlock(member))
      lowerExtensionBlock(cx, member, (inner, block) => lowerMember(cx, inner, type, block));
    else if (isTypeDeclaration(member)) lowerTypeDeclaration(cx, member);
    else lowerMember(cx, member, type);
  }
}

function lowerClass(cx: CSharpLowering, { slot, node, path, target, offer, header: around }: Declared): void {
  const { builder } = cx;
  const { constants, ...names } = surveyMembers(node);
  const header = `${around} ${node.textBefore(node.get('body'))} ${[...names.nestedTypes, ...constants]}`;
  const isPartial = slot.traits!.includes('partial');
  const typeParameters = lowerTypeParameters(cx, typeParametersOf(node));
  const own = (): ExprId => builder.add({ kind: 'typeName', target, args: typeParameters });
  const slots = isPartial
    ? new AddedMembers(builder, { target: own(), typeName: nameOf(node.get('name')!), header }, true)
    : new ClassMembers(builder, true);
  const { id, expr } = slots;
  Object.assign(slot, { value: id, declares: [id] });
  expr.typeParameters = typeParameters;
  offer(header);
  slots.offer('*', header + node.text);
  slots.slot(NEW, true, '').value = id;
  lowerBases(cx, node, slots);
  const type: OpenType = {
    ...names,
    slots,
    path,
    target,
    header,
    offer,
    self: builder.add({ kind: 'this', owner: id }),
    isOpen: isPartial || expr.bases !== undefined,
    isInterface: node.type === 'interface_declaration',
    outer: cx.receiver,
  };
  cx.withReceiver(type, () => lowerBody(cx, node, type));
}

function lowerDelegate(cx: CSharpLowering, { slot, node, header, offer }: Declared): void {
  offer(header + node.text);
  const typeParameters = lowerTypeParameters(cx, typeParametersOf(node));
  const signatures = [lowerFunction(cx, { parameters: parametersOf(cx, node), returnType: node.get('type') })];
  slot.declares = [cx.builder.add({ kind: 'class', node: slot.node, members: [], typeParameters, signatures })];
}

function declare(cx: CSharpLowering, node: Syntax): Declared {
  const { builder, receiver: outer } = cx;
  const key = keyOf(node);
  const path = qualify(outer?.path ?? cx.namespace, key);
  if (outer) {
    const offer = (text: string): void => outer.slots.offer(key, path + text);
    const slot = outer.slots.slot(key, true, '');
    return { slot, node, path, offer, target: builder.member(outer.target, key), header: outer.header };
  }
  const name = ROOT + path;
  const slot = builder.slots.get(name) ?? { name, node: builder.owner };
  builder.slots.set(name, slot);
  builder.publish(TYPES, key, builder.name(name));
  const offer = (text: string): void => builder.offerName(name, text);
  const aliases = Array.from(cx.writtenAliases, ([alias, { text }]) => alias + text);
  return { slot, node, path, offer, target: cx.inRoot(path), header: `${cx.block} ${path} ${aliases}` };
}

export function lowerTypeDeclaration(cx: CSharpLowering, node: Syntax): void {
  const { builder } = cx;
  const declared = declare(cx, node);
  const kind = KINDS[node.type]!;
  const index = builder.declare(nameOf(node.get('name')!), kind, node.line, node.endLine);
  // A further part in the same file only adds to the first.
  if (declared.slot.declares) declared.slot = { name: declared.slot.name, node: index };
  Object.assign(declared.slot, { node: index, own: true, traits: modifiersOf(node) });
  builder.within(index, () => cx.locals.inBlock(() => (kind === 'type' ? lowerDelegate : lowerClass)(cx, declared)));
}
