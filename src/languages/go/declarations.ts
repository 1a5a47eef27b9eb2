// The declarations at the top of a file.
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import type { Declaration } from '../../model/facts';
import { ClassMembers } from '../class-members';
import { AddedMembers } from '../tree/additions';
import type { Syntax } from '../tree/syntax';
import { specsOf, valueAt } from './assignments';
import { lowerCode } from './functions';
import type { GoLowering } from './lowering';
import { receiverOf } from './parse';
import type { Trait } from './scope';
import { parametersOf, spellSignature } from './signatures';
import { bare, instantiation } from './type-names';
import { constraintName, lowerAlias, lowerDefinition } from './types';

const KIND_OF_TYPE: Record<string, Declaration['kind']> = { struct_type: 'class', interface_type: 'interface' };

/** What a blank name stands for belongs to the file. */
function publish(
  cx: GoLowering,
  name: string,
  kind: Declaration['kind'],
  source: Syntax,
  fill: (slot: Slot) => void,
  offered?: string,
): void {
  if (name === '_') return fill({ name, node: cx.builder.owner });
  cx.declare(name, kind, source, fill, offered);
  cx.builder.publish(cx.space, name);
}

function declareType(cx: GoLowering, spec: Syntax): void {
  const name = spec.get('name')?.text;
  if (name === undefined) return;
  if (spec.type === 'type_alias') return publish(cx, name, 'type', spec, (slot) => lowerAlias(cx, slot, spec));
  const fill = (slot: Slot): void => lowerDefinition(cx, slot, spec, new ClassMembers(cx.builder, slot.own ?? false));
  publish(cx, name, KIND_OF_TYPE[spec.get('type')?.type ?? ''] ?? 'type', spec, fill, '');
}

function declareValues(cx: GoLowering, declaration: Syntax): void {
  for (const { spec, model } of specsOf(declaration)) {
    const names = spec.all('name');
    const given = model.get('value')?.children ?? [];
    names.forEach(({ text }, index) => {
      const written = given[given.length === 1 ? 0 : index];
      const fill = (slot: Slot): void => {
        slot.type = cx.type(model.get('type'));
        slot.value = written && valueAt(cx, written, cx.value(written), index, names.length > given.length);
      };
      publish(cx, text, written?.type === 'func_literal' ? 'function' : 'variable', spec, fill, spec.text + model.text);
    });
  }
}

function declareFunction(cx: GoLowering, node: Syntax): void {
  const name = node.get('name')?.text ?? '_';
  const fill = (slot: Slot): void => void (slot.value = lowerCode(cx, node));
  if (name !== 'init') return publish(cx, name, 'function', node, fill);
  // No code can name it, and it runs when its file is loaded.
  cx.declare(name, 'function', node, fill);
  cx.addCall({ kind: 'call', callee: cx.builder.name(name), args: [], line: node.line }, () => []);
}

/** A method names the parameters of its type anew, and they keep their constraints. */
function additionTo(cx: GoLowering, type: Syntax): AddedMembers {
  const { builder } = cx;
  const { base, args } = instantiation(type);
  const target = builder.name(base.text);
  const typeParameters = args.map((_, index): ExprId => {
    const of = builder.member(cx.typed(builder.add({ kind: 'typeName', target })), constraintName(index));
    return builder.add({ kind: 'typeParameter', constraint: builder.add({ kind: 'typeOf', of }) });
  });
  const members = new AddedMembers(builder, {
    target: builder.add({ kind: 'typeName', target, args: typeParameters }),
    typeName: base.text,
    header: type.text,
  });
  if (args.length > 0) members.expr.typeParameters = typeParameters;
  return members;
}

function declareMethod(cx: GoLowering, node: Syntax, list: Syntax, additions: Map<string, AddedMembers>): void {
  const [receiver] = parametersOf(list);
  const name = node.get('name')?.text;
  if (!receiver?.type || name === undefined) return;
  const type = bare(receiver.type);
  if (!additions.has(type.text)) additions.set(type.text, additionTo(cx, type));
  const members = additions.get(type.text)!;
  const slot = members.declare(name, false, 'method', node);
  cx.scoped(node, () => {
    instantiation(type).args.forEach(({ text }, at) => cx.locals.bindType(text, members.expr.typeParameters![at]!));
    cx.bind(receiver.name, UNKNOWN_EXPR, members.expr.addsTo);
    // One with type parameters of its own satisfies no interface.
    if (!node.get('type_parameters')) slot.traits = ['method' satisfies Trait, ...spellSignature(cx, node)];
    slot.value = cx.builder.within(slot.node, () => lowerCode(cx, node));
  });
}

export function lowerDeclarations(cx: GoLowering, root: Syntax): void {
  const additions = new Map<string, AddedMembers>();
  // Types come first, since their methods may stand above them.
  for (const node of root.children)
    if (node.type === 'type_declaration') for (const spec of node.children) declareType(cx, spec);
  for (const node of root.children) {
    const receiver = /^(function|method)_declaration$/.test(node.type) ? receiverOf(node) : undefined;
    if (receiver) declareMethod(cx, node, receiver, additions);
    else if (node.type === 'function_declaration') declareFunction(cx, node);
    else if (node.type === 'var_declaration' || node.type === 'const_declaration') declareValues(cx, node);
  }
}
