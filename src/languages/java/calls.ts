// Calls, `new`, and method references.
import { type CallExpr, type ExprId, type FunctionExpr, UNKNOWN_EXPR } from '../../model/expressions';
import { type ArgumentSyntax, lowerCall } from '../tree/functions';
import type { Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import type { Expectation } from '../walk';
import { lowerSubclass } from './classes';
import type { JavaLowering } from './lowering';
import { AS_VALUE } from './names';
import { lowerQualifier, lowerSuperOf } from './qualifiers';
import { RESPELLED } from './repair';
import { nameOfType } from './types';

/** Every class has them, so one around it never supplies them. */
const OF_EVERY_OBJECT = /^(toString|equals|hashCode|getClass)$/;
/** What their factories make takes its item type from where it is used. */
const TARGET_TYPED = /^java\.util\.(stream\.Collectors|Comparator)$/;
/** What their methods return depends on the object that they are applied to. */
const CONTAINERS = /(^|\.)(Collection|List|Set|Map|Entry|Optional|Supplier|\w*Future)$/;

function argumentsOf(node: Syntax): ArgumentSyntax[] {
  return (node.get('arguments')?.children ?? []).map((value) => ({ value }));
}

function lowerCallee(cx: JavaLowering, node: Syntax, name: string): ExprId {
  const { builder, open } = cx;
  const object = node.get('object');
  if (!object) return open && OF_EVERY_OBJECT.test(name) ? builder.member(open.self, name) : cx.nameOrMember(name);
  const isThroughBase = node.children[1]?.type === 'super';
  return builder.member(isThroughBase ? lowerSuperOf(cx, object) : lowerQualifier(cx, object), name);
}

function isTargetTyped(cx: JavaLowering, node: Syntax, callee: ExprId): boolean {
  const { builder } = cx;
  const object = node.get('object');
  if (object) return object.type === 'identifier' && /^(Collectors|Comparator)$/.test(object.text);
  const expr = builder.expr(callee);
  return (expr.kind === 'firstOf' ? expr.options : [callee]).some((option) => {
    const member = builder.expr(option);
    const owner = member.kind === 'member' ? builder.expr(member.object) : undefined;
    return (
      owner?.kind === 'import' &&
      TARGET_TYPED.test(owner.specifier) &&
      /^(to[A-Z]|\w+ing(By\w*|AndThen|Int|Long|Double)?$)/.test(node.get('name')!.text)
    );
  });
}

function lowerInvocation(cx: JavaLowering, node: Syntax, expected: Expectation): ExprId {
  const { builder } = cx;
  const { text: name, line } = node.get('name')!;
  if (name.startsWith(RESPELLED)) return lowerConstructorCall(cx, node);
  const typeArguments = node.get('type_arguments')?.children;
  const id = lowerCall(cx, { callee: () => lowerCallee(cx, node, name), args: argumentsOf(node), line, typeArguments });
  const call = builder.expr(id) as CallExpr;
  if (expected && !typeArguments && isTargetTyped(cx, node, call.callee))
    call.typeArguments = [builder.add({ kind: 'indexed', object: expected(), key: builder.literal('item') })];
  // The lambdas in `List.of(…)` take their parameters from the list that is asked for.
  if (expected && /^(of|asList)$/.test(name) && node.get('arguments')?.find('lambda_expression'))
    call.expected = expected();
  return id;
}

function lowerCreation(cx: JavaLowering, node: Syntax): ExprId {
  const { builder } = cx;
  const type = node.get('type')!;
  const [first] = node.children;
  const parts = nameOfType(type);
  // `outer.new Inner()` looks for the class in the object.
  const isInner = first !== type && !node.text.startsWith('new');
  const callee = isInner ? builder.member(cx.reference(first), parts.at(-1)!) : cx.typeNamed(parts);
  const typeArguments = type.find('type_arguments')?.children;
  const id = lowerCall(cx, {
    callee: () => callee,
    args: argumentsOf(node),
    line: type.line,
    typeArguments,
    isNew: true,
  });
  if (!node.find('class_body')) return id;
  const base = builder.add({ kind: 'typeName', target: callee, args: (builder.expr(id) as CallExpr).typeArguments });
  return cx.ofType(builder.add({ kind: 'instanceOf', of: lowerSubclass(cx, node, base) }));
}

/** `this(…)` and `super(…)`. A constructor belongs to its class. */
function lowerConstructorCall(cx: JavaLowering, node: Syntax): ExprId {
  const members = cx.open?.members;
  const callee = (node.get('constructor') ?? node.get('name'))?.text.endsWith('his') ? members?.id : members?.expr.base;
  cx.value(node.get('object'));
  return lowerCall(cx, { callee: () => callee ?? UNKNOWN_EXPR, args: argumentsOf(node), line: node.line, isNew: true });
}

/** `item -> item.name()`, without a site. */
function applying(cx: JavaLowering, name: string, line: number, expected: ExprId): ExprId {
  const { builder } = cx;
  const expr: FunctionExpr = { kind: 'function', parameters: [], expected };
  const id = builder.add(expr);
  const item = builder.add({ kind: 'parameter', function: id, index: 0, name: '' });
  expr.parameters.push(item);
  expr.returns = [{ expr: builder.add({ kind: 'call', callee: builder.member(item, name), args: [], line }) }];
  return id;
}

function lowerMethodReference(cx: JavaLowering, node: Syntax, expected: Expectation): ExprId {
  const { builder } = cx;
  const [owner, last] = [node.children[0]!, node.children.at(-1)!];
  const isType = owner.type.endsWith('_type') || owner.type.endsWith('type_identifier');
  const target = isType ? cx.ofType(cx.type(owner)) : lowerQualifier(cx, owner);
  if (node.has('new')) {
    const of = cx.noteRead(target, owner);
    return builder.add({
      kind: 'function',
      parameters: [],
      returnType: builder.add({ kind: isType ? 'typeOf' : 'instanceOf', of }),
    });
  }
  cx.noteRead(builder.member(target, last.text), last);
  if (expected && CONTAINERS.test(owner.text) && !/^of|Of$/.test(last.text))
    return applying(cx, last.text, last.line, expected());
  return builder.add({ kind: 'local', value: builder.member(target, last.text + AS_VALUE) });
}

export const CALLS: Handlers<JavaLowering> = {
  method_invocation: lowerInvocation,
  object_creation_expression: lowerCreation,
  explicit_constructor_invocation: lowerConstructorCall,
  method_reference: lowerMethodReference,
};
