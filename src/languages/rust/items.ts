// The items of a module, which are nodes, and those of a block, which are not.
import { posix } from 'node:path';
import { type LocalExpr, UNKNOWN_EXPR } from '../../model/expressions';
import { ClassMembers } from '../class-members';
import type { Syntax } from '../tree/syntax';
import { stated } from '../walk';
import { lowerAttributes } from './attributes';
import { defineType, KIND_OF_TYPE, lowerAlias, lowerType } from './data-types';
import { lowerDefinedFunction } from './functions';
import { lowerImpl, lowerLocalImpl } from './impls';
import { hasAttribute, type Item, type Module, nameOf, type RustLowering } from './lowering';
import { withMacroItems } from './macro-items';
import { lowerMacroRules } from './macro-rules';
import { EXPORTED_MACROS, keyIn, MACRO } from './scope';
import { writtenNameOf } from './type-names';
import { declareInclusion, declareModule, lowerExternCrate, lowerUse, placesOf } from './uses';

const IMPORT = /^(use|extern_crate)_declaration$/;
const FUNCTION = /^function_(signature_)?item$/;
const CONSTANT = /^(const|static)_item$/;
/** `test`, `tokio::test`, `rstest`, `test_case(…)` and the like. */
const TEST = /^(\w+::)*(test|\w+_test|rstest|proptest|test_case|quickcheck)\b(?!::)/;
const FOR_TESTS = /^cfg\s*\(\s*(all\s*\(([^()]*,)?\s*)?test\b/;

function lowerImports(cx: RustLowering, items: readonly Item[]): void {
  for (const item of items)
    if (IMPORT.test(item.node.type)) (item.node.type === 'use_declaration' ? lowerUse : lowerExternCrate)(cx, item);
}

function lowerConstant(cx: RustLowering, node: Syntax): Pick<LocalExpr, 'type'> {
  const type = cx.type(node.get('type')) ?? UNKNOWN_EXPR;
  cx.value(node.get('value'), stated(type));
  return { type };
}

function lowerModule(cx: RustLowering, item: Item, name: string): void {
  const { builder, module: outer } = cx;
  const body = item.node.get('body');
  declareModule(cx, item, name);
  if (!body) return;
  const node = builder.within(outer.node, () => builder.declare(name, 'variable', item.line, item.endLine));
  const folder = posix.join(outer.folder, placesOf(item)[0] ?? name);
  const key = keyIn(outer.key, name);
  const module: Module = { key, node, folder, types: new Map(), methods: new Set(), uses: new Map(), outer };
  cx.with('module', module, () => cx.inDeclaration(node, () => lowerModuleItems(cx, body.children)));
}

function lowerItem(cx: RustLowering, item: Item): void {
  const { node } = item;
  const name = nameOf(node.get('name'));
  if (FUNCTION.test(node.type))
    cx.define(item, name, 'function', node.textBefore(node.get('body')), (slot) => {
      lowerAttributes(cx, item);
      slot.value = lowerDefinedFunction(cx, node);
    });
  else if (KIND_OF_TYPE[node.type]) defineType(cx, item);
  else if (node.type === 'impl_item') lowerImpl(cx, item);
  else if (node.type === 'mod_item') lowerModule(cx, item, name);
  else if (CONSTANT.test(node.type) && name === '_') lowerConstant(cx, node);
  else if (CONSTANT.test(node.type))
    cx.define(item, name, 'variable', node.textBefore(node.get('value')), (slot) =>
      Object.assign(slot, lowerConstant(cx, node)),
    );
  else if (node.type === 'macro_definition') {
    cx.define(item, name + MACRO, 'function', item.text, (slot) => {
      slot.traits = undefined;
      slot.overloads = lowerMacroRules(cx, node);
      if (hasAttribute(item, /^macro_export\b/))
        cx.builder.publish(EXPORTED_MACROS, name + MACRO, cx.builder.name(slot.name));
    });
  } else if (!IMPORT.test(node.type)) {
    if ((node.find('macro_invocation') ?? node).find('token_tree')) cx.scope.callsMacros = true;
    declareInclusion(cx, node);
    cx.value(node);
  }
}

export function lowerModuleItems(cx: RustLowering, nodes: readonly Syntax[]): void {
  const { types, methods } = cx.module;
  const items = withMacroItems(nodes);
  for (const item of items) {
    const { node } = item;
    const name = nameOf(node.get('name'));
    if (KIND_OF_TYPE[node.type] && !types.has(name)) types.set(name, item);
    for (const member of node.type === 'impl_item' ? (node.get('body')?.children ?? []) : [])
      methods.add(`${writtenNameOf(node)}.${nameOf(member.get('name'))}`);
  }
  lowerImports(cx, items);
  for (const item of items) {
    // A helper under `#[cfg(test)]` does not make its file one to run, as a module does.
    const isTest = hasAttribute(item, item.node.type === 'mod_item' ? FOR_TESTS : TEST);
    cx.with('isInTest', cx.isInTest || isTest, () => lowerItem(cx, item));
  }
}

export function isItem({ type }: Syntax): boolean {
  return (
    (type.endsWith('_item') && !type.endsWith('attribute_item')) || IMPORT.test(type) || type === 'macro_definition'
  );
}

/** To a module in a block, `super` is the present one. */
function lowerLocalModule(cx: RustLowering, node: Syntax): void {
  const uses = new Map(cx.block!.uses).set('super', 'self');
  cx.with('block', { ...cx.block!, uses }, () => cx.value(node.get('body')));
}

/** Binds the name of a block's item, and yields what lowers the item once all are bound. */
function bindLocalItem(cx: RustLowering, item: Item): () => void {
  const { builder, locals } = cx;
  const { node } = item;
  if (node.type === 'impl_item') return () => lowerLocalImpl(cx, item);
  if (node.type === 'mod_item') return () => lowerLocalModule(cx, node);
  const name = nameOf(node.get('name'));
  const local: LocalExpr = { kind: 'local' };
  const id = builder.add(local);
  locals.bind(node.type === 'macro_definition' ? name + MACRO : name, id);
  if (node.type === 'macro_definition') return () => lowerMacroRules(cx, node);
  if (CONSTANT.test(node.type)) return () => Object.assign(local, lowerConstant(cx, node));
  if (FUNCTION.test(node.type)) return () => (local.value = lowerDefinedFunction(cx, node));
  locals.bindType(name, id);
  if (node.type === 'type_item') return () => (local.value = lowerAlias(cx, item));
  const members = new ClassMembers(builder, false);
  local.value = members.id;
  cx.block!.types.set(name, members);
  return () => lowerType(cx, item, members, id);
}

/** The items of a block are in scope in all of it. */
export function withLocalItems<Result>(cx: RustLowering, items: readonly Item[], lower: () => Result): Result {
  const { block: outer } = cx;
  const block = { uses: new Map(outer?.uses), globs: [...(outer?.globs ?? [])], types: new Map(outer?.types) };
  return cx.with('block', block, () => {
    lowerImports(cx, items);
    const steps = items.filter(({ node }) => !IMPORT.test(node.type)).map((item) => bindLocalItem(cx, item));
    for (const step of steps) step();
    return lower();
  });
}
