// Local variables and destructuring.
import type { ts as TS } from 'ts-morph';
import { type ExprId, type LocalExpr, UNKNOWN_EXPR } from '../../model/expressions';
import { stated } from '../walk';
import { ts } from './compiler';
import { lowerReference, lowerValue, noteRead } from './expressions';
import type { Lowering } from './lowering';
import { boundNames, nameOf } from './syntax';
import { lowerType } from './types';

/** Brings a name into scope before its declaration is lowered, since functions above it may use it. */
export function declareLocal(
  cx: Lowering,
  name: string,
  options?: { isMutable?: boolean; functionWide?: boolean },
): ExprId {
  return cx.locals.bind(name, cx.builder.add({ kind: 'local' }), options).declared;
}

export function declareVariables(cx: Lowering, list: TS.VariableDeclarationList): void {
  const options = {
    isMutable: !(list.flags & ts.NodeFlags.Const),
    functionWide: !(list.flags & ts.NodeFlags.BlockScoped),
  };
  for (const { name } of list.declarations) for (const { text } of boundNames(name)) declareLocal(cx, text, options);
}

export function defineLocal(cx: Lowering, name: string, definition: Partial<LocalExpr>, mentions = 0): void {
  const binding = cx.locals.find(name)!;
  Object.assign(cx.builder.expr(binding.declared), definition);
  binding.mentions |= mentions;
}

/** Calls `bind` for each name of a pattern, with the part of `source` that it takes. */
export function destructure(
  cx: Lowering,
  pattern: TS.BindingName,
  source: ExprId,
  bind: (name: TS.Identifier, value: ExprId) => void,
): void {
  if (ts.isIdentifier(pattern)) return bind(pattern, source);
  const { builder } = cx;
  pattern.elements.forEach((element, index) => {
    if (!ts.isBindingElement(element)) return;
    const key = element.propertyName ?? element.name;
    const name = ts.isArrayBindingPattern(pattern) ? String(index) : nameOf(key);
    let part: ExprId;
    if (element.dotDotDotToken)
      part = ts.isArrayBindingPattern(pattern)
        ? UNKNOWN_EXPR
        : builder.add({ kind: 'local', value: noteRead(cx, source, element) });
    else if (name === undefined)
      part = builder.add({
        kind: 'index',
        object: noteRead(cx, source, element),
        key: lowerValue(cx, (key as TS.ComputedPropertyName).expression),
      });
    else part = noteRead(cx, builder.member(source, name), element);
    if (element.initializer)
      part = builder.add({ kind: 'logical', operator: '??', left: part, right: lowerValue(cx, element.initializer) });
    destructure(cx, element.name, part, bind);
  });
}

export function bindPattern(
  cx: Lowering,
  pattern: TS.BindingName,
  source: ExprId,
  mentions: number,
  type?: ExprId,
): void {
  if (ts.isIdentifier(pattern)) {
    const transparent = cx.builder.expr(source).kind === 'import' || undefined;
    return defineLocal(cx, pattern.text, { value: source, type, transparent }, mentions);
  }
  const typed =
    type === undefined ? source : cx.builder.add({ kind: 'local', value: noteRead(cx, source, pattern), type });
  destructure(cx, pattern, typed, (name, value) => defineLocal(cx, name.text, { value, transparent: true }, mentions));
}

export function lowerVariable(cx: Lowering, { name, type: annotation, initializer }: TS.VariableDeclaration): void {
  const type = annotation && lowerType(cx, annotation);
  if (!initializer) return ts.isIdentifier(name) ? defineLocal(cx, name.text, { type }) : undefined;
  let value = UNKNOWN_EXPR;
  const lower = ts.isIdentifier(name) ? lowerValue : lowerReference;
  const mentions = cx.locals.mentionsOf(() => (value = lower(cx, initializer, stated(type))));
  bindPattern(cx, name, value, mentions, type);
}
