// Types as they are written.
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { FILE_NODE } from '../../model/facts';
import type { Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { type CSharpLowering, nameOf, typeArgumentsOf, typeKeyOf } from './lowering';

/** The linker has one type for all numbers, and an extension of one of these is none of another. */
const NAMED_TYPES: Record<string, string> = {
  object: 'Object',
  long: 'Int64',
  float: 'Single',
  double: 'Double',
  decimal: 'Decimal',
};

/** What a simple or a dotted name names. `suffix` goes after its last part. */
export function targetOf(cx: CSharpLowering, node: Syntax, suffix = ''): ExprId {
  const name = node.get('name');
  if (!name) return cx.typeNamed(typeKeyOf(node) + suffix);
  const qualifier = node.children[0]!;
  const key = typeKeyOf(name) + suffix;
  if (qualifier.text === 'global') return cx.inRoot(key);
  for (const argument of typeArgumentsOf(qualifier.get('name') ?? qualifier)) cx.type(argument);
  return cx.builder.member(targetOf(cx, qualifier), key);
}

/** A type whose use draws no edge, since a call or a member stands for it. */
export function quietType(cx: CSharpLowering, node: Syntax): ExprId {
  if (!/identifier|name$/.test(node.type)) return cx.type(node)!;
  const aliased = aliasedType(cx, node);
  if (aliased !== undefined) return aliased;
  const target = targetOf(cx, node);
  const args = typeArgumentsOf(node.get('name') ?? node).map((argument) => cx.type(argument)!);
  if (cx.builder.expr(target).kind === 'typeParameter') return target;
  return cx.builder.add({ kind: 'typeName', target, args: args.length > 0 ? args : undefined });
}

/** As if it were written in place of its alias. */
function aliasedType(cx: CSharpLowering, node: Syntax): ExprId | undefined {
  const { writtenAliases, builder } = cx;
  const written = writtenAliases.size > 0 && writtenAliases.get(node.text);
  if (!written) return undefined;
  const { sites } = builder.facts;
  const firstSite = sites.length;
  writtenAliases.delete(node.text);
  const type = quietType(cx, written);
  writtenAliases.set(node.text, written);
  for (const [use, id] of sites.splice(firstSite)) builder.site(use, id, node.line);
  return type;
}

export function lowerNamedType(cx: CSharpLowering, node: Syntax, use: 'type' | 'inherit' = 'type'): ExprId {
  const aliased = aliasedType(cx, node);
  if (aliased !== undefined) return (cx.builder.site(use, aliased, node.line), aliased);
  const args = typeArgumentsOf(node.get('name') ?? node).map((argument) => cx.type(argument)!);
  return cx.typeName(targetOf(cx, node), node.line, args, use);
}

/** Undefined for `var`. */
export function statedType(cx: CSharpLowering, node: Syntax | undefined): ExprId | undefined {
  return node?.type === 'implicit_type' ? undefined : cx.type(node);
}

/** An element is reached by its name, as `Item1`, and by its position where the tuple is taken apart. */
export function tupleSlots(index: number, name: Syntax | undefined, content: Pick<Slot, 'type' | 'value'>): Slot[] {
  const names = [String(index), `Item${index + 1}`, ...(name ? [nameOf(name)] : [])];
  return names.map((each) => ({ name: each, node: FILE_NODE, ...content }));
}

const named = (cx: CSharpLowering, node: Syntax): ExprId => lowerNamedType(cx, node);
const inner = (cx: CSharpLowering, node: Syntax): ExprId | undefined => cx.type(node.get('type'));

export const ANNOTATIONS: Handlers<CSharpLowering> = {
  identifier: (cx, node) => (node.text === 'dynamic' ? UNKNOWN_EXPR : lowerNamedType(cx, node)),
  generic_name: named,
  qualified_name: named,
  alias_qualified_name: named,
  nullable_type: inner,
  ref_type: inner,
  scoped_type: inner,
  pointer_type: inner,
  predefined_type: (cx, { text }) =>
    text in NAMED_TYPES
      ? cx.runtimeType(NAMED_TYPES[text]!)
      : cx.builder.primitive(text === 'string' ? 'string' : 'other'),
  array_type(cx, node) {
    cx.value(node.get('rank'));
    return cx.runtimeType('Array', inner(cx, node) ?? UNKNOWN_EXPR);
  },
  tuple_type(cx, node) {
    const members = node.children.flatMap((element, index) =>
      tupleSlots(index, element.get('name'), { type: inner(cx, element) }),
    );
    return cx.builder.add({ kind: 'shape', members });
  },
};
