// `instanceof`, `switch`, and their patterns.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import type { JavaLowering } from './lowering';
import { AS_LABEL, OF_AN_ENUM, variable } from './names';
import { RESPELLED } from './repair';
import { declaredType, nameOfType } from './types';

function bindPattern(cx: JavaLowering, node: Syntax, value: ExprId): void {
  const { builder } = cx;
  const [first, second] = node.children.filter(({ type }) => type !== 'modifiers');
  if (!first) return;
  if (node.type === 'pattern') bindPattern(cx, first, value);
  else if (node.type === 'record_pattern') {
    const parts = nameOfType(first).flatMap((part) => part.split(RESPELLED));
    const args = first.find('type_arguments')?.children.map((argument) => cx.type(argument)!);
    const record = cx.ofType(cx.typeName(cx.typeNamed(parts), first.line, args));
    second?.children.forEach((part, index) => bindPattern(cx, part, builder.member(record, String(index))));
  } else if (second) cx.bindLocal(variable(second.text), value, declaredType(cx, first));
}

/** The constant of an enum, which needs no import here and hides its namesakes, or else a constant in scope. */
function bareLabel(cx: JavaLowering, node: Syntax, subject: ExprId): ExprId {
  const { builder } = cx;
  const id = cx.reference(node);
  const expr = builder.expr(id);
  const inScope = (expr.kind === 'firstOf' ? expr.options : [id]).map((option) => {
    const member = builder.expr(option);
    return member.kind === 'member' ? builder.member(member.object, member.name + AS_LABEL) : option;
  });
  return cx.firstOf([builder.member(subject, variable(node.text)), builder.member(subject, OF_AN_ENUM), ...inScope]);
}

function lowerLabel(cx: JavaLowering, node: Syntax): void {
  const subject = cx.switched?.subject ?? UNKNOWN_EXPR;
  for (const part of node.children) {
    if (part.type === 'pattern') bindPattern(cx, part, subject);
    else if (part.type !== 'identifier') cx.value(part);
    else cx.noteRead(bareLabel(cx, part, subject), part);
  }
}

export const PATTERNS: Handlers<JavaLowering> = {
  instanceof_expression(cx, node) {
    const value = cx.value(node.get('left'));
    const [type, name, pattern] = [cx.type(node.get('right')), node.get('name'), node.get('pattern')];
    if (name) cx.bindLocal(variable(name.text), UNKNOWN_EXPR, type);
    if (pattern) bindPattern(cx, pattern, value);
    return cx.builder.primitive('other');
  },
  switch_expression(cx, node) {
    const { builder, switched } = cx;
    const items: ExprId[] = [];
    cx.switched = { subject: builder.add({ kind: 'local', value: cx.value(node.get('condition')) }), results: items };
    cx.inBlock(node.get('body')?.children ?? []);
    cx.switched = switched;
    return builder.add({ kind: 'item', of: builder.add({ kind: 'array', items: items.slice(0, 4) }) });
  },
  switch_label: lowerLabel,
  switch_rule: (cx, node) =>
    cx.locals.inBlock(() => {
      for (const part of node.children) {
        if (part.type === 'expression_statement') cx.switched?.results.push(cx.value(part.children[0]));
        else cx.value(part);
      }
    }),
  yield_statement: (cx, node) => void cx.switched?.results.push(cx.value(node.children[0])),
};
