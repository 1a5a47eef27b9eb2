// Statements without a test of their own.
import { type ExprId, type LocalExpr, UNKNOWN_EXPR } from '../../model/expressions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { lowerSignature } from './functions';
import type { DartLowering } from './lowering';
import { lowerPattern, type PatternUse } from './patterns';
import { isType, typeIn } from './types';

type Lower = Handler<DartLowering>;

export function bindItem(cx: DartLowering, head: Syntax, item: ExprId): void {
  const target = head.children.at(-2);
  if (target?.type === 'identifier') cx.bindLocal(target.text, item, cx.type(typeIn(head)));
  else if (target) lowerPattern(cx, target, item, 'declare');
}

/** As a statement, or as an element of a collection. */
export function lowerFor(cx: DartLowering, node: Syntax, lowerBody: (body: Syntax | undefined) => void): void {
  const head = node.find('for_loop_parts');
  cx.perhaps(() => {
    if (head?.has('in')) {
      bindItem(cx, head, cx.builder.add({ kind: 'item', of: cx.value(head.children.at(-1)) }));
    } else cx.value(head);
    lowerBody(node.get('body'));
  });
}

const variables: Lower = (cx, node) => {
  const type = cx.type(typeIn(node));
  const isMutable = !node.find('final_builtin') && !node.find('const_builtin');
  const declare = (name: Syntax | undefined, value: Syntax | undefined): unknown =>
    name && cx.declareLocal(name.text, type, value, isMutable || !value);
  declare(node.get('name'), node.get('value'));
  for (const { type: kind, children } of node.children)
    if (kind === 'initialized_identifier') declare(children[0], children[1]);
};

function destructuring(use: PatternUse): Lower {
  return (cx, { children }) => {
    const [pattern, value] = [children.at(-2), cx.value(children.at(-1))];
    if (pattern) lowerPattern(cx, pattern, value, use);
  };
}

const localFunction: Lower = (cx, { children: [signature, body] }) => {
  const local: LocalExpr = { kind: 'local' };
  const binding = cx.locals.bind(signature?.get('name')?.text ?? '', cx.builder.add(local));
  if (signature) binding.mentions = cx.locals.mentionsOf(() => (local.value = lowerSignature(cx, signature, body)));
};

const tryStatement: Lower = (cx, { children }) => {
  children.forEach((block, index) => {
    if (block.type === 'finally_clause' || block.field === 'body') return void cx.value(block);
    if (block.type !== 'block') return;
    const clause = children[index - 1]?.type === 'catch_clause' ? children[index - 1] : undefined;
    const written = children[index - (clause ? 2 : 1)];
    cx.perhaps(() => {
      const type = written && isType(written) ? cx.type(written) : cx.knownType('Object');
      clause
        ?.find('catch_parameters')
        ?.children.forEach(({ text }, at) => cx.bindLocal(text, UNKNOWN_EXPR, at ? cx.knownType('StackTrace') : type));
      cx.value(block);
    });
  });
};

export const STATEMENTS: Handlers<DartLowering> = {
  block: (cx, node) => cx.locals.inBlock(() => cx.each(node.children)),
  initialized_variable_definition: variables,
  pattern_variable_declaration: destructuring('declare'),
  pattern_assignment: destructuring('assign'),
  lambda_expression: localFunction,
  return_statement: (cx, node) => cx.returnValue(node.children[0]),
  for_statement: (cx, node) => lowerFor(cx, node, (body) => cx.value(body)),
  try_statement: tryStatement,
  // Their labels name nothing.
  break_statement() {},
  continue_statement() {},
};
