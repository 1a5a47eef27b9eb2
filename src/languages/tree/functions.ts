// Functions and calls, as a front end describes them.
import {
  type CallExpr,
  type ExprId,
  type FunctionExpr,
  type ParameterExpr,
  type Slot,
  UNKNOWN_EXPR,
} from '../../model/expressions';
import { type Expectation, stated } from '../walk';
import type { TreeLowering } from './lowering';
import type { Syntax } from './syntax';

export interface ParameterSyntax {
  name: string;
  type?: Syntax;
  fallback?: Syntax;
  rest?: boolean;
  optional?: boolean;
}

export interface TypeParameterSyntax {
  name: string;
  bounds?: readonly Syntax[];
}

export interface FunctionSyntax {
  typeParameters?: readonly TypeParameterSyntax[];
  parameters: readonly ParameterSyntax[];
  returnType?: Syntax;
  /** Absent for a signature. It runs with the parameters in scope. */
  body?: (expr: FunctionExpr) => void;
  async?: boolean;
}

/** Brings them into the present scope. */
export function lowerTypeParameters(
  cx: TreeLowering,
  parameters: readonly TypeParameterSyntax[] = [],
): ExprId[] | undefined {
  if (parameters.length === 0) return undefined;
  const ids = parameters.map(({ name }) => {
    const id = cx.builder.add({ kind: 'typeParameter' });
    cx.locals.bindType(name, id);
    return id;
  });
  parameters.forEach(({ bounds = [] }, index) => {
    const parts = bounds.map((bound) => cx.type(bound)!);
    const constraint = parts.length > 1 ? cx.builder.add({ kind: 'intersection', parts }) : parts[0];
    Object.assign(cx.builder.expr(ids[index]!), { constraint });
  });
  return ids;
}

function lowerParameter(cx: TreeLowering, syntax: ParameterSyntax, owner: ExprId, index: number): ExprId {
  const { builder } = cx;
  const written = cx.type(syntax.type);
  const type = syntax.rest && written !== undefined ? builder.add({ kind: 'arrayOf', of: written }) : written;
  const parameter: ParameterExpr = { kind: 'parameter', function: owner, index, name: syntax.name, type };
  if (syntax.fallback) parameter.fallback = cx.value(syntax.fallback, stated(type));
  if (syntax.rest) parameter.rest = true;
  if (syntax.optional) parameter.optional = true;
  return builder.add(parameter);
}

export function lowerFunction(cx: TreeLowering, syntax: FunctionSyntax, expected?: Expectation): ExprId {
  const { builder, locals } = cx;
  const expr: FunctionExpr = { kind: 'function', parameters: [] };
  const id = builder.add(expr);
  const firstSite = builder.facts.sites.length;
  const { parameters, body } = syntax;
  locals.inFunction(() => {
    expr.typeParameters = lowerTypeParameters(cx, syntax.typeParameters);
    expr.parameters = parameters.map((parameter, index) => lowerParameter(cx, parameter, id, index));
    expr.returnType = cx.type(syntax.returnType);
    parameters.forEach(
      ({ name }, index) => (locals.bind(name, expr.parameters[index]!).mentions = locals.parameterBit),
    );
    if (expected && parameters.some(({ type }) => !type)) expr.expected = expected();
    if (syntax.async) expr.async = true;
    if (body) cx.inBody(expr, expected, () => body(expr));
  });
  if (body && builder.facts.sites.length > firstSite) expr.sites = [firstSite, builder.facts.sites.length];
  return id;
}

/** Functions of one name are one slot, and a call picks among them. */
export function addOverload(cx: TreeLowering, slot: Slot, id: ExprId): void {
  const hasBody = (cx.builder.expr(id) as FunctionExpr).returns !== undefined;
  if (slot.value !== undefined || slot.overloads || !hasBody)
    (slot.overloads ??= slot.value === undefined ? [] : [slot.value]).push(id);
  if (hasBody) slot.value ??= id;
}

export interface ArgumentSyntax {
  value: Syntax;
  /** Set where it is given by name. */
  name?: string;
}

export interface CallSyntax {
  callee: () => ExprId;
  args: readonly ArgumentSyntax[];
  /** That of the callee's name. */
  line: number;
  typeArguments?: readonly Syntax[];
  isNew?: boolean;
}

export function lowerCall(cx: TreeLowering, { callee, args, line, typeArguments, isNew }: CallSyntax): ExprId {
  const { builder, locals } = cx;
  const call: CallExpr = { kind: 'call', callee: UNKNOWN_EXPR, args: [], line };
  const calleeMentions = locals.mentionsOf(() => (call.callee = callee()));
  if (typeArguments?.length) call.typeArguments = typeArguments.map((argument) => cx.type(argument)!);
  if (isNew) call.form = 'new';
  return cx.addCall(call, (expectedAt) => {
    // In `client.get('/x')` it is the callee that a caller may supply.
    if (args[0]?.value.type.includes('string') && args[0].value.text.includes('/')) locals.mentions |= calleeMentions;
    const positional: ExprId[] = [];
    let members: Slot[] | undefined;
    for (const { name, value: node } of args) {
      const value = cx.value(node, expectedAt(positional.length, name));
      if (name === undefined) positional.push(value);
      else (members ??= []).push({ name, node: builder.owner, value });
    }
    if (members) positional.push(builder.add({ kind: 'object', members, line, named: true }));
    return positional;
  });
}
