// Constructors. The plain one belongs to its class, and a named one is a static member.
import {
  type CallExpr,
  type ExprId,
  type FunctionExpr,
  type ParameterExpr,
  UNKNOWN_EXPR,
} from '../../model/expressions';
import { lowerCall, lowerFunction } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import { assignField } from './assignments';
import { addNamedArgument, argumentsIn, lowerConstruction } from './calls';
import type { Declared } from './declarations';
import { memberNamed } from './expressions';
import { lowerBody, type Parameter, parametersOf } from './functions';
import type { DartLowering, OpenClass } from './lowering';

function isFactory({ type }: Syntax): boolean {
  return type.includes('factory');
}

/** The grammar takes a method without a result type for one too. */
export function isConstructor({ head, name }: Declared, owner: string): boolean {
  return head.type.endsWith('constructor_signature') && (name === owner || name === 'new' || isFactory(head));
}

/** Undefined for the plain one. */
export function constructorName({ head }: Declared, owner: string): string | undefined {
  const name = /(?:\.|\b(?:new|factory)\s)\s*([\w$]+)\s*$/.exec(
    head.textBefore(head.find('formal_parameter_list')),
  )?.[1];
  return name === 'new' || name === owner ? undefined : name;
}

/** `: this(…)` and `: super(…)`. The inheritance stands for a call of the base's plain constructor. */
function lowerDelegation(cx: DartLowering, node: Syntax, target: ExprId): ExprId {
  const name = node.find('identifier')?.text;
  const callee = (): ExprId => memberNamed(cx, target, name);
  const id = lowerCall(cx, { callee, args: argumentsIn(node.find('arguments')), line: node.line });
  if (name === undefined) cx.builder.facts.sites.pop();
  return id;
}

/** Adds the `super.name` parameters to the call of the base's constructor, which types them. */
function passOn(cx: DartLowering, callId: ExprId, parameters: Parameter[], ids: readonly ExprId[]): void {
  const call = cx.builder.expr(callId) as CallExpr;
  const first = parameters.findIndex(({ passedTo }) => passedTo === 'super');
  parameters.forEach(({ name, passedTo, isNamed }, index) => {
    if (passedTo !== 'super') return;
    const [id, position] = [ids[index]!, index - first];
    if (isNamed) addNamedArgument(cx, call, name, id);
    else call.args.splice(position, 0, id);
    const type = { kind: 'argumentOf', call: callId, index: position, name: isNamed ? name : undefined } as const;
    (cx.builder.expr(id) as ParameterExpr).type ??= cx.builder.add(type);
  });
}

/** Yields the call of the base's constructor. */
function lowerInitializers(
  cx: DartLowering,
  { members, self }: OpenClass,
  list: Syntax | undefined,
  line: number,
): ExprId {
  const base = members.expr.base ?? UNKNOWN_EXPR;
  let baseCall: ExprId | undefined;
  for (const entry of list?.children ?? []) {
    const field = entry.find('field_initializer');
    if (field) {
      const name = field.find('identifier')?.text ?? '';
      const expected = (): ExprId => cx.typeOf(cx.builder.member(self, name));
      assignField(cx, name, cx.value(field.children.at(-1), expected));
    } else if (entry.find('super')) baseCall = lowerDelegation(cx, entry, base);
    else cx.value(entry);
  }
  baseCall ??= cx.implicitCall(base, [], line);
  (cx.builder.expr(baseCall) as CallExpr).typeArguments = members.expr.baseArguments;
  return baseCall;
}

function lowerCode(cx: DartLowering, owner: OpenClass, declared: Declared, isPlain: boolean): ExprId {
  const { builder } = cx;
  const { members, fields } = owner;
  const { head, body, initializers } = declared;
  const parameters = parametersOf(head);
  for (const parameter of parameters)
    if (parameter.passedTo === 'this') parameter.type ??= fields.get(parameter.name)?.type;
  cx.piece += parameters.map(({ type }) => type?.text).join();
  const generate = ({ parameters: ids }: FunctionExpr): void => {
    if (initializers?.type === 'redirection') return cx.addReturn(lowerDelegation(cx, initializers, members.id));
    const baseCall = lowerInitializers(cx, owner, initializers, head.line);
    passOn(cx, baseCall, parameters, ids);
    if (isPlain) members.expr.baseCall = baseCall;
    parameters.forEach(({ name, passedTo }, index) => {
      if (passedTo === 'this') assignField(cx, name, ids[index]!);
      // In the body, the name means the field.
      if (passedTo) cx.locals.bind(name, builder.member(owner.self, name));
    });
    cx.addReturn(cx.typed(builder.add({ kind: 'instanceOf', of: members.id })));
    lowerBody(cx, body);
  };
  const lower = (expr: FunctionExpr): void => {
    if (head.type.startsWith('redirecting')) cx.addReturn(lowerConstruction(cx, head) ?? UNKNOWN_EXPR);
    else if (head.type.startsWith('factory')) lowerBody(cx, body);
    else generate(expr);
    parameters.forEach(({ name, isNamed, passedTo }, index) => {
      const id = expr.parameters[index]!;
      // Callers give `this._name` as `name`.
      if (isNamed && name.startsWith('_')) Object.assign(builder.expr(id), { name: name.slice(1) });
      if (head.field === 'primary' && passedTo !== 'this') owner.primary.set(name, id);
    });
  };
  cx.each(declared.annotations);
  return lowerFunction(cx, { parameters, body: lower });
}

export function lowerConstructor(cx: DartLowering, owner: OpenClass, declared: Declared): void {
  const { builder } = cx;
  const { members } = owner;
  const name = constructorName(declared, owner.name);
  if (name === undefined) {
    members.expr.initializer = lowerCode(cx, owner, declared, true);
    return members.offer('', cx.piece);
  }
  const slot = members.declare(name, true, 'method', declared.whole);
  slot.traits = ['constructor'];
  builder.within(slot.node, () => {
    // Whoever calls it gets all that the class does: its fields' initializers, or a widget's `build`.
    builder.site('read', builder.name(owner.name), declared.head.line);
    slot.value = lowerCode(cx, owner, declared, false);
  });
  const { typeParameters } = members.expr;
  const returnType = builder.add({ kind: 'typeName', target: builder.name(owner.name), args: typeParameters });
  Object.assign(builder.expr(slot.value!), { typeParameters, returnType });
  members.offer(name, cx.piece);
}
