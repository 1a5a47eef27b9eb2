// Small questions about syntax nodes.
import type { ts as TS } from 'ts-morph';
import { ts } from './compiler';

export function hasModifier(node: TS.Node, kind: TS.SyntaxKind): boolean {
  return (node as { modifiers?: readonly TS.Node[] }).modifiers?.some((modifier) => modifier.kind === kind) ?? false;
}

/** The expression inside any parentheses, casts and assertions. */
export function unwrap(node: TS.Expression): TS.Expression {
  while (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node)
  ) {
    node = node.expression;
  }
  return node;
}

export function isFunctionValue(node: TS.Expression | undefined): boolean {
  const inner = node && unwrap(node);
  return inner !== undefined && (ts.isArrowFunction(inner) || ts.isFunctionExpression(inner));
}

/** A member's name, unless it is computed. */
export function nameOf(name: TS.Node | undefined): string | undefined {
  if (name && ts.isComputedPropertyName(name))
    return ts.isStringLiteralLike(name.expression) ? name.expression.text : undefined;
  return (name as { text?: string } | undefined)?.text;
}

export function boundNames(name: TS.BindingName): TS.Identifier[] {
  if (ts.isIdentifier(name)) return [name];
  return name.elements.flatMap((element) => (ts.isBindingElement(element) ? boundNames(element.name) : []));
}

export function isNamed(node: TS.Node, name: string): boolean {
  return ts.isIdentifier(node) && node.text === name;
}

export function isModuleExports(node: TS.Node): boolean {
  return ts.isPropertyAccessExpression(node) && node.name.text === 'exports' && isNamed(node.expression, 'module');
}

/** The specifier of `require('…')`. */
export function requiredSpecifier(node: TS.Node): string | undefined {
  if (!ts.isCallExpression(node) || !isNamed(node.expression, 'require')) return undefined;
  const [argument] = node.arguments;
  return argument && ts.isStringLiteralLike(argument) ? argument.text : undefined;
}
