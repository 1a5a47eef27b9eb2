// Branches, and the types to which their tests promote locals.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { operandsOf } from './expressions';
import type { DartLowering } from './lowering';
import { eitherOf, lowerCase } from './patterns';
import { typeIn } from './types';

type Lower = Handler<DartLowering>;

const DEEPEST_PROMOTION = 12;

function localIn(node: Syntax | undefined): string | undefined {
  if (node?.type === 'parenthesized_expression') return localIn(node.children[0]);
  return node?.type === 'identifier' ? node.text : undefined;
}

/** For the rest of the present block, in which a test has this outcome. */
function promote(cx: DartLowering, test: Syntax | undefined, outcome: boolean, depth = 0): void {
  if (!test || depth > DEEPEST_PROMOTION) return;
  const [first, second] = test.children;
  if (test.type === 'parenthesized_expression') promote(cx, first, outcome, depth + 1);
  else if (test.type === 'unary_expression' && second && first!.text === '!') promote(cx, second, !outcome, depth + 1);
  else if (test.type === (outcome ? 'logical_and_expression' : 'logical_or_expression'))
    for (const side of test.children) promote(cx, side, outcome, depth + 1);
  else if (test.type === 'type_test_expression' && second?.find('is_operator')?.has('!') === !outcome) {
    const [name, type] = [localIn(first), typeIn(second)];
    if (!name || !type) return;
    if (cx.locals.find(name)) cx.locals.narrow(name, cx.type(type)!);
    // A private field is promoted too.
    else if (name.startsWith('_') && cx.owner?.fields.has(name)) cx.bindLocal(name, cx.read(name), cx.type(type));
  }
}

function given<Result>(cx: DartLowering, test: Syntax | undefined, outcome: boolean, lower: () => Result): Result {
  return cx.locals.inBlock(() => (promote(cx, test, outcome), lower()));
}

function leaves(node: Syntax | undefined): boolean {
  if (node?.type === 'block') return leaves(node.children.at(-1));
  const { type = '' } = (node?.type === 'expression_statement' ? node.children[0] : node) ?? {};
  return /^(return|break|continue|throw|rethrow)_/.test(type);
}

/** As a statement, or as an element of a collection. */
export function lowerIf(cx: DartLowering, node: Syntax, lowerBranch: (branch: Syntax | undefined) => void): void {
  const [condition, ...patterns] = node.children.filter(({ field }) => field === undefined);
  const [then, otherwise] = [node.get('consequence'), node.get('alternative')];
  let test = cx.value(condition);
  given(cx, condition, true, () => {
    if (patterns.length > 0) test = lowerCase(cx, patterns, test, localIn(condition));
    cx.inBranch(test, () => lowerBranch(then));
  });
  const failed = test === UNKNOWN_EXPR ? test : cx.builder.not(test);
  if (otherwise) given(cx, condition, false, () => cx.inBranch(failed, () => lowerBranch(otherwise)));
  if (leaves(then)) promote(cx, condition, false);
  else if (leaves(otherwise)) promote(cx, condition, true);
}

function logical(operator: '&&' | '||'): Lower {
  return (cx, node) => {
    const [first, ...rest] = operandsOf(node);
    return cx.locals.inBlock(() =>
      rest.reduce((left, side, index) => {
        promote(cx, rest[index - 1] ?? first, operator === '&&');
        return cx.builder.add({ kind: 'logical', operator, left, right: cx.value(side) });
      }, cx.value(first)),
    );
  };
}

const conditional: Lower = (cx, { children: [condition, first, second] }, expected) => {
  const test = cx.value(condition);
  const then = given(cx, condition, true, () => cx.value(first, expected));
  const otherwise = given(cx, condition, false, () => cx.value(second, expected));
  return cx.builder.add({ kind: 'conditional', test, then, otherwise });
};

const switchExpression: Lower = (cx, { children: [condition, ...cases] }, expected) => {
  const subject = cx.value(condition);
  const branches = cases.map(({ children }) =>
    cx.locals.inBlock(() => ({
      test: lowerCase(cx, children.slice(0, -1), subject, localIn(condition)),
      then: cx.value(children.at(-1), expected),
    })),
  );
  return branches.reduceRight(
    (otherwise, { test, then }) => cx.builder.add({ kind: 'conditional', test, then, otherwise }),
    cx.builder.literal(null),
  );
};

function isStatement({ type }: Syntax): boolean {
  return type === 'block' || /_(statement|declaration)$/.test(type);
}

const switchStatement: Lower = (cx, node) => {
  const condition = node.get('condition');
  const subject = cx.value(condition);
  // A case without statements shares those of the next.
  let tests: ExprId[] = [];
  for (const { children } of node.get('body')?.children ?? []) {
    const statements = children.filter(isStatement);
    cx.locals.inBlock(() => {
      const head = children.filter((child) => !isStatement(child));
      tests.push(lowerCase(cx, head, subject, tests.length === 0 ? localIn(condition) : undefined));
      if (statements.length === 0) return;
      cx.inBranch(eitherOf(cx, tests), () => cx.each(statements));
      tests = [];
    });
  }
};

export const CONDITIONS: Handlers<DartLowering> = {
  if_statement: (cx, node) => lowerIf(cx, node, (branch) => cx.value(branch)),
  while_statement(cx, node) {
    cx.value(node.get('condition'));
    cx.perhaps(() => given(cx, node.get('condition'), true, () => cx.value(node.get('body'))));
  },
  logical_and_expression: logical('&&'),
  logical_or_expression: logical('||'),
  conditional_expression: conditional,
  switch_expression: switchExpression,
  switch_statement: switchStatement,
  type_test_expression: (cx, node) => (cx.each(node.children), cx.builder.primitive('other')),
};
