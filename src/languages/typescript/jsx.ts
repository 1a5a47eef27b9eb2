// An element is a call of its tag with one argument, its properties.
import type { ts as TS } from 'ts-morph';
import { type CallExpr, type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { mark } from '../../model/offers';
import type { Expectation } from '../walk';
import { ts } from './compiler';
import { lowerReference, lowerValue } from './expressions';
import { exportedNameOf } from './imports';
import type { Lowering } from './lowering';
import { expectedMember } from './objects';
import { nameOf } from './syntax';
import { lowerType } from './types';

function emptyElement({ builder }: Lowering): ExprId {
  const properties = builder.shared('{}', { kind: 'object', members: [], line: 0 });
  return builder.shared('</>', { kind: 'call', form: 'element', callee: UNKNOWN_EXPR, args: [properties], line: 0 });
}

function holdsComponent(cx: Lowering, id: ExprId): boolean {
  const expr = cx.builder.expr(id);
  if (expr.kind === 'array') return expr.items.some((item) => holdsComponent(cx, item));
  if (expr.kind === 'conditional') return holdsComponent(cx, expr.then) || holdsComponent(cx, expr.otherwise);
  return expr.kind === 'logical'
    ? holdsComponent(cx, expr.right)
    : expr.kind === 'call' && expr.form === 'element' && expr.callee !== UNKNOWN_EXPR;
}

function lowerChildren(cx: Lowering, children: readonly TS.JsxChild[], expected: Expectation): ExprId[] {
  return children.flatMap((child) => {
    if (ts.isJsxText(child)) return [];
    if (!ts.isJsxExpression(child)) return lowerElement(cx, child);
    return child.expression ? lowerValue(cx, child.expression, expected) : [];
  });
}

function lowerAttribute(cx: Lowering, attribute: TS.JsxAttributeLike, expected: Expectation): Slot {
  const node = cx.builder.owner;
  if (ts.isJsxSpreadAttribute(attribute)) return { name: '...', node, value: lowerValue(cx, attribute.expression) };
  const name = nameOf(attribute.name) ?? cx.textOf(attribute.name);
  const { initializer } = attribute;
  const content = initializer && ts.isJsxExpression(initializer) ? initializer.expression : initializer;
  return {
    name,
    node,
    value: content ? lowerValue(cx, content, expectedMember(cx, expected, name)) : cx.builder.literal(true),
  };
}

function lowerProperties(
  cx: Lowering,
  attributes: readonly TS.JsxAttributeLike[],
  children: readonly TS.JsxChild[],
  expected: Expectation,
): Slot[] {
  const members = attributes.map((attribute) => lowerAttribute(cx, attribute, expected));
  const items = lowerChildren(cx, children, expectedMember(cx, expected, 'children'));
  const value = items.length > 1 ? cx.builder.add({ kind: 'array', items }) : items[0];
  if (value !== undefined) members.push({ name: 'children', node: cx.builder.owner, value });
  return members;
}

function builtInTag(cx: Lowering, tag: TS.JsxTagNameExpression | undefined): string | undefined {
  if (!tag) return '';
  if (ts.isJsxNamespacedName(tag)) return cx.textOf(tag);
  return ts.isIdentifier(tag) && /^[a-z]|-/.test(tag.text) ? tag.text : undefined;
}

function noteProvider(cx: Lowering, call: CallExpr, id: ExprId): void {
  const callee = cx.builder.expr(call.callee);
  const name = exportedNameOf(cx, callee.kind === 'member' && callee.name === 'Provider' ? callee.object : call.callee);
  if (name) cx.mark(mark.provides(name), id);
}

export function lowerElement(cx: Lowering, node: TS.JsxElement | TS.JsxSelfClosingElement | TS.JsxFragment): ExprId {
  const { builder } = cx;
  const opening = ts.isJsxFragment(node) ? undefined : ts.isJsxElement(node) ? node.openingElement : node;
  const attributes = opening?.attributes.properties ?? [];
  const children = ts.isJsxSelfClosingElement(node) ? [] : node.children;
  const names = attributes.map((attribute) => nameOf(attribute.name) ?? '...');
  const tag = builtInTag(cx, opening?.tagName);
  const line = cx.lineOf(node);
  if (opening) builder.element(`${tag ?? '#'} ${names.toSorted().join(' ')}`);
  for (const { expr } of cx.functions) expr.renders = true;

  const properties = (expected: Expectation): ExprId[] => [
    builder.add({ kind: 'object', members: lowerProperties(cx, attributes, children, expected), line }),
  ];
  if (tag !== undefined) {
    const call: CallExpr = {
      kind: 'call',
      form: 'element',
      callee: builder.shared(`<${tag}`, { kind: 'tag', name: tag }),
      args: [],
      line,
    };
    if (tag === 'a' || names.includes('action')) return cx.addCall(call, () => properties(undefined));
    // Any other built-in element matters only for the components in it, and most have none.
    const content = lowerProperties(cx, attributes, children, undefined).filter(
      ({ name, value }) => name === 'children' && (tag === '' || holdsComponent(cx, value!)),
    );
    if (content.length === 0) return emptyElement(cx);
    return builder.add({ ...call, args: [builder.add({ kind: 'object', members: content, line })] });
  }
  const call: CallExpr = {
    kind: 'call',
    form: 'element',
    callee: lowerReference(cx, opening!.tagName as TS.Expression),
    args: [],
    line,
  };
  if (opening!.typeArguments) call.typeArguments = opening!.typeArguments.map((argument) => lowerType(cx, argument));
  const id = cx.addCall(call, (expectedAt) => properties(expectedAt(0)));
  if (names.includes('value')) noteProvider(cx, call, id);
  return id;
}
