// Locals, fields and globals.
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import type { Syntax } from '../tree/syntax';
import { construct, hasDesignators, initialize } from './expressions';
import { DEFINED_ELSEWHERE } from './keys';
import { addTrait, type CppLowering, nameOf, type Setting } from './lowering';
import { pathOf } from './names';
import { defineOutside } from './outside';
import { type Declarator, layered } from './types';

export function hasSpecifier(node: Syntax, word: string): boolean {
  return node.children.some((child) => child.type === 'storage_class_specifier' && child.text === word);
}

/** Binds a local, or each name of `auto [key, value]`. */
export function bindDeclarator(cx: CppLowering, name: Syntax | undefined, type?: ExprId, value?: ExprId): void {
  const bind = (node: Syntax, of: ExprId | undefined): void =>
    void cx.locals.bind(nameOf(node), cx.builder.add({ kind: 'local', type, value: of }));
  if (name?.type === 'structured_binding_declarator')
    name.children.forEach((part, index) => bind(part, cx.builder.member(value ?? UNKNOWN_EXPR, String(index))));
  else if (name) bind(name, value);
}

/** Yields the value where no type is stated. With `isObject`, a constructor runs even without an initializer. */
function lowerInitializer(
  cx: CppLowering,
  type: ExprId | undefined,
  { value, name }: Declarator,
  isObject: boolean,
): ExprId | undefined {
  const isList = value?.type === 'initializer_list';
  const isArguments = value?.type === 'argument_list';
  if (type === undefined)
    return cx.value((isList || isArguments) && value.children.length === 1 ? value.children[0] : value);
  if (isList && (cx.isC || hasDesignators(value) || cx.builder.expr(type).kind !== 'typeName'))
    initialize(cx, type, value);
  else if (isList || isArguments || (!value && isObject)) construct(cx, type, value, name!.line);
  else cx.value(value);
  return undefined;
}

/** `base` yields the type before the declarator, and nothing for `auto`. */
export function lowerVariable(
  cx: CppLowering,
  node: Syntax,
  declarator: Declarator,
  base: () => ExprId | undefined,
  { source, members }: Setting,
): void {
  const { builder } = cx;
  const { name, layers, value } = declarator;
  if (!name) return;
  const typeOf = (): ExprId | undefined => {
    const type = base();
    return type === undefined ? undefined : layered(cx, type, layers);
  };
  const fill = (slot: Slot): void =>
    builder.within(slot.node, () => {
      slot.type = typeOf();
      slot.value = lowerInitializer(cx, slot.type, declarator, !members && !!slot.own);
    });
  const path = pathOf(name);
  const isStatic = hasSpecifier(node, 'static');
  const isDeclaration = !value && (members ? isStatic && !hasSpecifier(node, 'inline') : hasSpecifier(node, 'extern'));
  if (members) {
    const { name: own } = path.last;
    fill(isDeclaration ? members.slot(own, false, source.text) : members.declare(own, false, 'property', source));
    if (isDeclaration && cx.receiver) cx.notePrototype(builder.member(cx.receiver.self, own), source);
  } else if (isDeclaration) {
    const slot = cx.slot('value', path.last.name, source.text);
    addTrait(slot, DEFINED_ELSEWHERE);
    cx.notePrototype(cx.inNamespace('inside', path.last.name), source);
    slot.type ??= typeOf();
  } else if (cx.isInFunction) {
    const type = typeOf();
    // With a type it is in scope in its own initializer: `job *next = malloc(sizeof *next)`.
    if (type !== undefined) bindDeclarator(cx, name, type);
    const initial = lowerInitializer(cx, type, declarator, true);
    if (type === undefined) bindDeclarator(cx, name, type, initial);
  } else if (path.scopes.length > 0) defineOutside(cx, path, 'property', { source, templates: [] }, fill);
  else if (name.type !== 'structured_binding_declarator') {
    const slot = cx.define('value', path.last.name, 'variable', source);
    if (!isStatic) cx.share(slot);
    fill(slot);
  }
}
