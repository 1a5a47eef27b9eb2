// An extension method is a static method of its class, and a member of its first parameter's type.
import type { ExprId, FunctionExpr, ParameterExpr, Slot } from '../../model/expressions';
import { AddedMembers } from '../tree/additions';
import type { Syntax } from '../tree/syntax';
import { typeParametersOf } from './functions';
import { type CSharpLowering, modifiersOf, type OpenType } from './lowering';

/** The traits of the added slot are the full name of the class, and the method's modifiers. */
export function offerExtension(cx: CSharpLowering, node: Syntax, type: OpenType, slot: Slot, id: ExprId): void {
  const { builder } = cx;
  const receiver = node.get('parameters')?.children[0];
  if (!receiver || !modifiersOf(receiver).includes('this')) return;
  const { parameters, typeParameters = [], returnType } = builder.expr(id) as FunctionExpr;
  const target = (builder.expr(parameters[0]!) as ParameterExpr).type;
  if (target === undefined) return;
  const words = receiver.get('type')!.text.split(/\W+/);
  const isOfReceiver = typeParametersOf(node).map(({ name }) => words.includes(name));
  const added = new AddedMembers(builder, { target, typeName: '', header: type.header, isExtension: true });
  const signature = (open: ExprId[]): ExprId =>
    builder.add({ kind: 'function', parameters: parameters.slice(1), typeParameters: open, returnType });
  const overloads = [signature(typeParameters.filter((_, index) => !isOfReceiver[index]))];
  if (isOfReceiver.includes(true)) {
    added.expr.typeParameters = typeParameters.filter((_, index) => isOfReceiver[index]);
    // A call that states its type arguments states the receiver's too.
    overloads.push(signature(typeParameters));
  }
  const traits = [type.path, ...modifiersOf(node)];
  const header = node.textBefore(node.get('body'));
  Object.assign(added.slot(slot.name, false, header), { own: true, node: slot.node, overloads, traits });
}
