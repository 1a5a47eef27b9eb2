// Types and declarators. A pointer is held as an array, and a reference as what it refers to.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import { lowerFunction, type ParameterSyntax } from '../tree/functions';
import type { Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import type { Search } from './keys';
import { type CppLowering, nameOf } from './lowering';
import { localType, lowerPath, lowerTemplateArguments, type Path, pathOf, qualifierOf } from './names';

export interface Declarator {
  name?: Syntax;
  /** Pointers, arrays and functions, from the one that applies to the type first. */
  layers: Syntax[];
  /** Set where a function is declared, and not a pointer to one. It is not among the layers. */
  signature?: Syntax;
  value?: Syntax;
}

/** Containers name these by the types that they hold. */
const TYPE_OF_CONTAINER = /^((const_)?(reverse_)?iterator|(value|mapped)_type|(const_)?reference)$/;

function isFunction({ type }: Syntax): boolean {
  return type.endsWith('function_declarator');
}

export function declaratorOf(start: Syntax | undefined): Declarator {
  const result: Declarator = { layers: [] };
  let node = start;
  while (node?.type.endsWith('_declarator') && node.type !== 'structured_binding_declarator') {
    if (node.type === 'init_declarator') result.value = node.get('value');
    else if (/(pointer|pointer_type|array|function)_declarator$/.test(node.type)) result.layers.push(node);
    const isBare = /(reference|parenthesized|variadic|attributed)_declarator$/.test(node.type);
    node = isBare ? node.children.at(-1) : node.get('declarator');
  }
  result.name = node;
  const cast = node && /^(operator_cast|qualified_identifier)$/.test(node.type) ? pathOf(node).last.node : undefined;
  if (cast?.type === 'operator_cast') result.signature = declaratorOf(cast.get('declarator')).signature;
  else if (result.layers.length > 0 && isFunction(result.layers.at(-1)!)) result.signature = result.layers.pop();
  return result;
}

export function isDeduced(type: Syntax | undefined): boolean {
  return !type || type.type === 'placeholder_type_specifier';
}

export function parametersOf(signature: Syntax | undefined): ParameterSyntax[] {
  const list = signature?.get('parameters');
  const parameters = (list?.children ?? []).flatMap((node): ParameterSyntax | [] => {
    const [type, declarator] = [node.get('type'), node.get('declarator')];
    if (!type || (!declarator && type.text === 'void')) return [];
    const { name } = declaratorOf(declarator);
    return {
      name: name ? nameOf(name) : '',
      type: isDeduced(type) ? undefined : node,
      fallback: node.get('default_value'),
      rest: node.type === 'variadic_parameter_declaration',
    };
  });
  return list?.has('...') ? [...parameters, { name: '', rest: true }] : parameters;
}

/** The type that the layers of a declarator make of `base`. */
export function layered(cx: CppLowering, base: ExprId, layers: readonly (Syntax | undefined)[]): ExprId {
  const { builder } = cx;
  return layers.reduce((type: ExprId, layer) => {
    if (!layer) return type;
    cx.value(layer.get('size'));
    if (!isFunction(layer)) return builder.expr(type).kind === 'function' ? type : cx.pointerTo(type);
    const id = lowerFunction(cx, { parameters: parametersOf(layer) });
    Object.assign(builder.expr(id), { returnType: type });
    return id;
  }, base);
}

export function typeAt(cx: CppLowering, path: Path, search: Search = 'type', use: 'type' | 'inherit' = 'type'): ExprId {
  const { builder } = cx;
  const { name, node } = path.last;
  const args = lowerTemplateArguments(cx, path.last.args);
  const local = localType(cx, path);
  if (local !== undefined) return local;
  const qualifier = qualifierOf(path);
  // The grammar takes `(a) - b` for a cast, and a constant among template arguments for a type.
  if (!qualifier && search === 'type' && cx.locals.find(name)) return UNKNOWN_EXPR;
  if (name === 'function' && qualifier?.last.name === 'std' && args?.[0] !== undefined && use === 'type')
    return args[0];
  const type = cx.typeName(lowerPath(cx, path, search), node.line, args, use);
  if (!qualifier || use === 'inherit' || !(qualifier.last.args || TYPE_OF_CONTAINER.test(name))) return type;
  return builder.add({ kind: 'typeOf', of: builder.member(cx.instance(typeAt(cx, qualifier)), name) });
}

function named(cx: CppLowering, node: Syntax): ExprId {
  return typeAt(cx, pathOf(node));
}

function tagged(cx: CppLowering, node: Syntax): ExprId {
  const name = node.get('name');
  return name ? typeAt(cx, pathOf(name), cx.isC ? 'tag' : 'type') : UNKNOWN_EXPR;
}

function withDeclarator(cx: CppLowering, node: Syntax): ExprId {
  const { layers, signature } = declaratorOf(node.get('declarator'));
  return layered(cx, cx.type(node.get('type')) ?? UNKNOWN_EXPR, [...layers, signature]);
}

function primitive(cx: CppLowering): ExprId {
  return cx.builder.primitive('other');
}

export const TYPES: Handlers<CppLowering> = {
  primitive_type: primitive,
  sized_type_specifier: primitive,
  type_identifier: named,
  template_type: named,
  qualified_identifier: named,
  struct_specifier: tagged,
  class_specifier: tagged,
  union_specifier: tagged,
  enum_specifier: tagged,
  type_descriptor: withDeclarator,
  parameter_declaration: withDeclarator,
  optional_parameter_declaration: withDeclarator,
  variadic_parameter_declaration: (cx, node) => cx.type(node.get('type')),
  dependent_type: (cx, node) => cx.type(node.children[0]),
  trailing_return_type: (cx, node) => cx.type(node.children[0]),
  decltype: (cx, node) => cx.builder.add({ kind: 'typeOf', of: cx.value(node.children[0]) }),
};
