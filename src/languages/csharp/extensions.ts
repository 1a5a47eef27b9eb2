// An extension is a member of its static class, and of the type that it extends.
import { type ExprId, type FunctionExpr, type ParameterExpr, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { AddedMembers } from '../tree/additions';
import { lowerTypeParameters } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import { parametersOf, typeParametersOf } from './functions';
import { type CSharpLowering, modifiersOf } from './lowering';
import { EXTENSION_BLOCK } from './newer-syntax';

function headerOf(node: Syntax): string {
  return node.textBefore(node.get('body'));
}

/**
 * The traits of the added slot are the full name of the class, `extension`, and the method's modifiers. `block` is the
 * `extension` block that gives the method its receiver.
 */
export function offerExtension(cx: CSharpLowering, node: Syntax, slot: Slot, id: ExprId, block?: Syntax): void {
  const { builder } = cx;
  const type = cx.receiver!;
  const receiver = (block?.find('parameter_list') ?? node.get('parameters'))?.children[0];
  if (!receiver || !(block ?? modifiersOf(receiver).includes('this'))) return;
  const { parameters, typeParameters = [], returnType } = builder.expr(id) as FunctionExpr;
  const target = parameters.length > 0 ? (builder.expr(parameters[0]!) as ParameterExpr).type : undefined;
  if (target === undefined) return;
  const words = receiver.get('type')?.text.split(/\W+/) ?? [];
  const isOfReceiver = (block ? [block, node] : [node])
    .flatMap(typeParametersOf)
    .map(({ name }) => words.includes(name));
  const added = new AddedMembers(builder, { target, typeName: '', header: type.header, isExtension: true });
  const signature = (open: ExprId[]): ExprId =>
    builder.add({ kind: 'function', parameters: parameters.slice(1), typeParameters: open, returnType });
  const overloads = [signature(typeParameters.filter((_, index) => !isOfReceiver[index]))];
  if (isOfReceiver.includes(true)) {
    added.expr.typeParameters = typeParameters.filter((_, index) => isOfReceiver[index]);
    // A call that states its type arguments states the receiver's too.
    overloads.push(signature(typeParameters));
  }
  const traits = [type.path, 'extension', ...modifiersOf(node).filter((word) => word !== 'static')];
  const header = headerOf(node) + (block ? headerOf(block) : '');
  Object.assign(added.slot(slot.name, false, header), { own: true, node: slot.node, overloads, traits });
}

export function isExtensionBlock(node: Syntax): boolean {
  return node.type === 'class_declaration' && node.get('name')?.text === EXTENSION_BLOCK;
}

/** `extension(Order order) { … }`. `lower` declares one member in the class around it, and yields its slot. */
export function lowerExtensionBlock(
  cx: CSharpLowering,
  node: Syntax,
  lower: (member: Syntax, block?: Syntax) => Slot | void,
): void {
  const type = cx.receiver!;
  cx.locals.inBlock(() => {
    const typeParameters = lowerTypeParameters(cx, typeParametersOf(node));
    const [receiver] = parametersOf(cx, node);
    const target = cx.type(receiver?.type);
    if (receiver) cx.bindLocal(receiver.name, UNKNOWN_EXPR, target);
    const header = type.header + headerOf(node);
    for (const member of node.get('body')?.children ?? []) {
      // An instance method is the same as one with a `this` parameter.
      const takesReceiver = member.type === 'method_declaration' && !modifiersOf(member).includes('static');
      const slot = lower(member, takesReceiver ? node : undefined);
      if (slot) type.slots.offer(slot.name, header);
      if (takesReceiver && slot) slot.traits!.push('static');
      if (!slot || takesReceiver || target === undefined) continue;
      const added = new AddedMembers(cx.builder, { target, typeName: '', header, isExtension: true });
      const last = slot.overloads?.at(-1) ?? slot.value;
      const content = slot.type === undefined ? { value: last } : { type: slot.type };
      added.expr.typeParameters = typeParameters;
      const traits = [type.path, ...modifiersOf(member)];
      Object.assign(added.slot(slot.name, false, member.text), { own: true, node: slot.node, traits }, content);
    }
  });
}
