// The members of a type. A slot's traits are its modifiers, and those of all its overloads.
// `static` is only a trait too, since such a member can implement an interface's.
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import type { Declaration } from '../../model/facts';
import { addOverload, lowerCall, lowerFunction } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import { stated } from '../walk';
import { argumentsOf, attributeListsOf, lowerAttributes } from './calls';
import { offerExtension } from './extensions';
import { lowerCode, lowerFunctionBody, parametersOf } from './functions';
import { type CSharpLowering, modifiersOf, nameOf, type OpenType } from './lowering';
import { INDEXER } from './scope';

/** Yields the slot of a method or a property. */
type Lower = (cx: CSharpLowering, node: Syntax, type: OpenType, extensionBlock?: Syntax) => Slot | void;

function traitsOf(cx: CSharpLowering, node: Syntax, type: OpenType): string[] {
  const contract = node.find('explicit_interface_specifier')?.children[0];
  if (!contract) return [type.isInterface ? 'interface' : 'member', ...modifiersOf(node)];
  cx.type(contract);
  return [`explicit ${nameOf(contract.get('name') ?? contract)}`];
}

function declareMember(
  cx: CSharpLowering,
  node: Syntax,
  name: string,
  kind: Declaration['kind'],
  fill: (slot: Slot) => void,
): Slot {
  const type = cx.receiver!;
  const { line, endLine } = node;
  const slot = type.slots.declare(name, false, kind, { text: type.path + node.text, line, endLine });
  cx.builder.within(slot.node, () => {
    const traits = traitsOf(cx, node, type);
    const attributes = lowerAttributes(cx, attributeListsOf(node));
    // An unknown expression parts the attributes of one overload from those of the next.
    slot.decorators = slot.traits ? [...(slot.decorators ?? []), UNKNOWN_EXPR, ...(attributes ?? [])] : attributes;
    slot.traits = [...new Set([...(slot.traits ?? []), ...traits])];
    fill(slot);
  });
  return slot;
}

const method: Lower = (cx, node, _, block) => {
  const name = node.get('name');
  if (!name) return;
  return declareMember(cx, node, nameOf(name), 'method', (slot) => {
    const id = lowerCode(cx, node, { block });
    addOverload(cx, slot, id);
    offerExtension(cx, node, slot, id, block);
  });
};

const operator: Lower = (cx, node) => {
  const converted = node.get('type')!;
  const sign = node.type === 'operator_declaration' ? node.tokens.at(-1) : converted.text.replace(/[^\w[\]].*/s, '');
  declareMember(cx, node, `operator ${sign}`, 'method', (slot) => addOverload(cx, slot, lowerCode(cx, node)));
};

/** With the parameters of an indexer in scope. */
function lowerAccessors(cx: CSharpLowering, node: Syntax, type: ExprId | undefined): void {
  for (const accessor of node.get('accessors')?.children ?? []) {
    const body = accessor.get('body');
    lowerAttributes(cx, attributeListsOf(accessor));
    if (!body) continue;
    const lower = (): void => {
      if (!accessor.has('get')) cx.bindLocal('value', UNKNOWN_EXPR, type);
      if (!cx.receiver!.members.has('field')) cx.bindLocal('field', UNKNOWN_EXPR, type);
      lowerFunctionBody(cx, body, stated(type));
    };
    lowerFunction(cx, { parameters: [], body: lower });
  }
}

const property: Lower = (cx, node) => {
  const [name, value] = [node.get('name'), node.get('value')];
  if (!name) return;
  return declareMember(cx, node, nameOf(name), 'property', (slot) => {
    const type = cx.type(node.get('type'));
    const getter = value?.type === 'arrow_expression_clause' || undefined;
    const id = getter
      ? lowerFunction(cx, { parameters: [], body: () => lowerFunctionBody(cx, value!, stated(type)) })
      : cx.value(value, stated(type));
    lowerAccessors(cx, node, type);
    if (slot.type === undefined) Object.assign(slot, { type, value: id, getter });
  });
};

