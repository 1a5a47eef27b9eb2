// Methods, constructors and lambdas.
import type { ExprId } from '../../model/expressions';
import { lowerFunction, type ParameterSyntax } from '../tree/functions';
import { Syntax } from '../tree/syntax';
import type { Expectation } from '../walk';
import { lowerAnnotations } from './annotations';
import type { JavaLowering } from './lowering';
import { TAKES, variable } from './names';
import { erasure, typeParametersOf } from './types';

export interface Parameter extends ParameterSyntax {
  node: Syntax;
  /** As it is written. */
  plainName: string;
}

/** `String args[]` is `String[] args`. */
function typeOfParameter(node: Syntax): Syntax | undefined {
  const [type, dimensions] = [node.get('type'), node.get('dimensions')];
  if (!type || !dimensions) return type?.text === 'var' ? undefined : type;
  const element = Object.assign(new Syntax(type.source, type.type, 'element', type.start, type.end), {
    children: type.children,
  });
  return Object.assign(new Syntax(type.source, 'array_type', 'type', type.start, dimensions.end), {
    children: [element, dimensions],
  });
}

/** Of a method, a lambda or a record. */
export function parametersOf(owner: Syntax): Parameter[] {
  const list = owner.get('parameters');
  return (list?.type === 'identifier' ? [list] : (list?.children ?? [])).flatMap((node) => {
    const rest = node.type === 'spread_parameter';
    const name = node.type === 'identifier' ? node : (rest ? node.find('variable_declarator') : node)?.get('name');
    const type = rest ? node.children.find((child) => child.type !== 'modifiers') : typeOfParameter(node);
    return name ? { node, name: variable(name.text), plainName: name.text, type, rest } : [];
  });
}

/** The trait by which overriding tells this overload from others. */
export function signatureOf(cx: JavaLowering, node: Syntax): string {
  const own = typeParametersOf(node);
  const types = parametersOf(node).map(({ type, rest }) => (type ? erasure(cx, type, own) : '') + (rest ? '[]' : ''));
  return TAKES + types.join();
}

/** A method or a constructor. A record's compact constructor is given the record's parameters. */
export function lowerMethod(cx: JavaLowering, node: Syntax, parameters = parametersOf(node)): ExprId {
  const body = node.get('body');
  for (const parameter of parameters) lowerAnnotations(cx, parameter.node);
  const id = lowerFunction(cx, {
    typeParameters: typeParametersOf(node),
    parameters,
    returnType: node.get('type'),
    body: body && ((): void => cx.each(body.children)),
  });
  cx.type(node.find('throws'));
  // The default of an annotation's element.
  cx.value(node.get('value'));
  return id;
}

export function lowerLambda(cx: JavaLowering, node: Syntax, expected: Expectation): ExprId {
  const code = node.get('body');
  const body = (): void => (code?.type === 'block' ? cx.each(code.children) : cx.returnValue(code));
  return lowerFunction(cx, { parameters: parametersOf(node), body }, expected);
}
