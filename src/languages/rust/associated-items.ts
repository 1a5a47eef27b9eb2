// The functions, constants and types of a trait or an `impl`.
import { type FunctionExpr, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import type { Declaration } from '../../model/facts';
import type { ClassMembers } from '../class-members';
import { lowerTypeParameters } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import { lowerDefinedFunction, takesSelf } from './functions';
import { type Item, nameOf, type RustLowering } from './lowering';
import { withMacroItems } from './macro-items';
import { FORWARDS, NO_SELF, OF_TRAIT } from './scope';
import { typeParametersOf } from './types';

const KINDS: Readonly<Record<string, Declaration['kind']>> = {
  function_item: 'method',
  function_signature_item: 'method',
  const_item: 'property',
  type_item: 'type',
  associated_type: 'type',
};

function lowerMethod(cx: RustLowering, node: Syntax, slot: Slot, { expr: owner }: ClassMembers): void {
  const id = lowerDefinedFunction(cx, node);
  slot.value ??= id;
  const body = slot.traits && node.get('body')?.text;
  if (body && [`self.${slot.name}(`, `::${slot.name}(self`].some((call) => body.includes(call)))
    slot.traits!.push(FORWARDS);
  if (takesSelf(node)) return;
  (slot.traits ??= []).push(NO_SELF);
  // With no receiver to tell them, the type's parameters follow from the arguments.
  const expr = cx.builder.expr(id) as FunctionExpr;
  const words = new Set(
    node
      .textBefore(node.get('body'))
      .replace(node.get('return_type')?.text ?? '', '')
      .match(/\w+/g),
  );
  const told = owner.typeParameters?.filter((parameter) =>
    [...words].some((word) => cx.locals.findType(word) === parameter),
  );
  if (told?.length) expr.typeParameters = [...(expr.typeParameters ?? []), ...told];
}

function lowerMember(cx: RustLowering, node: Syntax, slot: Slot, members: ClassMembers): void {
  if (KINDS[node.type] === 'method') return lowerMethod(cx, node, slot, members);
  cx.locals.inBlock(() => {
    lowerTypeParameters(cx, typeParametersOf(node));
    const type = cx.type(node.get('type') ?? node.get('bounds'));
    slot.type ??= type ?? UNKNOWN_EXPR;
    const value = cx.value(node.get('value'));
    if (node.type === 'const_item') slot.value ??= value;
  });
}

/** `context` is further text on which the members' types depend. */
export function lowerAssociatedItems(cx: RustLowering, owner: Syntax, members: ClassMembers, context = ''): void {
  const trait = owner.get('trait');
  const lower = ({ node, line, endLine }: Item): void => {
    const kind = KINDS[node.type];
    if (!kind) return void cx.value(node);
    const text = context + node.textBefore(node.get('body'));
    // A trait's own members override nothing, as static ones do not.
    const slot = members.declare(nameOf(node.get('name')), owner.type === 'trait_item', kind, { text, line, endLine });
    if (trait) (slot.traits ??= []).push(OF_TRAIT, trait.text);
    cx.inDeclaration(slot.own ? slot.node : cx.builder.owner, () => lowerMember(cx, node, slot, members));
  };
  withMacroItems(owner.get('body')?.children).forEach(lower);
}