const indexer: Lower = (cx, node) =>
  declareMember(cx, node, INDEXER, 'property', (slot) => {
    const value = node.get('value');
    const id = lowerFunction(cx, {
      parameters: parametersOf(cx, node),
      returnType: node.get('type'),
      body({ returnType }) {
        if (value) lowerFunctionBody(cx, value, stated(returnType));
        lowerAccessors(cx, node, returnType);
      },
    });
    addOverload(cx, slot, id);
  });

const field: Lower = (cx, node) => {
  const variables = node.find('variable_declaration');
  for (const { children } of variables?.children.filter(({ type }) => type === 'variable_declarator') ?? []) {
    declareMember(cx, node, nameOf(children[0]!), 'property', (slot) => {
      slot.type = cx.type(variables!.get('type'));
      slot.value = cx.value(children[1], stated(slot.type));
    });
  }
};

/** As in TypeScript, what uses it depends on its enum. */
const enumMember: Lower = (cx, node, type) => {
  const name = node.get('name');
  if (!name) return;
  const own = cx.builder.shared(`${type.target}<>`, { kind: 'typeName', target: type.target });
  Object.assign(type.slots.slot(nameOf(name), true, type.path), { type: own });
  lowerAttributes(cx, attributeListsOf(node));
  cx.value(node.get('value'));
};

function callConstructor(cx: CSharpLowering, callee: ExprId | undefined, list: Syntax): ExprId {
  return lowerCall(cx, { callee: () => callee ?? UNKNOWN_EXPR, args: argumentsOf(list), line: list.line, isNew: true });
}

function callBase(cx: CSharpLowering, list: Syntax): void {
  const { expr } = cx.receiver!.slots;
  const call = callConstructor(cx, expr.base, list);
  if (expr.initializer === undefined) expr.baseCall = call;
}

function addConstructor({ slots: { expr } }: OpenType, id: ExprId): void {
  if (expr.initializer === undefined) expr.initializer = id;
  else (expr.otherInitializers ??= []).push(id);
}

const construction: Lower = (cx, node, type) => {
  const chained = node.find('constructor_initializer');
  const list = chained?.find('argument_list');
  lowerAttributes(cx, attributeListsOf(node));
  const first =
    list && ((): void => (chained!.find('base') ? callBase(cx, list) : void callConstructor(cx, type.target, list)));
  const id = lowerCode(cx, node, { first });
  if (node.type !== 'constructor_declaration' || modifiersOf(node).includes('static')) return;
  type.offer(node.textBefore(node.get('body')));
  addConstructor(type, id);
};

/** Those of a record are its properties. Those of a class are in scope in its body, unless a member hides them. */
export function lowerPrimaryConstructor(cx: CSharpLowering, node: Syntax, type: OpenType): void {
  const list = node.find('parameter_list');
  if (!list) return;
  const parameters = parametersOf(cx, node);
  const bases = node.find('base_list');
  const given = (bases?.find('primary_constructor_base_type') ?? bases)?.find('argument_list');
  const body = (): void => given && callBase(cx, given);
  addConstructor(type, lowerFunction(cx, { parameters, body }));
  if (node.type !== 'record_declaration') {
    for (const { name, type: written } of parameters)
      if (!type.members.has(name)) cx.bindLocal(name, UNKNOWN_EXPR, cx.type(written));
    return;
  }
  list.children.forEach((parameter, index) => {
    const name = parameter.get('name');
    if (!name) return;
    declareMember(cx, parameter, nameOf(name), 'property', (slot) => {
      Object.assign(slot, { type: cx.type(parameter.get('type')), value: UNKNOWN_EXPR });
      slot.traits!.push('public');
      type.slots.slot(String(index), false, parameter.text).type = slot.type;
    });
  });
}

const MEMBERS: Record<string, Lower> = {
  method_declaration: method,
  operator_declaration: operator,
  conversion_operator_declaration: operator,
  property_declaration: property,
  event_declaration: property,
  indexer_declaration: indexer,
  field_declaration: field,
  event_field_declaration: field,
  enum_member_declaration: enumMember,
  constructor_declaration: construction,
  destructor_declaration: construction,
};

export const lowerMember: Lower = (cx, node, type, block) => MEMBERS[node.type]?.(cx, node, type, block);
