// Calls, `new`, decorators and tagged templates.
import type { ts as TS } from 'ts-morph';
import { type CallExpr, type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import { notePush } from './assignments';
import { ts } from './compiler';
import { lowerReference, lowerValue } from './expressions';
import { moduleExpr } from './imports';
import type { Expectation, Lowering } from './lowering';
import { isFunctionValue, requiredSpecifier } from './syntax';
import { lowerType } from './types';

const MOST_TESTS_OF_A_CALL = 6;

/** Adds a call and its site. `lowerArguments` gets what the callee expects at each position. */
export function addCall(
  cx: Lowering,
  call: CallExpr,
  lowerArguments: (expectedAt: (index: number) => Expectation) => ExprId[],
): ExprId {
  const { builder } = cx;
  const id = builder.add(call);
  const firstSite = builder.facts.sites.length;
  const mentions = cx.locals.mentionsOf(() => {
    call.args = lowerArguments(
      (index) => () => builder.shared(`${id}@${index}`, { kind: 'argumentOf', call: id, index }),
    );
  });
  call.siteCount = builder.facts.sites.length - firstSite || undefined;
  builder.site('call', id, call.line);
  const present = cx.functions.at(-1);
  if (!present) call.isEager = true;
  if (!present || mentions === 0) return id;
  const tests = [...present.passed, ...present.tests]
    .filter((test) => test !== UNKNOWN_EXPR)
    .slice(-MOST_TESTS_OF_A_CALL);
  const when = tests.length > 0 ? tests : undefined;
  (present.expr.forwards ??= []).push({ expr: id, when });
  for (const { expr, parameterBit } of cx.functions.slice(0, -1)) {
    if (mentions & parameterBit) (expr.forwards ??= []).push({ expr: id, when, isNested: true });
  }
  return id;
}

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
  const id = addCall(cx, call, (expectedAt) => {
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
  return addCall(cx, call, () => [UNKNOWN_EXPR, ...spans.map((span) => lowerValue(cx, span.expression))]);
}

/** Each as a call, since `@name` without brackets calls `name` too. */
export function lowerDecorators(cx: Lowering, node: TS.Node): ExprId[] | undefined {
  const decorators = ts.canHaveDecorators(node) ? ts.getDecorators(node) : undefined;
  return decorators?.map(({ expression }) => {
    if (ts.isCallExpression(expression)) return lowerCall(cx, expression);
    return addCall(
      cx,
      { kind: 'call', callee: lowerReference(cx, expression), args: [], line: cx.lineOf(expression) },
      () => [],
    );
  });
}
