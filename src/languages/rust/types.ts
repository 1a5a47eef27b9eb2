// Types. References and lifetimes are left out, since a method is found through any of them.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import { lowerFunction, lowerTypeParameters, type TypeParameterSyntax } from '../tree/functions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { typeOfPart } from './conversions';
import { nameOf, type RustLowering } from './lowering';
import { lowerPath, lowerSegments, segmentsOf } from './paths';

type Lower = Handler<RustLowering>;

/** The associated types that the table of library types takes as a trait's argument. */
export const AS_ARGUMENT = ['Item', 'Output', 'Target'];
const IS_OPERATOR = /^(Add|Sub|Mul|Div|Index)$/;
const NO_TYPE = /^(lifetime|removed_trait_bound|use_bounds|attribute_item|visibility_modifier|for_lifetimes)$/;

export function typesAmong(nodes: readonly Syntax[] = []): Syntax[] {
  return nodes.filter(({ type }) => !NO_TYPE.test(type));
}

/** Those of an item, with the bounds of its `where` clause. */
export function typeParametersOf(item: Syntax): TypeParameterSyntax[] {
  const predicates = item.find('where_clause')?.children ?? [];
  return (item.get('type_parameters')?.children ?? []).flatMap((parameter) => {
    if (parameter.type !== 'type_parameter' && parameter.type !== 'const_parameter') return [];
    const name = nameOf(parameter.get('name'));
    const lists = [parameter, ...predicates.filter((predicate) => predicate.get('left')?.text === name)];
    return { name, bounds: lists.flatMap((list) => typesAmong(list.get('bounds')?.children)) };
  });
}

/** Brings those of a type into scope, with their defaults. */
export function lowerOwnParameters(cx: RustLowering, item: Syntax): ExprId[] | undefined {
  const ids = lowerTypeParameters(cx, typeParametersOf(item));
  for (const parameter of item.get('type_parameters')?.children ?? []) {
    const fallback = cx.type(parameter.get('default_type'));
    const id = fallback === undefined ? undefined : cx.locals.findType(nameOf(parameter.get('name')));
    if (id !== undefined) Object.assign(cx.builder.expr(id), { fallback });
  }
  return ids;
}

/** The bounds on other types than an item's own parameters only refer to their traits. */
export function lowerOtherBounds(cx: RustLowering, item: Syntax): void {
  const predicates = item.find('where_clause')?.children;
  const own = predicates && typeParametersOf(item).map(({ name }) => name);
  for (const predicate of predicates ?? [])
    if (!own!.includes(predicate.get('left')?.text ?? '')) cx.type(predicate.get('bounds'));
}

function argumentsOf(cx: RustLowering, list: Syntax | undefined): ExprId[] {
  const [args, bound]: [ExprId[], ExprId[]] = [[], []];
  for (const node of typesAmong(list?.children)) {
    if (node.type !== 'type_binding') args.push(cx.type(node)!);
    else {
      const type = cx.type(node.get('type')) ?? UNKNOWN_EXPR;
      if (AS_ARGUMENT.includes(nameOf(node.get('name')))) bound.push(type);
    }
  }
  return args.length > 0 ? args : bound;
}

function associated(cx: RustLowering, object: ExprId, names: readonly string[]): ExprId {
  return names.reduce((type, name) => typeOfPart(cx, type, name), object);
}

function ofSelf(cx: RustLowering, line: number, [name, ...rest]: readonly string[]): ExprId {
  const { self } = cx;
  if (!self) return UNKNOWN_EXPR;
  if (name === undefined) {
    if (cx.builder.expr(self.type).kind === 'typeName') cx.builder.site('type', self.type, line);
    return self.type;
  }
  const given = self.associated.get(name);
  if (!given) return associated(cx, self.type, [name, ...rest]);
  // One that mentions itself must not loop.
  const others = new Map([...self.associated].filter(([other]) => other !== name));
  const type = cx.with('self', { ...self, associated: others }, () => cx.silently(() => cx.type(given)!));
  cx.builder.site('read', cx.builder.member(cx.valueOfType(self.type), name), line);
  return associated(cx, type, rest);
}

/** `further` are the associated types that an `impl` gives this trait. */
export function lowerNamedType(cx: RustLowering, node: Syntax, use?: 'inherit', further?: ExprId[]): ExprId {
  const isGeneric = node.type.startsWith('generic_type');
  const path = isGeneric ? node.get('type')! : node;
  const written = isGeneric ? argumentsOf(cx, node.get('type_arguments')) : [];
  const { head, segments } = segmentsOf(path);
  const [first = '', ...rest] = segments;
  if (head) {
    const inner = head.type === 'bracketed_type' ? head.children[0] : head;
    if (segments.length === 0) return head === node && isGeneric ? UNKNOWN_EXPR : cx.type(head)!;
    const [type] = (inner?.type === 'qualified_type' ? inner.children : [inner]).map((part) => cx.type(part));
    return associated(cx, type ?? UNKNOWN_EXPR, segments);
  }
  if (first === '_') return UNKNOWN_EXPR;
  if (first === 'Self') return ofSelf(cx, node.line, rest);
  const local = cx.locals.findType(first);
  if (local !== undefined && cx.builder.expr(local).kind !== 'local') return associated(cx, local, rest);
  return cx.typeName(
    lowerSegments(cx, segments),
    path.line,
    written.length > 0 && !(further && IS_OPERATOR.test(segments.at(-1)!)) ? written : further,
    use,
  );
}

const named: Lower = (cx, node) => lowerNamedType(cx, node);
const inner: Lower = (cx, node) => cx.type(typesAmong(node.children).at(-1));

const allOf: Lower = (cx, node) => {
  const parts = typesAmong(node.children).map((part) => cx.type(part)!);
  return parts.length > 1 ? cx.builder.add({ kind: 'intersection', parts }) : parts[0];
};

export const TYPES: Handlers<RustLowering> = {
  type_identifier: named,
  scoped_type_identifier: named,
  generic_type: named,
  generic_type_with_turbofish: named,
  primitive_type: (cx, node) => cx.tableType(node.text),
  reference_type: inner,
  pointer_type: inner,
  dynamic_type: inner,
  abstract_type: inner,
  higher_ranked_trait_bound: inner,
  bounded_type: allOf,
  trait_bounds: allOf,
  unit_type: (cx) => cx.tableType('unit'),
  never_type: (cx) => cx.builder.literal(null),
  tuple_type: (cx, node) => cx.builder.add({ kind: 'tuple', parts: node.children.map((part) => cx.type(part)!) }),
  array_type(cx, node) {
    cx.value(node.get('length'));
    return cx.tableType('slice', cx.type(node.get('element')) ?? UNKNOWN_EXPR);
  },
  function_type(cx, node) {
    const parameters = typesAmong(node.get('parameters')?.children).map((parameter) => ({
      name: '',
      type: parameter.type === 'parameter' ? parameter.get('type') : parameter,
    }));
    return lowerFunction(cx, { parameters, returnType: node.get('return_type') });
  },
  macro_invocation: (cx, node) => void cx.value(node),
  block: (cx, node) => void cx.value(node),
  scoped_identifier: (cx, node) => cx.typeName(lowerPath(cx, node), node.line),
};
