// Calls, `new`, decorators and tagged templates.
import type { ts as TS } from 'ts-morph';
import { type CallExpr, type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Expectation } from '../walk';
import { notePush } from './assignments';
import { ts } from './compiler';
import { lowerReference, lowerValue } from './expressions';
import { moduleExpr } from './imports';
import type { Lowering } from './lowering';
import { isFunctionValue, requiredSpecifier } from './syntax';
import { lowerType } from './types';

function isPathLiteral(node: TS.Expression): boolean {
  return ts.isTemplateExpression(node)
    ? node.head.text.includes('/')
    : ts.isStringLiteralLike(node) && node.text.includes('/');
}

function lowerModuleLoad(cx: Lowering, node: TS.CallExpression | TS.NewExpression): ExprId | undefined {
  const required = requiredSpecifier(node);
  if (required !== undefined) return moduleExpr(cx, required, node, { required: true });
  const [argument, base] = node.arguments ?? [];
  // `new URL('./worker.ts', import.meta.url)` is how a bundler is told of a worker.
  const isOwnUrl =
    base &&
    ts.isPropertyAccessExpression(base) &&
    ts.isMetaProperty(base.expression) &&
    argument &&
    ts.isStringLiteralLike(argument);
  if (isOwnUrl && /^\.{1,2}\/.*\.[cm]?[jt]sx?$/.test(argument.text)) moduleExpr(cx, argument.text, node);
  if (node.expression.kind !== ts.SyntaxKind.ImportKeyword || !argument) return undefined;
  if (ts.isStringLiteralLike(argument))
    return cx.builder.add({ kind: 'promise', of: moduleExpr(cx, argument.text, node) });
  lowerValue(cx, argument);
  return UNKNOWN_EXPR;
}

export function lowerCall(cx: Lowering, node: TS.CallExpression | TS.NewExpression, expected?: Expectation): ExprId {
  const loaded = lowerModuleLoad(cx, node);
  if (loaded !== undefined) return loaded;
  const { expression } = node;
  const line = cx.lineOf(ts.isPropertyAccessExpression(expression) ? expression.name : expression);
  const call: CallExpr = { kind: 'call', callee: UNKNOWN_EXPR, args: [], line };
  const calleeMentions = cx.locals.mentionsOf(() => (call.callee = lowerReference(cx, expression)));
  if (node.typeArguments) call.typeArguments = node.typeArguments.map((argument) => lowerType(cx, argument));
  if (ts.isNewExpression(node)) call.form = 'new';
  const id = cx.addCall(call, (expectedAt) => {
    // In `client.get('/x')` it is the callee that a caller may supply.
    if (node.arguments?.[0] && isPathLiteral(node.arguments[0])) cx.locals.mentions |= calleeMentions;
    return node.arguments?.map((argument, i) => lowerValue(cx, argument, expectedAt(i))) ?? [];
  });
  if (expected && ts.isIdentifier(expression) && (call.form || isFunctionValue(node.arguments?.[0])))
    call.expected = expected();
  if (!call.form) notePush(cx, expression, call.args);
  const owner = expression.kind === ts.SyntaxKind.SuperKeyword && cx.receiver && cx.builder.expr(cx.receiver.owner);
  if (owner && owner.kind === 'class') owner.baseCall = id;
  return id;
}

export function lowerTaggedTemplate(
  cx: Lowering,
  { tag, template, typeArguments }: TS.TaggedTemplateExpression,
): ExprId {
  typeArguments?.forEach((argument) => lowerType(cx, argument));
  const spans = ts.isTemplateExpression(template) ? template.templateSpans : [];
  const call: CallExpr = { kind: 'call', callee: lowerReference(cx, tag), args: [], line: cx.lineOf(tag) };
  return cx.addCall(call, () => [UNKNOWN_EXPR, ...spans.map((span) => lowerValue(cx, span.expression))]);
}

/** Each as a call, since `@name` without brackets calls `name` too. */
export function lowerDecorators(cx: Lowering, node: TS.Node): ExprId[] | undefined {
  const decorators = ts.canHaveDecorators(node) ? ts.getDecorators(node) : undefined;
  return decorators?.map(({ expression }) => {
    if (ts.isCallExpression(expression)) return lowerCall(cx, expression);
    return cx.addCall(
      { kind: 'call', callee: lowerReference(cx, expression), args: [], line: cx.lineOf(expression) },
      () => [],
    );
  });
}
