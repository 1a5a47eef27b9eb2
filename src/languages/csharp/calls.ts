// Calls, the making of objects, and attributes.
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { FILE_NODE } from '../../model/facts';
import { type ArgumentSyntax, lowerCall } from '../tree/functions';
import type { Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { type Expectation, stated } from '../walk';
import { quietType, targetOf } from './annotations';
import { type CSharpLowering, nameOf, typeArgumentsOf } from './lowering';
import { CONVENTIONAL_ROUTES, INDEXER, NEW } from './scope';

export function argumentsOf(list: Syntax | undefined): ArgumentSyntax[] {
  return (list?.children ?? []).flatMap((argument): ArgumentSyntax[] => {
    const value = argument.children.at(-1);
    if (!value) return [];
    if (argument.type === 'attribute_argument' && value.type === 'assignment_expression')
      return [{ name: value.children[0]!.text, value: value.children.at(-1)! }];
    return [{ name: argument.has(':') || argument.has('=') ? nameOf(argument.children[0]!) : undefined, value }];
  });
}

export function attributeListsOf(node: Syntax): Syntax[] {
  return node.children.filter(({ type }) => type === 'attribute_list');
}

/** Each is a call of its class. */
export function lowerAttributes(cx: CSharpLowering, lists: readonly Syntax[]): ExprId[] | undefined {
  if (lists.length === 0) return undefined;
  return lists
    .flatMap(({ children }) => children)
    .flatMap((attribute) => {
      const name = attribute.get('name');
      if (!name) return [];
      const last = name.get('name') ?? name;
      const callee = (): ExprId => cx.firstOf([targetOf(cx, name, 'Attribute'), targetOf(cx, name)]);
      const args = argumentsOf(attribute.find('attribute_argument_list'));
      return lowerCall(cx, { callee, args, line: name.line, typeArguments: typeArgumentsOf(last), isNew: true });
    });
}

/** `object.name` or `object?.name`. */
export function lowerAccess(cx: CSharpLowering, object: Syntax, name: string): ExprId {
  // A type and its instances share their members, and only an instance has type arguments.
  if (object.type === 'generic_name') return cx.builder.member(cx.typed(quietType(cx, object)), name);
  return object.type === 'identifier'
    ? cx.memberOfName(nameOf(object), name)
    : cx.builder.member(cx.reference(object), name);
}

export function lowerIndexing(cx: CSharpLowering, object: ExprId, list: Syntax): ExprId {
  const keys = argumentsOf(list).map(({ value }) => value);
  const args = keys.map((key) => cx.value(key));
  if (keys[0]?.type === 'range_expression') return cx.typed(cx.typeOf(object));
  const callee = cx.noteRead(cx.builder.member(object, INDEXER), list);
  return cx.builder.add({ kind: 'call', callee, args, line: list.line });
}

function lowerNameOf(cx: CSharpLowering, node: Syntax): ExprId {
  const name = node.get('name') ?? node;
  const owner = node.get('expression');
  const options = [cx.valueOrTypeAt(node)];
  // It may name an instance's member through its type.
  if (owner && /^(identifier|generic_name)$/.test(owner.type) && !cx.locals.find(nameOf(owner)))
    options.unshift(cx.builder.member(cx.typed(quietType(cx, owner)), nameOf(name)));
  cx.noteRead(cx.firstOf(options), node);
  return cx.builder.literal(nameOf(name));
}

function lowerInvocation(cx: CSharpLowering, node: Syntax): ExprId {
  const target = node.get('function')!;
  const args = argumentsOf(node.get('arguments'));
  if (target.text === 'nameof' && args[0]) return lowerNameOf(cx, args[0].value);
  const isBare = target.type === 'identifier' || target.type === 'generic_name';
  const name = isBare ? target : (target.find('member_binding_expression') ?? target).get('name');
  const callee = (): ExprId => {
    if (!name) return cx.reference(target);
    return isBare ? cx.nameOrMember(nameOf(name)) : lowerAccess(cx, target.children[0]!, nameOf(name));
  };
  const id = lowerCall(cx, { callee, args, line: (name ?? target).line, typeArguments: name && typeArgumentsOf(name) });
  if (name && /^Map(Default|Area)?ControllerRoute$/.test(name.text))
    cx.builder.mark(CONVENTIONAL_ROUTES, id, cx.builder.path);
  return id;
}

function expectedItem(cx: CSharpLowering, list: Expectation): Expectation {
  return list && ((): ExprId => cx.builder.add({ kind: 'itemOf', of: list() }));
}

/** `{ Name = value }` depends on the members that it sets, and `{ item }` or `{ { key, value } }` calls `Add`. */
export function lowerInitializer(cx: CSharpLowering, object: ExprId, items: readonly Syntax[]): void {
  const { builder } = cx;
  for (const item of items) {
    const [left, right] = item.children;
    if (right && (item.type === 'assignment_expression' || item.type === 'with_initializer')) {
      const target =
        left!.type === 'identifier'
          ? cx.noteRead(builder.member(object, nameOf(left!)), left!)
          : lowerIndexing(cx, object, left!);
      if (right.type === 'initializer_expression') lowerInitializer(cx, target, right.children);
      else cx.value(right, () => cx.typeOf(target));
      continue;
    }
    const parts = item.type === 'initializer_expression' ? item.children : [item];
    // In a long table of constants, the first row stands for the rest.
    if (item !== items[0] && parts.every(({ type }) => type.endsWith('_literal'))) continue;
    const args = parts.map((value) => ({ value }));
    const call = lowerCall(cx, { callee: () => builder.member(object, 'Add'), args, line: item.line });
    Object.assign(builder.expr(call), { form: 'operator' });
  }
}

function lowerCreation(cx: CSharpLowering, node: Syntax, type: ExprId): ExprId {
  const { builder } = cx;
  const named = builder.expr(type);
  const callee = (): ExprId => (named.kind === 'typeName' ? named.target : builder.member(cx.typed(type), NEW));
  const args = argumentsOf(node.find('argument_list'));
  const call = lowerCall(cx, { callee, args, line: node.line, isNew: true });
  if (named.kind === 'typeName') Object.assign(builder.expr(call), { typeArguments: named.args });
  const object = cx.typed(type, call);
  lowerInitializer(cx, object, node.find('initializer_expression')?.children ?? []);
  return object;
}

function lowerAnonymousObject(cx: CSharpLowering, node: Syntax): ExprId {
  const members: Slot[] = [];
  let label: Syntax | undefined;
  node.children.forEach((part, index) => {
    const gap = node.source.text.slice(part.end, node.children[index + 1]?.start ?? part.end);
    if (!label && /^\s*=/.test(gap)) return void (label = part);
    const name = label ?? (part.find('member_binding_expression') ?? part).get('name') ?? part;
    members.push({ name: name.type === 'identifier' ? nameOf(name) : '', node: FILE_NODE, value: cx.value(part) });
    label = undefined;
  });
  return cx.builder.add({ kind: 'object', members: members.filter(({ name }) => name), line: node.line });
}

function lowerList(cx: CSharpLowering, nodes: readonly Syntax[], expected: Expectation): ExprId {
  const { builder } = cx;
  const items = nodes.map((node) => {
    let item = node;
    while (/^(argument|collection_element|expression_element)$/.test(item.type) && item.children[0])
      item = item.children[0];
    return item.text.startsWith('..')
      ? builder.add({ kind: 'spread', of: cx.value(item.children[0]) })
      : cx.value(item, expectedItem(cx, expected));
  });
  const first = items[0] ?? UNKNOWN_EXPR;
  const type = expected?.isStated ? expected() : cx.runtimeType('Array', cx.typeOf(first));
  return cx.typed(type, builder.add({ kind: 'array', items }));
}

const list: Handlers<CSharpLowering>[string] = (cx, node, expected) => lowerList(cx, node.children, expected);

export const CALLS: Handlers<CSharpLowering> = {
  invocation_expression: lowerInvocation,
  object_creation_expression: (cx, node) => lowerCreation(cx, node, quietType(cx, node.get('type')!)),
  implicit_object_creation_expression(cx, node, expected) {
    const object = lowerCreation(cx, node, expected?.() ?? UNKNOWN_EXPR);
    // As an argument it takes its type from the call, so it can tell the call nothing.
    return expected?.isStated ? object : UNKNOWN_EXPR;
  },
  anonymous_object_creation_expression: lowerAnonymousObject,
  with_expression(cx, { children: [original, ...changes] }) {
    const copy = cx.typed(undefined, cx.value(original));
    lowerInitializer(cx, copy, changes);
    return copy;
  },
  array_creation_expression: (cx, node) =>
    lowerList(cx, node.find('initializer_expression')?.children ?? [], stated(cx.type(node.get('type')))),
  implicit_array_creation_expression: (cx, node) => cx.reference(node.find('initializer_expression')),
  initializer_expression: list,
  // The grammar takes a collection expression for this.
  element_binding_expression: list,
};
