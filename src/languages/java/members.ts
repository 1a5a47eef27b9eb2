// The fields and methods of a class.
import { type ExprId, type FunctionExpr, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import type { ClassMembers, Written } from '../class-members';
import { addOverload } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import { stated } from '../walk';
import { lowerAnnotations } from './annotations';
import { lowerMethod, signatureOf } from './functions';
import { hasModifier, type JavaLowering } from './lowering';
import { variable } from './names';
import { withDimensions } from './types';

export interface Field {
  name: string;
  slot: Slot;
  /** Its whole declaration. */
  node: Syntax;
}

const CONSTANT_KINDS = /^(literal|template|name|member|firstOf|array|local)$/;

/** Other files see no more of a method than this, since every type in Java is declared and a constant calls nothing. */
export function headerOf(node: Syntax): string {
  return node.textBefore(node.get('body'));
}

/** Sets a trait while it holds of every overload. */
function keepWhile(slot: Slot, trait: string, holds: boolean, isFirst: boolean): void {
  if (holds && isFirst) slot.traits!.push(trait);
  else if (!holds && slot.traits!.includes(trait)) slot.traits!.splice(slot.traits!.indexOf(trait), 1);
}

export function declareMethod(cx: JavaLowering, members: ClassMembers, node: Syntax): Slot {
  const { builder } = cx;
  const name = node.get('name')!.text;
  const { line, endLine } = node;
  const slot = members.declare(name, false, 'method', { text: headerOf(node), line, endLine });
  const isFirst = !slot.traits;
  (slot.traits ??= []).push(signatureOf(cx, node));
  for (const word of ['private', 'static']) keepWhile(slot, word, hasModifier(node, word), isFirst);
  builder.within(slot.node, () => {
    const id = lowerMethod(cx, node);
    addOverload(cx, slot, id);
    for (const annotation of lowerAnnotations(cx, node, id)) (slot.decorators ??= []).push(annotation);
  });
  return slot;
}

/** A field shares the node of a method of its name, which `methods` gives. */
export function fieldSlot(
  cx: JavaLowering,
  members: ClassMembers,
  methods: ReadonlyMap<string, Slot>,
  name: string,
  source: Written,
): Slot {
  const slot = members.slot(variable(name), false, source.text);
  if (!members.isNode) return slot;
  const node = methods.get(name)?.node ?? cx.builder.declare(name, 'property', source.line, source.endLine);
  return Object.assign(slot, { own: true, node });
}

export function declareFields(
  cx: JavaLowering,
  members: ClassMembers,
  methods: ReadonlyMap<string, Slot>,
  node: Syntax,
): Field[] {
  const { builder } = cx;
  const isFinal = node.type === 'constant_declaration' || hasModifier(node, 'final');
  return node.all('declarator').map((declarator) => {
    const name = declarator.get('name')!.text;
    const slot = fieldSlot(cx, members, methods, name, node);
    if (hasModifier(node, 'private')) slot.traits = ['private'];
    builder.within(slot.node, () => {
      lowerAnnotations(cx, node);
      slot.type = withDimensions(cx, cx.type(node.get('type')) ?? UNKNOWN_EXPR, declarator.all('dimensions'));
      const value = cx.value(declarator.get('value'), stated(slot.type));
      if (isFinal && CONSTANT_KINDS.test(builder.expr(value).kind)) slot.value = value;
    });
    return { name, slot, node };
  });
}

/** A method that the compiler or Lombok writes. A call of it ends at `field`, or else at the class. */
export function addGenerated(
  cx: JavaLowering,
  slot: Slot,
  takes: readonly (ExprId | undefined)[],
  returnType: ExprId | undefined,
  field?: Slot,
): void {
  const { builder } = cx;
  const expr: FunctionExpr = { kind: 'function', parameters: [], returnType };
  const id = builder.add(expr);
  expr.parameters = takes.map((type, index) => builder.add({ kind: 'parameter', function: id, index, name: '', type }));
  addOverload(cx, slot, id);
  if (field?.own && !slot.own) Object.assign(slot, { own: true, node: field.node });
}
