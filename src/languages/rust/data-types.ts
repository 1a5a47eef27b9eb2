// Structs, unions, enums, traits and aliases.
import { type ExprId, type FunctionExpr, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import type { Declaration } from '../../model/facts';
import { mark } from '../../model/offers';
import { ClassMembers } from '../class-members';
import type { Syntax } from '../tree/syntax';
import { lowerAssociatedItems } from './associated-items';
import { lowerAttributes } from './attributes';
import { hasAttribute, type Item, itemsOf, nameOf, type RustLowering } from './lowering';
import { fieldName } from './patterns';
import { ALIASES, DERIVES_FROM, FIELD } from './scope';
import { writtenNameOf } from './type-names';
import { lowerNamedType, lowerOtherBounds, lowerOwnParameters, typesAmong } from './types';

export const KIND_OF_TYPE: Readonly<Record<string, Declaration['kind']>> = {
  struct_item: 'class',
  union_item: 'class',
  enum_item: 'enum',
  trait_item: 'interface',
  type_item: 'type',
};

/** The type of each field by its member's name. */
type Fields = [name: string, type: ExprId][];

function lowerFields(
  cx: RustLowering,
  body: Syntax | undefined,
  lowerNamed: (field: Item, name: string) => ExprId,
): Fields {
  if (body?.type === 'ordered_field_declaration_list')
    return body.all('type').map((type, index) => [String(index), cx.type(type)!]);
  return itemsOf(body?.children)
    .filter(({ node }) => node.type === 'field_declaration')
    .map((field) => {
      const name = fieldName(field.node.get('name'));
      return [name, lowerNamed(field, name)];
    });
}

function constructorOf({ builder }: RustLowering, fields: Fields): [ExprId, FunctionExpr] {
  const expr: FunctionExpr = { kind: 'function', parameters: [] };
  const id = builder.add(expr);
  expr.parameters = fields.map(([name, type], index) =>
    builder.add({ kind: 'parameter', function: id, index, name, type }),
  );
  return [id, expr];
}

function lowerStruct(cx: RustLowering, { node }: Item, members: ClassMembers): void {
  const { builder } = cx;
  const fields = lowerFields(cx, node.get('body'), (field, member) => {
    const name = member.slice(FIELD.length);
    // One id cannot stand for two things, and a method has more to say.
    const isNode = members.isNode && !cx.module.methods.has(`${nameOf(node.get('name'))}.${name}`);
    const slot = members.slot(member, false, field.text + isNode);
    if (isNode) Object.assign(slot, { own: true, node: builder.declare(name, 'property', field.line, field.endLine) });
    cx.inDeclaration(slot.node, () => {
      lowerAttributes(cx, field);
      slot.type ??= cx.type(field.node.get('type'));
    });
    return slot.type ?? UNKNOWN_EXPR;
  });
  for (const [name, type] of fields) members.slot(name, false, '').type ??= type;
  [members.expr.initializer] = constructorOf(cx, fields);
}

function lowerEnum(cx: RustLowering, { node }: Item, members: ClassMembers, type: ExprId): void {
  for (const variant of itemsOf(node.get('body')?.children)) {
    if (variant.node.type !== 'enum_variant') continue;
    const name = nameOf(variant.node.get('name'));
    const slot = members.declare(name, true, 'property', variant);
    const body = variant.node.get('body');
    cx.inDeclaration(slot.node, () => {
      lowerAttributes(cx, variant);
      cx.value(variant.node.get('value'));
      if (!body) return void (slot.type = type);
      const fields = lowerFields(cx, body, (field) => {
        lowerAttributes(cx, field);
        return cx.type(field.node.get('type')) ?? UNKNOWN_EXPR;
      });
      for (const [field, held] of fields)
        members.slot(`${name}.${field.replace(FIELD, '')}`, false, variant.text).type = held;
      const [id, expr] = constructorOf(cx, fields);
      Object.assign(expr, { returnType: type, typeParameters: members.expr.typeParameters });
      slot.value = id;
    });
  }
}

function lowerTrait(cx: RustLowering, { node }: Item, members: ClassMembers): void {
  const type = cx.typeOfValue(cx.builder.add({ kind: 'this', owner: members.id }));
  cx.with('self', { type, associated: new Map() }, () => {
    const use = members.isNode ? 'inherit' : undefined;
    members.expr.bases = typesAmong(node.get('bounds')?.children).map((bound) => lowerNamedType(cx, bound, use));
    lowerAssociatedItems(cx, node, members);
  });
  for (const { name } of members.isNode ? members.expr.members : [])
    cx.builder.mark(mark.extends('rust', name), members.id, cx.builder.path + cx.module.key + nameOf(node.get('name')));
}

/** `target` is the expression that names the type. */
export function lowerType(cx: RustLowering, item: Item, members: ClassMembers, target: ExprId): void {
  const { node } = item;
  // What a struct is given tells its type arguments, so its fields belong to its header.
  members.offer('', KIND_OF_TYPE[node.type] === 'class' ? item.text : node.textBefore(node.get('body')));
  members.offer('*', item.text);
  if (hasAttribute(item, /\bderive\b[^]*\b(From|TryFrom\w*|EnumString)\b/) || item.text.includes('#[from'))
    members.slot(DERIVES_FROM, false, DERIVES_FROM).type = UNKNOWN_EXPR;
  cx.locals.inBlock(() => {
    const args = (members.expr.typeParameters = lowerOwnParameters(cx, node));
    lowerOtherBounds(cx, node);
    if (node.type === 'trait_item') return lowerTrait(cx, item, members);
    const type = cx.builder.add({ kind: 'typeName', target, args });
    cx.with('self', { type, target, associated: new Map() }, () => {
      lowerAttributes(cx, item);
      if (node.type === 'enum_item') lowerEnum(cx, item, members, type);
      else lowerStruct(cx, item, members);
    });
  });
}

export function lowerAlias(cx: RustLowering, { node }: Item): ExprId {
  return cx.locals.inBlock(() => {
    const typeParameters = lowerOwnParameters(cx, node);
    return cx.builder.add({ kind: 'alias', type: cx.type(node.get('type')) ?? UNKNOWN_EXPR, typeParameters });
  });
}

export function defineType(cx: RustLowering, item: Item): void {
  const { builder } = cx;
  const isAlias = item.node.type === 'type_item';
  const fill = (slot: Slot): void => {
    const target = builder.name(slot.name);
    if (isAlias) {
      slot.declares = [lowerAlias(cx, item)];
      slot.type = builder.add({ kind: 'typeName', target });
      builder.publish(ALIASES, writtenNameOf(item.node), target);
      return;
    }
    const members = new ClassMembers(builder, true);
    Object.assign(slot, { value: members.id, declares: [members.id] });
    lowerType(cx, item, members, target);
  };
  cx.define(item, nameOf(item.node.get('name')), KIND_OF_TYPE[item.node.type]!, isAlias ? item.text : '', fill);
}
