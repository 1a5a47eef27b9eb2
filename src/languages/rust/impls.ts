// `impl` blocks.
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { type Declaration, FILE_NODE } from '../../model/facts';
import { mark } from '../../model/offers';
import { ClassMembers, type Written } from '../class-members';
import type { FactsBuilder } from '../facts-builder';
import { AddedMembers, type Addition } from '../tree/additions';
import { lowerTypeParameters } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import { lowerAssociatedItems } from './associated-items';
import { KIND_OF_TYPE } from './data-types';
import { type Item, type Module, nameOf, type RustLowering, type SelfType } from './lowering';
import { ANY_TYPE, FOREIGN_IMPLS } from './scope';
import { pathOf, writtenNameOf } from './type-names';
import { AS_ARGUMENT, lowerNamedType, lowerOtherBounds, typeParametersOf } from './types';

class ImplMembers extends AddedMembers {
  /** `owner` is the node of the type if the file declares it, and `prefix` else begins the members' names. */
  constructor(
    builder: FactsBuilder,
    addition: Addition,
    private readonly owner: number,
    private readonly prefix: string,
  ) {
    super(builder, addition);
  }

  override declare(name: string, isStatic: boolean, kind: Declaration['kind'], source: Written): Slot {
    const { builder, owner, prefix } = this;
    const node = builder.within(owner, () => builder.declare(prefix + name, kind, source.line, source.endLine));
    return Object.assign(this.slot(name, isStatic, source.text), { own: true, node });
  }
}

/** The name under which the type is declared, and its declaration if this module or one around it has it. */
function declarationOf(
  cx: RustLowering,
  path: string[],
  mayBeAlias = true,
): { name: string; item?: Item; home?: Module } {
  const name = path.at(-1)!;
  if (!path.slice(0, -1).every((segment) => segment === 'self' || segment === 'super')) return { name };
  for (let home: Module | undefined = cx.module; home; home = home.outer) {
    const item = home.types.get(name);
    if (item?.node.type === 'type_item')
      return mayBeAlias ? declarationOf(cx, pathOf(item.node.get('type')), false) : { name };
    if (item) return { name, item, home };
    const used = home.uses.get(name)?.split('::');
    if (used && used[0] !== 'super') return { name: used.at(-1)! };
  }
  return { name };
}

function selfOf(cx: RustLowering, node: Syntax): SelfType {
  const type = cx.silently(() => cx.type(node.get('type'))) ?? UNKNOWN_EXPR;
  const named = cx.builder.expr(type);
  const given = node.get('body')?.children.filter((item) => item.type === 'type_item' && item.get('type')) ?? [];
  const associated = new Map(given.map((item) => [nameOf(item.get('name')), item.get('type')!]));
  return { type, target: named.kind === 'typeName' ? named.target : undefined, associated };
}

function basesOf(cx: RustLowering, node: Syntax): ExprId[] {
  const trait = node.get('trait');
  if (!trait || node.has('!')) return [];
  return cx.silently(() => {
    const args = AS_ARGUMENT.flatMap((name) => cx.type(cx.self!.associated.get(name)) ?? []);
    return [lowerNamedType(cx, trait, undefined, args)];
  });
}

function inImpl(cx: RustLowering, node: Syntax, lower: (typeParameters: ExprId[] | undefined) => void): void {
  cx.locals.inBlock(() => {
    const typeParameters = lowerTypeParameters(cx, typeParametersOf(node));
    lowerOtherBounds(cx, node);
    cx.with('self', selfOf(cx, node), () => lower(typeParameters));
  });
}

/** One in a block has no nodes, and adds only to a type of a block. */
export function lowerLocalImpl(cx: RustLowering, { node }: Item): void {
  const members = cx.block!.types.get(writtenNameOf(node)) ?? new ClassMembers(cx.builder, false);
  inImpl(cx, node, () => {
    const bases = basesOf(cx, node);
    for (const base of bases) cx.builder.site('type', base, node.line);
    (members.expr.bases ??= []).push(...bases);
    lowerAssociatedItems(cx, node, members);
  });
}

export function lowerImpl(cx: RustLowering, { node }: Item): void {
  const { builder } = cx;
  const path = pathOf(node.get('type'));
  const isBlanket = path.length === 1 && typeParametersOf(node).some(({ name }) => name === path[0]);
  const { name, item, home } = isBlanket ? { name: path[0]! } : declarationOf(cx, path);
  // The type may follow its `impl`.
  const owner = item
    ? builder.within(home!.node, () => builder.declare(name, KIND_OF_TYPE[item.node.type]!, item.line, item.endLine))
    : FILE_NODE;
  const lower = (typeParameters: ExprId[] | undefined): void => {
    const { type: target, associated } = cx.self!;
    const given = [...associated].map(([key, { text }]) => key + text);
    const header = [cx.module.key, home?.key, !item, node.textBefore(node.get('body')), ...given].join();
    const members = new ImplMembers(builder, { target, typeName: name, header }, owner, item ? '' : `${name}.`);
    Object.assign(members.expr, { node: FILE_NODE, typeParameters, bases: basesOf(cx, node) });
    if (node.get('trait')) builder.site('inherit', members.id, node.line);
    if (node.get('trait') && !item)
      builder.mark(
        mark.inSpace('rust', FOREIGN_IMPLS, pathOf(node.get('trait')).at(-1)!),
        members.id,
        builder.path + header,
      );
    // One for `&T` only passes its calls on.
    if (isBlanket && node.get('type')?.type === 'type_identifier')
      builder.mark(mark.adds('rust', ANY_TYPE), members.id, builder.path + node.text);
    lowerAssociatedItems(cx, node, members, header);
  };
  builder.within(item ? owner : builder.owner, () => inImpl(cx, node, lower));
}
