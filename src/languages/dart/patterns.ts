// Patterns: they bind names to parts of a value, and name types and constants.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Syntax } from '../tree/syntax';
import type { DartLowering } from './lowering';
import { between } from './tidy';
import { isType, typeIn } from './types';

/** A bare name is a constant in a `case`, a new local in a declaration, and an old one in an assignment. */
export type PatternUse = 'match' | 'declare' | 'assign';

function variableIn(node: Syntax | undefined): string {
  if (!node || node.type === 'identifier') return node?.text ?? '';
  return variableIn(node.children.find((child) => child.type === 'identifier' || child.type.endsWith('_pattern')));
}

function lowerFields(cx: DartLowering, node: Syntax, subject: ExprId, use: PatternUse): void {
  let [position, field] = [0, UNKNOWN_EXPR];
  node.children.forEach((child, index) => {
    const before = node.children[index - 1];
    if (isType(child) || child.type.endsWith('_operator')) return;
    if (child.type === 'identifier' && /^\s*:/.test(node.source.text.slice(child.end, child.end + 8))) return;
    const gap = before ? between(before, child) : node.textBefore(child);
    if (!/&&|\|\|/.test(gap) && !before?.type.endsWith('_operator')) {
      const label = before?.type === 'identifier' && !gap.includes(',') ? before.text : undefined;
      field = cx.builder.member(subject, label ?? (gap.includes(':') ? variableIn(child) : `$${++position}`));
      if (node.type === 'object_pattern') cx.noteRead(field, child);
    }
    lowerPattern(cx, child, field, use);
  });
}

function lowerConstant(cx: DartLowering, node: Syntax, subject: ExprId, use: PatternUse): ExprId {
  const { builder, locals } = cx;
  const { text } = node;
  if (text === '_') return builder.literal(true);
  const constant = node.children.at(-1);
  if (use === 'match' || constant?.type !== 'identifier') {
    const value = cx.value(constant, () => cx.typeOf(subject));
    return builder.equals(subject, value);
  }
  const binding = use === 'assign' ? locals.find(text) : undefined;
  if (binding) locals.assign(binding, subject);
  else cx.bindLocal(text, subject);
  return UNKNOWN_EXPR;
}

/** Yields the test that it makes, where that is a comparison with a constant. `promoted` is the local that is matched. */
export function lowerPattern(
  cx: DartLowering,
  node: Syntax,
  subject: ExprId,
  use: PatternUse,
  promoted?: string,
): ExprId {
  const { builder } = cx;
  const inner = (value: ExprId): void => {
    for (const child of node.children) if (!isType(child)) lowerPattern(cx, child, value, use);
  };
  let type = node.type.endsWith('_pattern') ? cx.type(typeIn(node)) : undefined;
  // `Ok(:value)` takes its type arguments from what it matches.
  if (node.type === 'object_pattern')
    type = cx.typeOf(cx.implicitCall(cx.known('$matched'), [subject, cx.typed(type)], node.line));
  if (type !== undefined && promoted) cx.locals.narrow(promoted, type);
  switch (node.type) {
    case 'constant_pattern':
      return lowerConstant(cx, node, subject, use);
    case 'variable_pattern':
      cx.bindLocal(variableIn(node), subject, type);
      break;
    case 'object_pattern':
      lowerFields(cx, node, cx.typed(type, subject), use);
      break;
    case 'record_pattern':
      lowerFields(cx, node, subject, use);
      break;
    case 'cast_pattern':
      inner(cx.typed(type, subject));
      break;
    case 'list_pattern': {
      const item = builder.add({ kind: 'item', of: subject });
      for (const child of node.children) lowerPattern(cx, child, child.type === 'rest_pattern' ? subject : item, use);
      break;
    }
    case 'map_pattern':
      inner(cx.implicitCall(builder.member(subject, 'operator[]'), [], node.line));
      break;
    case 'null_check_pattern':
    case 'null_assert_pattern':
    case 'rest_pattern':
      inner(subject);
      break;
    default:
      cx.value(node);
  }
  return UNKNOWN_EXPR;
}

/** The alternatives of a `case`, and its guard if `parts` ends in one. Yields the test that they make. */
export function lowerCase(cx: DartLowering, parts: readonly Syntax[], subject: ExprId, promoted?: string): ExprId {
  const [before, last] = [parts.at(-2), parts.at(-1)];
  const guard = before && /\bwhen\b/.test(between(before, last!)) ? last : undefined;
  const patterns = parts.filter((part) => part !== guard && !/_(operator|builtin)$/.test(part.type));
  const tests = patterns.map((one) => lowerPattern(cx, one, subject, 'match', patterns[1] ? undefined : promoted));
  const test = tests.length > 0 ? eitherOf(cx, tests) : UNKNOWN_EXPR;
  return guard ? cx.builder.add({ kind: 'logical', operator: '&&', left: test, right: cx.value(guard) }) : test;
}

export function eitherOf({ builder }: DartLowering, tests: readonly ExprId[]): ExprId {
  return tests.reduce((left, right) => builder.add({ kind: 'logical', operator: '||', left, right }));
}
