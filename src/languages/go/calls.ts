// Calls and conversions, which look alike. `f[x](y)` may be either of them, or the call of a collection's item.
import { type ExprId, type FunctionExpr, UNKNOWN_EXPR } from '../../model/expressions';
import { lowerCall } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import type { GoLowering } from './lowering';
import { bare, instantiation, isBasic } from './type-names';

/** In place of `new` where it is given a value, which the grammar does not know. */
export const NEW_OF_VALUE = 'n_w';

const NAME = /^(type_|package_)?identifier$/;
const PATH = /^(selector_expression|qualified_type)$/;

/** Whether it can only be a value. */
function isValue(cx: GoLowering, given: Syntax): boolean {
  const node = bare(given);
  if (NAME.test(node.type)) return cx.locals.find(node.text) !== undefined;
  if (PATH.test(node.type)) return !NAME.test(node.children[0]!.type) || isValue(cx, node.children[0]!);
  const { base } = instantiation(node);
  return base === node ? !node.type.endsWith('_type') : isValue(cx, base);
}

/** For a type that no declaration of a package stands behind. */
function isPlainType(cx: GoLowering, node: Syntax): boolean {
  if (!NAME.test(node.type)) return node.type.endsWith('_type') && !/^(generic|qualified)/.test(node.type);
  const { text } = node;
  return (isBasic(text) || text === 'any' || cx.locals.findType(text) !== undefined) && !cx.locals.find(text);
}

function lowerAllocation(cx: GoLowering, name: string, [first, ...sizes]: readonly Syntax[]): ExprId {
  cx.each(sizes);
  const isGivenValue = name === NEW_OF_VALUE || (first !== undefined && isValue(cx, first));
  return isGivenValue ? cx.typed(undefined, cx.value(first)) : cx.typed(cx.type(first));
}

/** Lets a function that is written as an argument find the call that it stands in. */
function tieCallbacks({ builder }: GoLowering, call: ExprId): ExprId {
  const expr = builder.expr(call);
  (expr.kind === 'call' ? expr.args : []).forEach((id, index) => {
    if (builder.expr(id).kind === 'function')
      (builder.expr(id) as FunctionExpr).expected = builder.add({ kind: 'argumentOf', call, index });
  });
  return call;
}

export function lowerApplication(cx: GoLowering, node: Syntax): ExprId {
  const written = node.get('function') ?? node.get('type');
  if (!written) return UNKNOWN_EXPR;
  const given = node.get('arguments')?.children ?? node.all('operand');
  const head = written.type.startsWith('parenthesized') && !isValue(cx, written) ? bare(written) : written;
  if (isPlainType(cx, head)) return cx.typed(cx.type(head), cx.value(given[0]));
  const name = head.type === 'identifier' ? head.text : '';
  if ((name === 'make' || name === 'new' || name === NEW_OF_VALUE) && !cx.locals.find(name))
    return lowerAllocation(cx, name, given);
  const { base, args: bracketed } = instantiation(head);
  const isItem = bracketed.length > 0 && (isValue(cx, base) || bracketed.some((part) => isValue(cx, part)));
  const callee = isItem ? head : base;
  const call = lowerCall(cx, {
    callee: () => cx.reference(callee),
    args: given.map((value) => ({ value })),
    typeArguments: node.get('type_arguments')?.children ?? (isItem ? undefined : bracketed),
    line: (callee.get('field') ?? callee).line,
  });
  return tieCallbacks(cx, call);
}
