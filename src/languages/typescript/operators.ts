// Operators, and the narrowing that a test brings to the code behind it.
import type { ts as TS } from 'ts-morph';
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Expectation } from '../walk';
import { lowerAssignment } from './assignments';
import { byKind, ts } from './compiler';
import { lowerReference, lowerValue } from './expressions';
import type { Lowering } from './lowering';
import { unwrap } from './syntax';

type Handler = (cx: Lowering, node: TS.BinaryExpression, expected: Expectation) => ExprId;

/** Applies to the present block what `x instanceof C` or `isC(x)` tells of a local, given the outcome of the test. */
export function narrow(cx: Lowering, test: TS.Expression, outcome: boolean): void {
  const node = unwrap(test);
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.ExclamationToken)
    narrow(cx, node.operand, !outcome);
  const [subject] =
    outcome && ts.isCallExpression(node) && ts.isIdentifier(node.expression) && /^is[A-Z]/.test(node.expression.text)
      ? node.arguments
      : [];
  if (subject && ts.isIdentifier(subject) && cx.locals.find(subject.text)) {
    const callee = lowerReference(cx, (node as TS.CallExpression).expression);
    cx.locals.narrow(subject.text, cx.builder.add({ kind: 'guarded', callee, value: cx.locals.read(subject.text) }));
  }
  if (!ts.isBinaryExpression(node)) return;
  const { kind } = node.operatorToken;
  if (kind === (outcome ? ts.SyntaxKind.AmpersandAmpersandToken : ts.SyntaxKind.BarBarToken)) {
    narrow(cx, node.left, outcome);
    narrow(cx, node.right, outcome);
  } else if (outcome && kind === ts.SyntaxKind.InstanceOfKeyword && ts.isIdentifier(node.left)) {
    if (!ts.isIdentifier(node.right) && !ts.isPropertyAccessExpression(node.right)) return;
    cx.locals.narrow(node.left.text, cx.builder.add({ kind: 'instanceOf', of: lowerReference(cx, node.right) }));
  }
}

/** Lowers code that runs only if the test `node`, lowered as `test`, has the given outcome. */
export function behind(cx: Lowering, node: TS.Expression, test: ExprId, outcome: boolean, lower: () => void): void {
  cx.inBranch(outcome ? test : cx.builder.not(test), () =>
    cx.locals.inBlock(() => {
      narrow(cx, node, outcome);
      lower();
    }),
  );
}

function logical(operator: '&&' | '||' | '??'): Handler {
  return (cx, node, expected) => {
    const left = lowerValue(cx, node.left, expected);
    let right = UNKNOWN_EXPR;
    behind(cx, node.left, left, operator === '&&', () => (right = lowerValue(cx, node.right, expected)));
    return cx.builder.add({ kind: 'logical', operator, left, right });
  };
}

const equals: Handler = (cx, node) => cx.builder.equals(lowerValue(cx, node.left), lowerValue(cx, node.right));
const differs: Handler = (cx, node) => cx.builder.not(equals(cx, node, undefined));

/** A loop and no recursion, since generated code joins thousands of strings. */
const sum: Handler = (cx, node) => {
  const operands: TS.Expression[] = [];
  let rest: TS.Expression = node;
  for (; ts.isBinaryExpression(rest) && rest.operatorToken.kind === ts.SyntaxKind.PlusToken; rest = rest.left) {
    operands.push(rest.right);
  }
  return cx.builder.add({
    kind: 'template',
    sum: true,
    parts: [rest, ...operands.reverse()].map((part) => lowerValue(cx, part)),
  });
};

const handlerOf = byKind<Handler>({
  AmpersandAmpersandToken: logical('&&'),
  BarBarToken: logical('||'),
  QuestionQuestionToken: logical('??'),
  EqualsEqualsToken: equals,
  EqualsEqualsEqualsToken: equals,
  ExclamationEqualsToken: differs,
  ExclamationEqualsEqualsToken: differs,
  PlusToken: sum,
  // It depends on which class that is, as an annotation does, and not on what the class's constructor does.
  InstanceOfKeyword: (cx, node) => {
    lowerValue(cx, node.left);
    cx.site('test', lowerReference(cx, node.right), node.right);
    return cx.builder.primitive('other');
  },
  CommaToken: (cx, node, expected) => {
    lowerValue(cx, node.left);
    return lowerValue(cx, node.right, expected);
  },
});

export function lowerBinary(cx: Lowering, node: TS.BinaryExpression, expected: Expectation): ExprId {
  const handler = handlerOf(node.operatorToken);
  if (handler) return handler(cx, node, expected);
  const { kind } = node.operatorToken;
  if (kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment) return lowerAssignment(cx, node);
  lowerValue(cx, node.left);
  lowerValue(cx, node.right);
  return cx.builder.primitive('other');
}

export function lowerUnary(cx: Lowering, node: TS.PrefixUnaryExpression | TS.PostfixUnaryExpression): ExprId {
  const operand = lowerValue(cx, node.operand);
  if (node.operator === ts.SyntaxKind.ExclamationToken) return cx.builder.not(operand);
  const result = cx.builder.primitive('other');
  const steps = node.operator === ts.SyntaxKind.PlusPlusToken || node.operator === ts.SyntaxKind.MinusMinusToken;
  const binding = steps && ts.isIdentifier(node.operand) ? cx.locals.find(node.operand.text) : undefined;
  if (binding) cx.locals.assign(binding, result);
  return result;
}

export function lowerConditional(cx: Lowering, node: TS.ConditionalExpression, expected: Expectation): ExprId {
  const test = lowerValue(cx, node.condition);
  let then = UNKNOWN_EXPR;
  let otherwise = UNKNOWN_EXPR;
  behind(cx, node.condition, test, true, () => (then = lowerValue(cx, node.whenTrue, expected)));
  behind(cx, node.condition, test, false, () => (otherwise = lowerValue(cx, node.whenFalse, expected)));
  return cx.builder.add({ kind: 'conditional', test, then, otherwise });
}
