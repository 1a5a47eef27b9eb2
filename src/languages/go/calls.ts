// Calls and conversions, which look alike. `f[x](y)` may be either of them, or the call of a collection's item.
import { type ExprId, type FunctionExpr, UNKNOWN_EXPR } from '../../model/expressions';
import { lowerCall } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import type { GoLowering } from './lowering';
import { bare, instantiation, isBasic } from './type-names';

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

/** A name of the package may be a type or a value, and where it is no type, its value decides. */
function lowerAllocation(cx: GoLowering, name: string, [first, ...sizes]: readonly Syntax[]): ExprId {
  cx.each(sizes);
  if (!first || name === 'make' || isPlainType(cx, bare(first))) return cx.typed(cx.type(first));
  return cx.typed(isValue(cx, first) ? undefined : cx.type(first), cx.value(first));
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
  const isPointer = head !== written && written.text.startsWith('(*');
  if (isPointer || isPlainType(cx, head)) return cx.typed(cx.type(head), cx.value(given[0]));
  const name = head.type === 'identifier' ? head.text : '';
  if ((name === 'make' || name === 'new') && !cx.locals.find(name)) return lowerAllocation(cx, name, given);
  const { base, args } = instantiation(head);
  const bracketed = node.get('type_arguments')?.children ?? args;
  const isItem =
    bracketed.length > 0 &&
    (bracketed.some((part) => isValue(cx, part)) || (!PATH.test(base.type) && isValue(cx, base)));
  // What may be a type argument may be a constant too.
  cx.each(bracketed.filter((part) => isItem || NAME.test(bare(part).type)));
  const call = lowerCall(cx, {
    callee: () => (isItem ? cx.itemOf(cx.value(base)) : cx.reference(base)),
    args: given.map((value) => ({ value })),
    typeArguments: isItem ? undefined : bracketed,
    line: (base.get('field') ?? base.get('name') ?? base).line,
  });
  return tieCallbacks(cx, call);
}
