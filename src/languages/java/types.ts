// Types as they are written.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { TypeParameterSyntax } from '../tree/functions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { isAnnotation, lowerAnnotation } from './annotations';
import type { JavaLowering } from './lowering';
import { ANY_TYPE } from './names';

/** The dotted name of a class type, without its arguments and annotations. */
export function nameOfType(node: Syntax): string[] {
  if (node.type === 'type_arguments' || isAnnotation(node)) return [];
  return node.children.length === 0 ? [node.text] : node.children.flatMap(nameOfType);
}

export function lowerClassType(cx: JavaLowering, node: Syntax, use: 'type' | 'inherit' = 'type'): ExprId {
  const given = (node.type === 'annotated_type' ? node.children.at(-1)! : node).find('type_arguments')?.children;
  const args = given?.map((argument) => cx.type(argument)!);
  // A bare `?` stands for the bound of its parameter, as a missing argument does.
  while (args?.at(-1) === UNKNOWN_EXPR) args.pop();
  return cx.typeName(cx.typeNamed(nameOfType(node)), node.line, args, use);
}

/** Adds the brackets that follow a type or a name. */
export function withDimensions(cx: JavaLowering, type: ExprId, dimensions: readonly Syntax[]): ExprId {
  for (const node of dimensions) {
    const count = node.type === 'dimensions' ? node.text.split('[').length - 1 : 1;
    for (let level = 0; level < count; level++) type = cx.builder.shared(`${type}[]`, { kind: 'arrayOf', of: type });
  }
  return type;
}

/** The type of a variable, or undefined where it is left to be inferred. */
export function declaredType(cx: JavaLowering, node: Syntax | undefined): ExprId | undefined {
  return node?.text === 'var' || node?.text === 'val' ? undefined : cx.type(node);
}

export function typeParametersOf(node: Syntax): TypeParameterSyntax[] | undefined {
  return node.find('type_parameters')?.children.flatMap((parameter) => {
    const name = parameter.find('type_identifier')?.text;
    return name === undefined ? [] : { name, bounds: parameter.find('type_bound')?.children };
  });
}

/** As overriding compares it. `own` are the type parameters of the method. */
export function erasure(cx: JavaLowering, node: Syntax, own: readonly TypeParameterSyntax[] = []): string {
  if (node.type === 'array_type')
    return erasure(cx, node.get('element')!, own) + node.get('dimensions')!.text.replace(/[^[\]]/g, '');
  const name = nameOfType(node).at(-1) ?? '';
  const local = cx.locals.findType(name);
  const isParameter = local !== undefined && cx.builder.expr(local).kind === 'typeParameter';
  return isParameter || own.some((parameter) => parameter.name === name) ? ANY_TYPE : name;
}

const classType: Handler<JavaLowering> = (cx, node) => lowerClassType(cx, node);
const primitive: Handler<JavaLowering> = (cx) => cx.builder.primitive('other');
const lastPart: Handler<JavaLowering> = (cx, node) => node.children.map((part) => cx.type(part)).at(-1);

export const TYPES: Handlers<JavaLowering> = {
  type_identifier: classType,
  scoped_type_identifier: classType,
  generic_type: classType,
  array_type: (cx, node) => withDimensions(cx, cx.type(node.get('element'))!, node.all('dimensions')),
  annotated_type: lastPart,
  wildcard: lastPart,
  catch_type: (cx, node) => cx.builder.add({ kind: 'union', parts: node.children.map((part) => cx.type(part)!) }),
  integral_type: primitive,
  floating_point_type: primitive,
  boolean_type: primitive,
  void_type: (cx) => cx.builder.literal(null),
  annotation: (cx, node) => void lowerAnnotation(cx, node),
  marker_annotation: (cx, node) => void lowerAnnotation(cx, node),
};
