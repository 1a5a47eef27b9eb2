// Svelte's markup: components, directives, tags in braces, and blocks with their variables.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import { declareLocal } from '../typescript/bindings';
import { lowerStatements } from '../typescript/statements';
import { type Code, outlineOf, partOf } from './code';
import type { ComponentLowering } from './lowering';
import { type Attribute, attributeOf, type Branch, type Element, type Markup } from './markup';

/** `use:name={x}` calls `name` with the element and `x`. */
const CALLING_DIRECTIVE = /^(?:use|transition|in|out|animate):([\w$.]+)(\||$)/;
/** Without a value, these read the variable of their name. */
const SHORTHAND_DIRECTIVE = /^(?:bind|class|style):([^|]+)/;

function dottedName({ builder, locals }: ComponentLowering, name: string): ExprId {
  const [first, ...rest] = name.split('.');
  return rest.reduce((object, member) => builder.member(object, member), locals.read(first!));
}

function lowerTag(cx: ComponentLowering, code: Code): void {
  const [prefix = '', keyword] = /^\s*(?:\.\.\.|@(?!const\b)[a-z]+|@?(?=(const|let)\s))/.exec(code.text) ?? [];
  const rest = partOf(code, prefix.length);
  if (keyword) for (cx.piece of cx.parse(rest)) lowerStatements(cx, [cx.piece.statement]);
  else if (!/^\s*(\/\*((?!\*\/)[^])*\*\/\s*)?$/.test(rest.text)) cx.value(rest);
}

function lowerAttribute(cx: ComponentLowering, { name, line, value, expressions }: Attribute): void {
  const called = CALLING_DIRECTIVE.exec(name)?.[1];
  const implied = value ? undefined : SHORTHAND_DIRECTIVE.exec(name)?.[1];
  if (called !== undefined) {
    cx.addCall({ kind: 'call', callee: dottedName(cx, called), args: [], line }, () => [
      UNKNOWN_EXPR,
      ...expressions.map((code) => cx.value(code)),
    ]);
  } else if (implied !== undefined) cx.readName(implied, line);
  else for (const code of expressions) lowerTag(cx, code);
}

/** Gives the variable of `bind:this` a type, unless the script states one. */
function typeHolder({ builder, locals }: ComponentLowering, { text }: Code, type: ExprId): void {
  const local = builder.expr(locals.find(text.trim())?.declared ?? UNKNOWN_EXPR);
  if (local.kind !== 'local' || local.type) return;
  const value = builder.expr(local.value ?? UNKNOWN_EXPR);
  if (value.kind !== 'call' || !value.typeArguments) local.type = type;
}

function lowerElement(cx: ComponentLowering, element: Element): void {
  const { name, line, attributes, children } = element;
  const isComponent = /^[A-Z][^:-]*$|^[\w$]+\.[\w$.]+$/.test(name);
  cx.noteShape(element, isComponent);
  const first = name.split('.')[0]!;
  const isKnown = isComponent && (cx.locals.find(first) ?? cx.builder.slots.has(first));
  const component = isKnown ? dottedName(cx, name) : undefined;
  if (isComponent) cx.render(component ?? cx.unknownTag(name), line);
  const [holder] = attributeOf(element, 'bind:this')?.expressions ?? [];
  if (holder && !name.startsWith('svelte:'))
    typeHolder(cx, holder, isComponent ? cx.instanceType(component) : cx.domType());
  const given = attributes.filter((attribute) => attribute.name.startsWith('let:'));
  for (const attribute of attributes) {
    const isTarget = name === 'svelte:component' && attribute.name === 'this';
    if (isTarget) for (const code of attribute.expressions) cx.renderDynamic(code);
    else if (!isComponent && attribute.name.startsWith('on'))
      for (const code of attribute.expressions) cx.domHandler(code);
    else if (!attribute.name.startsWith('let:')) lowerAttribute(cx, attribute);
  }
  cx.locals.inBlock(() => {
    for (const attribute of given) {
      const [pattern] = attribute.expressions;
      if (pattern) cx.bindPatterns(pattern);
      else cx.locals.bind(attribute.name.slice('let:'.length), UNKNOWN_EXPR);
    }
    lowerSvelteMarkup(cx, children);
  });
}

/** `list as item, index (key)`, of which only the list must be there. */
function lowerEach(cx: ComponentLowering, head: Code): void {
  const outline = outlineOf(head.text);
  const as = [...outline.matchAll(/\sas(?=[\s[{])/g)].at(-1)?.index;
  const listEnd = as ?? outline.search(/,|$/);
  const item = cx.builder.add({ kind: 'item', of: cx.value(partOf(head, 0, listEnd)) });
  const start = listEnd + (as === undefined ? ',' : ' as').length;
  const key = start + outline.slice(start).search(/\(|$/);
  const index = cx.builder.primitive('other');
  cx.bindPatterns(partOf(head, start, key), as === undefined ? index : item, index);
  cx.value(partOf(head, key));
}

/** `promise then value` or `promise catch error`. Yields what the promise resolves to. */
function lowerAwait(cx: ComponentLowering, head: Code): ExprId {
  const { 0: keyword = '', index } = /\s(?:then|catch)(?![\w$])|$/.exec(outlineOf(head.text))!;
  const resolved = cx.builder.add({ kind: 'await', of: cx.value(partOf(head, 0, index)) });
  cx.bindPatterns(partOf(head, index + keyword.length), keyword.endsWith('then') ? resolved : UNKNOWN_EXPR);
  return resolved;
}

function snippetName({ name, head }: Branch): string | undefined {
  return name === '#snippet' ? /^\s*([^\s(<]+)/.exec(head.text)?.[1] : undefined;
}

export function lowerSvelteMarkup(cx: ComponentLowering, nodes: readonly Markup[]): void {
  for (const node of nodes) {
    const name = node.kind === 'branch' ? snippetName(node) : undefined;
    if (name !== undefined) declareLocal(cx, name);
  }
  let resolved = UNKNOWN_EXPR;
  const lowerBranch = ({ name, head, children }: Branch): void => {
    if (name === '#each') lowerEach(cx, head);
    else if (name === '#await') resolved = lowerAwait(cx, head);
    else if (name === ':then' || name === ':catch') cx.bindPatterns(head, name === ':then' ? resolved : UNKNOWN_EXPR);
    else if (name === '#snippet') cx.bindSignature(head, '', '');
    else cx.value(name === ':else' ? partOf(head, /^\s*(if\b)?/.exec(head.text)![0].length) : head);
    lowerSvelteMarkup(cx, children);
  };
  for (const node of nodes) {
    if (node.kind === 'expression') lowerTag(cx, node.code);
    else if (node.kind === 'element') lowerElement(cx, node);
    else cx.locals.inBlock(() => lowerBranch(node));
  }
}
