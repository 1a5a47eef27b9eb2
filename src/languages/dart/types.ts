// Type annotations.
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { lowerFunction, type TypeParameterSyntax } from '../tree/functions';
import type { Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import type { DartLowering } from './lowering';

export function isType({ type }: Syntax): boolean {
  return type === 'type' || type === 'void_type' || type === 'function_type' || type === 'record_type';
}

export function typeIn(node: Syntax | undefined): Syntax | undefined {
  return node?.children.find(isType);
}

export function typeArgumentsIn(node: Syntax): readonly Syntax[] | undefined {
  return node.find('type_arguments')?.children;
}

export function typeParametersOf(node: Syntax): TypeParameterSyntax[] | undefined {
  // Those without bounds may have been hidden from the grammar, and come back as arguments.
  return (
    node.find('type_parameters')?.children.map((parameter) => ({
      name: typeIn(parameter)?.text ?? '',
      bounds: parameter.find('type_bound')?.children.filter(isType),
    })) ?? typeArgumentsIn(node)?.map(({ text }) => ({ name: text }))
  );
}

/** The name of a type, with its prefix, as an expression. */
export function targetOf({ builder, locals }: DartLowering, { children: [first, second] }: Syntax): ExprId {
  const name = first!.text;
  if (second?.type === 'type_identifier') return builder.member(builder.name(name), second.text);
  return locals.findType(name) ?? builder.name(name);
}

export function lowerNamedType(cx: DartLowering, node: Syntax, use?: 'inherit'): ExprId {
  const { builder } = cx;
  const name = node.children[0]!.text;
  if (name === 'String') return builder.primitive('string');
  if (name === 'dynamic') return UNKNOWN_EXPR;
  const args = typeArgumentsIn(node)?.map((argument) => cx.type(argument)!);
  return cx.typeName(targetOf(cx, node), node.line, args, use);
}

function parameterTypesIn(node: Syntax): Syntax[] {
  return node.children.flatMap((child) =>
    child.type.endsWith('_types') ? parameterTypesIn(child) : (child.find('typed_identifier') ?? child),
  );
}

export const TYPES: Handlers<DartLowering> = {
  type: (cx, node) => lowerNamedType(cx, node),
  void_type: (cx) => cx.builder.literal(null),
  function_type(cx, node) {
    const list = node.find('parameter_type_list');
    const parameters = (list ? parameterTypesIn(list) : []).map((parameter) => ({
      name: parameter.find('identifier')?.text ?? '',
      type: isType(parameter) ? parameter : typeIn(parameter),
    }));
    return lowerFunction(cx, { typeParameters: typeParametersOf(node), parameters, returnType: typeIn(node) });
  },
  record_type(cx, node) {
    const members = node.children.map((field, index): Slot => {
      const named = field.type === 'record_type_named_field' ? field.find('typed_identifier') : undefined;
      return {
        name: named?.find('identifier')?.text ?? `$${index + 1}`,
        node: cx.builder.owner,
        type: cx.type(typeIn(named ?? field.find('typed_identifier') ?? field)),
      };
    });
    return cx.builder.add({ kind: 'shape', members });
  },
  // A parameter that is written as a signature: `void visit(Node node)`.
  formal_parameter: (cx, node) =>
    lowerFunction(cx, {
      parameters: (node.find('formal_parameter_list')?.children ?? []).map((one) => ({ name: '', type: typeIn(one) })),
      returnType: typeIn(node),
    }),
};
