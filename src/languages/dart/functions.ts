// Functions, methods and closures.
import type { ExprId, FunctionExpr, Slot } from '../../model/expressions';
import { addOverload, lowerFunction, type ParameterSyntax } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import type { Expectation } from '../walk';
import type { DartLowering } from './lowering';
import { typeIn, typeParametersOf } from './types';

export interface Parameter extends ParameterSyntax {
  /** For `this.name` and `super.name`. */
  passedTo?: 'this' | 'super';
  isNamed?: boolean;
  /** Its source, if it declares a field. */
  declares?: Syntax;
}

const CONTEXT_NAME = /^_?(c|ctx|context|\w+(Context|Ctx))$/;

function parameterOf(node: Syntax, signature: Syntax): Parameter {
  const [field, inherited] = [node.find('constructor_param'), node.find('super_formal_parameter')];
  const inner = field ?? inherited ?? node;
  const isField = signature.field === 'primary' && (node.find('final_builtin') ?? node.find('inferred_type'));
  return {
    name: inner.find('identifier')?.text ?? '',
    type: node.find('formal_parameter_list') ? node : typeIn(inner),
    passedTo: field || isField ? 'this' : inherited && 'super',
    declares: isField ? node : undefined,
  };
}

export function parametersOf(signature: Syntax): Parameter[] {
  const parameters: Parameter[] = [];
  for (const node of signature.find('formal_parameter_list')?.children ?? []) {
    if (node.type === 'formal_parameter') parameters.push(parameterOf(node, signature));
    if (node.type !== 'optional_formal_parameters') continue;
    for (const inner of node.children) {
      if (inner.type === 'formal_parameter')
        parameters.push({ ...parameterOf(inner, signature), optional: true, isNamed: !node.has('[') });
      else if (inner.type !== 'annotation' && parameters.length > 0) parameters.at(-1)!.fallback = inner;
    }
  }
  return parameters;
}

export function lowerBody(cx: DartLowering, body: Syntax | undefined): void {
  if (body?.has('=>')) cx.returnValue(body.children[0]);
  else if (body) cx.each(body.children);
}

export function lowerSignature(
  cx: DartLowering,
  signature: Syntax,
  body: Syntax | undefined,
  overridden?: Expectation,
): ExprId {
  const parameters = parametersOf(signature);
  const syntax = {
    typeParameters: typeParametersOf(signature),
    parameters,
    returnType: typeIn(signature),
    async: body?.has('async'),
    body: body && ((): void => lowerBody(cx, body)),
  };
  // An override takes the types that it leaves out from its base.
  return lowerFunction(cx, syntax, parameters.some(({ type, isNamed }) => !type && isNamed) ? undefined : overridden);
}

export function lowerClosure(cx: DartLowering, node: Syntax, expected: Expectation): ExprId {
  const body = node.get('body');
  const parameters = parametersOf(node);
  const lower = ({ parameters: [id] }: FunctionExpr): void => {
    const [first] = parameters;
    // No table can list all the widgets that hand their builders a context.
    if (first && !first.type && CONTEXT_NAME.test(first.name)) {
      const type = cx.typeOf(cx.implicitCall(cx.known('$context'), [id!], node.line));
      cx.locals.bind(first.name, cx.typed(type, id)).mentions = cx.locals.parameterBit;
    }
    lowerBody(cx, body);
  };
  const typeParameters = typeParametersOf(node);
  return lowerFunction(cx, { typeParameters, parameters, async: body?.has('async'), body: lower }, expected);
}

export function isAccessor({ type }: Syntax): boolean {
  return type === 'getter_signature' || type === 'setter_signature';
}

/** Gives a slot its function. A getter and its setter share one. */
export function fillFunction(cx: DartLowering, slot: Slot, signature: Syntax, body: Syntax | undefined): void {
  const { builder, owner } = cx;
  const inherited = (): ExprId =>
    cx.typeOf(builder.member(builder.add({ kind: 'super', owner: owner!.members.id }), slot.name));
  const id = lowerSignature(cx, signature, body, slot.traits?.includes('override') ? inherited : undefined);
  if (!isAccessor(signature)) return addOverload(cx, slot, id);
  if (signature.type === 'setter_signature') return;
  if (body) Object.assign(slot, { value: id, getter: true });
  slot.type = (cx.builder.expr(id) as FunctionExpr).returnType;
}
