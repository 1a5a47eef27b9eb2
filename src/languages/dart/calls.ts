// Calls, constructions and annotations.
import { type CallExpr, type ExprId, type ExprOf, UNKNOWN_EXPR } from '../../model/expressions';
import { type ArgumentSyntax, lowerCall } from '../tree/functions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { isShorthand, memberNamed } from './expressions';
import type { DartLowering } from './lowering';
import { dartMark } from './scope';
import { targetOf, typeArgumentsIn, typeIn } from './types';

/** What these yield has the items or the path of their receiver. */
const KEEPS_VALUE = /^(toList|toSet|cast|replace)$/;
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

export function addNamedArgument({ builder }: DartLowering, call: CallExpr, name: string, value: ExprId): void {
  const last = builder.expr(call.args.at(-1) ?? UNKNOWN_EXPR);
  const slot = { name, node: builder.owner, value };
  if (last.kind === 'object' && last.named) last.members.push(slot);
  else call.args.push(builder.add({ kind: 'object', members: [slot], line: call.line, named: true }));
}

/** The value of a call of one of the runtime's methods, in terms that the linker can evaluate. */
function valueOfMethod(
  cx: DartLowering,
  id: ExprId,
  name: string,
  args: readonly ArgumentSyntax[],
): ExprId | undefined {
  const { callee, args: given, line } = cx.builder.expr(id) as CallExpr;
  const { object } = cx.builder.expr(callee) as ExprOf<'member'>;
  if (KEEPS_VALUE.test(name) && args.every((argument) => /^(query|fragment|growable)/.test(argument.name ?? '')))
    return object;
  if (name === 'replaceFirst') return cx.implicitCall(cx.builder.member(object, 'replace'), given, line);
  const isOfUri = name === 'resolve' ? args.length === 1 : name === 'replace' && args[0]?.name !== undefined;
  return isOfUri ? cx.implicitCall(cx.known(`$${name}`), [object, id, ...given], line) : undefined;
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
  // `context.read()` looks up the type that is expected of it.
  if (args.length === 0 && /^(read|watch)$/.test(text)) (cx.builder.expr(id) as CallExpr).expected = expected?.();
  if (REGISTERS.test(text)) {
    const [type] = typeArgumentsIn(node) ?? [];
    cx.mark(dartMark.registers(type?.children.findLast((part) => part.type === 'type_identifier')?.text ?? ''), id);
  }
  const value = valueOfMethod(cx, id, text, args);
  return value === undefined ? id : cx.typed(cx.typeOf(id), value);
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
