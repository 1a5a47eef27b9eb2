// The names of types. The grammar cannot tell `a[b]` as a type from `a[b]` as a value, so both spellings are taken.
import type { ExprId } from '../../model/expressions';
import type { Syntax } from '../tree/syntax';
import type { GoLowering } from './lowering';

const BASIC = /^(string|bool|byte|rune|u?int(8|16|32|64)?|uintptr|float(32|64)|complex(64|128))$/;
const WRAPS = /^(pointer_type|parenthesized_type|parenthesized_expression|unary_expression)$/;

export function isBasic(name: string): boolean {
  return BASIC.test(name);
}

/** Without pointers and brackets, which change no member. */
export function bare(node: Syntax): Syntax {
  const isWrapped = WRAPS.test(node.type) || (node.type === 'type_elem' && node.children.length === 1);
  return isWrapped && node.children[0] ? bare(node.children[0]) : node;
}

/** Takes `List[T]` apart. */
export function instantiation(node: Syntax): { base: Syntax; args: readonly Syntax[] } {
  const [base, ...args] = node.children;
  if (base && node.type === 'generic_type') return { base, args: args[0]?.children ?? [] };
  const isApplied = node.type === 'index_expression' || node.type === 'type_instantiation_expression';
  return base && isApplied ? { base, args } : { base: node, args: [] };
}

/** Undefined unless it is a name, with or without a package. */
export function targetOf(cx: GoLowering, node: Syntax): ExprId | undefined {
  const { builder } = cx;
  if (node.type === 'type_identifier' || node.type === 'identifier')
    return cx.locals.findType(node.text) ?? builder.name(node.text);
  const [left, right] = node.children;
  const isQualified = (node.type === 'qualified_type' || node.type === 'selector_expression') && right;
  return isQualified ? builder.member(builder.name(left!.text), right.text) : undefined;
}

/** The last name in it, which an embedded field goes by. */
export function ownNameOf(node: Syntax): string {
  const { base } = instantiation(bare(node));
  return (base.children.at(-1) ?? base).text;
}
