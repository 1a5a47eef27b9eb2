// Calls, constructions and annotations.
import type { CallExpr, ExprId, ExprOf } from '../../model/expressions';
import { type ArgumentSyntax, lowerCall } from '../tree/functions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { isShorthand, memberNamed } from './expressions';
import type { DartLowering } from './lowering';
import { dartMark } from './scope';
import { targetOf, typeArgumentsIn, typeIn } from './types';

/** What these yield has the items or the path of their receiver. */
const KEEPS_VALUE = /^(toList|cast|replace)$/;
const REGISTERS =
  /^(register(Lazy|Cached)?(Singleton|Factory)(Async|Param|WithDependencies)?|(lazyS|s)ingleton|factory)$/;

export function argumentsIn(list: Syntax | undefined): ArgumentSyntax[] {
  const args: ArgumentSyntax[] = [];
  for (const { type, children } of list?.children ?? []) {
    const [first, second] = children;
    if (type === 'named_argument' && second) args.push({ name: first!.children[0]?.text, value: second });
    else if (first) args.push({ value: first });
  }
  return args;
}

function keepsValue(name: string, args: readonly ArgumentSyntax[]): boolean {
  return KEEPS_VALUE.test(name) && args.every((argument) => /^(query|fragment|growable)/.test(argument.name ?? ''));
}

const call: Handler<DartLowering> = (cx, node, expected) => {
  const [callee, list] = node.children as [Syntax, Syntax];
  const [object, name] = callee.type === 'member' ? callee.children : [];
  // In `Box<T>.empty()` they stand before the constructor's name.
  const generic = object?.type === 'instantiation' ? object : node;
  const args = argumentsIn(list);
  const id = lowerCall(cx, {
    callee: () => cx.reference(callee, isShorthand(callee) ? expected : undefined),
    args,
    line: (name ?? callee).line,
    typeArguments: typeArgumentsIn(generic),
  });
  if ((name ?? callee).text === 'Dio') cx.mark(dartMark.makesDio, id);
  if (!name) return id;
  const { text } = name;
  if (REGISTERS.test(text)) {
    const [type] = typeArgumentsIn(node) ?? [];
    cx.mark(dartMark.registers(type?.children.findLast((part) => part.type === 'type_identifier')?.text ?? ''), id);
  }
  if (!keepsValue(text, args)) return id;
  const member = cx.builder.expr((cx.builder.expr(id) as CallExpr).callee) as ExprOf<'member'>;
  return cx.typed(cx.typeOf(id), member.object);
};

/** `new`, `const`, and the target of a redirecting factory, which gives no arguments. */
export function lowerConstruction(cx: DartLowering, node: Syntax): ExprId | undefined {
  const type = typeIn(node);
  if (type?.type !== 'type') return undefined;
  const name = node.children.find((child) => child.type === 'identifier' && child.start > type.start);
  return lowerCall(cx, {
    callee: () => memberNamed(cx, targetOf(cx, type), name?.text),
    args: argumentsIn(node.find('arguments')),
    line: type.line,
    typeArguments: typeArgumentsIn(type) ?? typeArgumentsIn(node),
  });
}

/** A name with dots, where the grammar allows no other expression. */
export function lowerDotted(cx: DartLowering, { text }: Syntax): ExprId {
  const [first = '', ...rest] = text.split(/\s*\.\s*/);
  return rest.reduce((object, name) => memberNamed(cx, object, name), cx.read(first));
}

const annotation: Handler<DartLowering> = (cx, node) => {
  const [name, list] = [node.get('name'), node.find('arguments')];
  if (!name || name.text === 'override') return undefined;
  if (!list) return lowerDotted(cx, name);
  const callee = (): ExprId => lowerDotted(cx, name);
  return lowerCall(cx, { callee, args: argumentsIn(list), line: node.line, typeArguments: typeArgumentsIn(node) });
};

export const CALLS: Handlers<DartLowering> = {
  call,
  new_expression: lowerConstruction,
  const_object_expression: lowerConstruction,
  constructor_invocation: lowerConstruction,
  annotation,
  qualified: lowerDotted,
};
