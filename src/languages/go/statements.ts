// Statements.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { assign, lowerAssignment, lowerLocalTypes, lowerLocalValues } from './assignments';
import type { GoLowering } from './lowering';

type Lower = Handler<GoLowering>;

const block: Lower = (cx, node) => cx.scoped(node, () => cx.each(node.children));
const optional: Lower = (cx, node) => cx.perhaps(() => block(cx, node, undefined));

const ifStatement: Lower = (cx, node) =>
  cx.scoped(node, () => {
    cx.value(node.get('initializer'));
    const test = cx.value(node.get('condition'));
    cx.inBranch(test, () => cx.value(node.get('consequence')));
    const otherwise = node.get('alternative');
    if (otherwise) cx.inBranch(cx.builder.not(test), () => cx.value(otherwise));
  });

/** What a loop's variables are depends on the type that it ranges over, so the rules work that out. */
const range: Lower = (cx, node) => {
  const { builder } = cx;
  const subject = cx.value(node.get('right'));
  const pair = builder.add({ kind: 'call', callee: cx.builtIn('range'), args: [subject], line: node.line });
  node.get('left')?.children.forEach((target, index) => {
    assign(cx, target, builder.member(pair, String(index)), node.has(':='));
  });
};

function lowerTypeCase(cx: GoLowering, clause: Syntax, name: string, subject: ExprId): void {
  const written = clause.all('type');
  const types = written.map((type) => cx.type(type));
  cx.bind(name, subject, written.length === 1 && written[0]!.text !== 'nil' ? types[0] : undefined);
  cx.each(clause.children.slice(written.length));
}

const typeSwitch: Lower = (cx, node) =>
  cx.scoped(node, () => {
    cx.value(node.get('initializer'));
    const subject = cx.value(node.get('value'));
    const name = node.get('alias')?.text ?? '_';
    for (const clause of node.children)
      if (clause.field === undefined)
        cx.perhaps(() => cx.scoped(clause, () => lowerTypeCase(cx, clause, name, subject)));
  });

const returnStatement: Lower = (cx, node) => {
  const items =
    node.children[0]?.children.map((value) => cx.value(value)) ??
    cx.resultNames.map((name) => (name === '_' ? UNKNOWN_EXPR : cx.locals.read(name)));
  cx.addReturn(items.length > 1 ? cx.builder.add({ kind: 'array', items }) : (items[0] ?? cx.builder.literal(null)));
};

export const STATEMENTS: Handlers<GoLowering> = {
  block,
  expression_switch_statement: block,
  for_statement: optional,
  expression_case: optional,
  default_case: optional,
  communication_case: optional,
  if_statement: ifStatement,
  range_clause: range,
  type_switch_statement: typeSwitch,
  return_statement: returnStatement,
  short_var_declaration: lowerAssignment,
  assignment_statement: lowerAssignment,
  receive_statement: lowerAssignment,
  var_declaration: lowerLocalValues,
  const_declaration: lowerLocalValues,
  type_declaration: lowerLocalTypes,
};
