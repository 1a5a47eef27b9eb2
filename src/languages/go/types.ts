// Types as they are written. A pointer is what it points to, and an array or a slice a list.
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { ClassMembers } from '../class-members';
import { addOverload, lowerTypeParameters } from '../tree/functions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { lowerCode } from './functions';
import type { GoLowering } from './lowering';
import { goMark, type Trait } from './scope';
import { parametersOf, spellSignature, spellType, typeParametersOf } from './signatures';
import { bare, instantiation, isBasic, ownNameOf, targetOf } from './type-names';

type Lower = Handler<GoLowering>;

function lowerNamed(cx: GoLowering, node: Syntax, use: 'type' | 'inherit' = 'type'): ExprId {
  const { base, args } = instantiation(bare(node));
  const target = targetOf(cx, base);
  if (target === undefined) return base === node ? UNKNOWN_EXPR : cx.type(base)!;
  const { text } = base;
  if (isBasic(text)) return cx.builder.primitive(text === 'string' ? 'string' : 'other');
  if (text === 'any' || text === 'comparable') return UNKNOWN_EXPR;
  const lowered = args.map((argument) => cx.type(argument)!);
  return cx.typeName(target, node.line, lowered, use);
}

/** Yields the text that decides the bases. */
function lowerStruct(cx: GoLowering, members: ClassMembers, node: Syntax): string {
  let embedded = '';
  for (const field of node.children[0]?.children ?? []) {
    const [names, type] = [field.all('name'), field.get('type')];
    if (type && names.length === 0) {
      (members.expr.bases ??= []).push(lowerNamed(cx, type, members.isNode ? 'inherit' : 'type'));
      embedded += `;${type.text}`;
    }
    // An embedded type is a field too.
    for (const text of type && names.length === 0 ? [ownNameOf(type)] : names.map((name) => name.text)) {
      if (text === '_') continue;
      const slot = members.declare(text, false, 'property', field);
      slot.type = cx.builder.within(slot.node, () => cx.type(type));
    }
  }
  return embedded;
}

function lowerInterface(cx: GoLowering, members: ClassMembers, node: Syntax): string {
  let embedded = '';
  for (const element of node.children) {
    const name = element.get('name')?.text;
    if (element.type === 'method_elem' && name !== undefined) {
      const slot = members.declare(name, false, 'method', element);
      slot.traits = ['demanded' satisfies Trait, ...spellSignature(cx, element)];
      cx.builder.within(slot.node, () => addOverload(cx, slot, lowerCode(cx, element)));
    } else {
      const isEmbedded = members.isNode && targetOf(cx, instantiation(bare(element)).base) !== undefined;
      (members.expr.bases ??= []).push(isEmbedded ? lowerNamed(cx, element, 'inherit') : cx.type(element)!);
      embedded += `;${element.text}`;
    }
  }
  // Any one of its methods finds it, and the longest name is likely the rarest.
  const [rarest] = members.expr.members
    .flatMap(({ name, traits }) => (traits ? name : []))
    .sort((a, b) => b.length - a.length);
  if (rarest && members.isNode) cx.builder.mark(goMark.demands(rarest), members.id, cx.builder.path + node.text);
  return embedded;
}

function lowerUnderlying(cx: GoLowering, members: ClassMembers, node: Syntax | undefined): [Trait, header: string] {
  if (node?.type === 'struct_type') return ['struct', lowerStruct(cx, members, node)];
  if (node?.type === 'interface_type') return ['interface', lowerInterface(cx, members, node)];
  members.expr.bases = [cx.type(node) ?? UNKNOWN_EXPR];
  return ['defined', node?.text ?? ''];
}

/** The member by which a method finds the constraint of its type's parameter. No field can have such a name. */
export function constraintName(index: number): string {
  return `[${index}]`;
}

export function lowerDefinition(cx: GoLowering, slot: Slot, spec: Syntax, members: ClassMembers): void {
  const type = spec.get('type');
  cx.locals.inBlock(() => {
    members.expr.typeParameters = lowerTypeParameters(cx, typeParametersOf(spec));
    members.expr.typeParameters?.forEach((id, index) => (members.slot(constraintName(index), false, '').type = id));
    const [trait, header] = lowerUnderlying(cx, members, type);
    Object.assign(slot, { value: members.id, declares: [members.id], traits: [trait] });
    members.offer('', spec.textBefore(type) + trait + header);
    members.offer('*', spec.text);
  });
}

export function lowerAlias(cx: GoLowering, slot: Slot, spec: Syntax): void {
  const written = spec.get('type');
  cx.locals.inBlock(() => {
    const typeParameters = lowerTypeParameters(cx, typeParametersOf(spec));
    slot.declares = [cx.builder.add({ kind: 'alias', type: cx.type(written) ?? UNKNOWN_EXPR, typeParameters })];
    slot.traits = ['alias' satisfies Trait, spellType(cx, written)];
    slot.value = written && targetOf(cx, written);
  });
}

const named: Lower = (cx, node) => lowerNamed(cx, node);
const inner: Lower = (cx, node) => cx.type(node.children[0]);

const list: Lower = (cx, node) => {
  cx.value(node.get('length'));
  return cx.builder.add({ kind: 'arrayOf', of: cx.type(node.get('element')) ?? UNKNOWN_EXPR });
};

const anyOf: Lower = (cx, node) => {
  const parts = node.children.map((part) => cx.type(part)!);
  return parts.length === 1 ? parts[0] : cx.builder.add({ kind: 'union', parts });
};

const anonymous: Lower = (cx, node) => {
  if (node.type === 'interface_type' && node.children.length === 0) return UNKNOWN_EXPR;
  const members = new ClassMembers(cx.builder, false);
  lowerUnderlying(cx, members, node);
  return cx.builder.add({ kind: 'typeName', target: cx.typed(undefined, members.id) });
};

function container(name: string): Lower {
  return (cx, node) =>
    cx.builder.add({ kind: 'typeName', target: cx.builtIn(name), args: node.children.map((part) => cx.type(part)!) });
}

export const TYPES: Handlers<GoLowering> = {
  type_identifier: named,
  identifier: named,
  qualified_type: named,
  selector_expression: named,
  generic_type: named,
  index_expression: named,
  type_instantiation_expression: named,
  pointer_type: inner,
  unary_expression: inner,
  parenthesized_type: inner,
  negated_type: inner,
  slice_type: list,
  array_type: list,
  implicit_length_array_type: list,
  map_type: container('map'),
  channel_type: container('chan'),
  type_elem: anyOf,
  type_constraint: anyOf,
  struct_type: anonymous,
  interface_type: anonymous,
  function_type: (cx, node) => lowerCode(cx, node),
  parameter_list(cx, node) {
    const parts = parametersOf(node).map(({ type }) => cx.type(type) ?? UNKNOWN_EXPR);
    return parts.length === 1 ? parts[0] : cx.builder.add({ kind: 'tuple', parts });
  },
};
