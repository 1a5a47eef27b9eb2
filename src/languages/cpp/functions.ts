// Functions, methods, constructors, and the bodies that follow a macro such as `TEST`.
import { type ExprId, type FunctionExpr, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { isTestFile } from '../../model/test-files';
import type { ClassMembers } from '../class-members';
import { addOverload, lowerCall, lowerFunction } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import { construct } from './expressions';
import { CONSTRUCTOR, cppMark, DEFINED_ELSEWHERE, VIRTUAL } from './keys';
import { addTrait, type CppLowering, type Setting } from './lowering';
import { lowerSetAside } from './macros';
import { lowerPath, pathOf } from './names';
import { defineOutside, memberKey } from './outside';
import { type Declarator, declaratorOf, isDeduced, layered, parametersOf, typeAt } from './types';
import { hasSpecifier } from './variables';

const ANY_TEST = /^((TYPED_|START_)?TEST(_[FP])?|(\w+_)?(TEST_CASE|SCENARIO)(_\w+)?)$/;
const GOOGLE_TEST = /^(TYPED_)?TEST(_[FP])?$/;
const WITH_FIXTURE = /^(TYPED_TEST|TEST_[FP]$|TEST_CASE_(METHOD|FIXTURE)|BENCHMARK_(DEFINE_)?F$)/;

/** Only a base class has a capital or template arguments, as a rule. A field is named and not called. */
function lowerFieldInitializer(cx: CppLowering, { children: [name, ...rest], line }: Syntax): void {
  if (!name) return;
  const path = pathOf(name);
  const isBase = path.scopes.length > 0 || path.last.args || /^[A-Z].*[^_]$/.test(path.last.name);
  if (isBase) return construct(cx, typeAt(cx, path), rest.at(-1), line);
  cx.noteRead(cx.outerName('value', path.last.name), name);
  cx.each(rest);
}

function lowerBody(cx: CppLowering, node: Syntax): void {
  for (const initializer of node.find('field_initializer_list')?.children ?? []) lowerFieldInitializer(cx, initializer);
  cx.value(bodyOf(node));
  lowerSetAside(cx, bodyOf(node)!);
}

function bodyOf(node: Syntax): Syntax | undefined {
  return node.get('body') ?? node.find('try_statement');
}

/** Enough of the parameters' types to tell overloads apart. */
function signatureText(signature: Syntax | undefined): string {
  const types = parametersOf(signature).map(({ type }) => {
    const name = type?.get('type')?.text.replace(/\w*::|\s/g, '') ?? '';
    return name + '*'.repeat(declaratorOf(type?.get('declarator')).layers.length);
  });
  return `(${types.join()})`;
}

function lowerSignature(
  cx: CppLowering,
  node: Syntax,
  { name, signature, layers }: Declarator,
  setting: Setting,
): ExprId {
  const body = bodyOf(node) && ((): void => lowerBody(cx, node));
  const returnType = signature?.find('trailing_return_type');
  const id = lowerFunction(cx, { parameters: parametersOf(signature), returnType, body });
  const expr = cx.builder.expr(id) as FunctionExpr;
  const written = node.get('type');
  if (!isDeduced(written)) expr.returnType = layered(cx, cx.type(written)!, layers);
  // The first lists are those of the classes that its name begins with.
  const ofClasses = name ? pathOf(name).scopes.filter(({ args }) => args).length : 0;
  expr.typeParameters = setting.templates.slice(ofClasses).at(-1);
  return id;
}

/** A definition hides the prototypes, which a call must not take for it. */
function addFunction(cx: CppLowering, slot: Slot, id: ExprId, isDefinition: boolean, signature: string): void {
  if (!isDefinition) addTrait(slot, DEFINED_ELSEWHERE);
  if (!isDefinition && slot.own) return;
  if (isDefinition && !slot.traits?.includes('defined')) {
    slot.overloads = undefined;
    slot.traits = slot.traits?.filter((trait) => !trait.startsWith('('));
    addTrait(slot, 'defined');
  }
  addTrait(slot, signature);
  addOverload(cx, slot, id);
}

function classNameOf(cx: CppLowering, members: ClassMembers): string | undefined {
  return members.isNode ? cx.builder.facts.declarations[members.expr.node]!.name.split('.').at(-1) : undefined;
}

function lowerMethod(cx: CppLowering, node: Syntax, declarator: Declarator, setting: Setting): void {
  const { builder } = cx;
  const { source } = setting;
  const members = setting.members!;
  const { name } = pathOf(declarator.name!).last;
  const isConstructor = !node.get('type') && /^(?!operator\b)\w/.test(name);
  const key = memberKey(name, isConstructor ? name : classNameOf(cx, members));
  const hasBody = bodyOf(node) !== undefined;
  const isGenerated = !!(node.find('default_method_clause') ?? node.find('delete_method_clause'));
  const isPure = !!(node.get('default_value') ?? node.find('pure_virtual_clause') ?? declarator.value);
  if (isConstructor && (hasBody || isGenerated)) {
    members.offer('', source.text);
    return void lowerSignature(cx, node, declarator, setting);
  }
  const slot = members.slot(key, false, source.text);
  const isDefinition = hasBody || isPure;
  if (isDefinition && members.isNode)
    Object.assign(slot, { own: true, node: builder.declare(name, 'method', source.line, source.endLine) });
  if (node.has('virtual') || declarator.signature?.find('virtual_specifier')) addTrait(slot, VIRTUAL);
  const id = builder.within(isDefinition ? slot.node : builder.owner, () =>
    lowerSignature(cx, node, declarator, setting),
  );
  addFunction(cx, slot, id, isDefinition, signatureText(declarator.signature));
  if (!isDefinition && !isGenerated && cx.receiver) cx.notePrototype(builder.member(cx.receiver.self, key), source);
  // What a constructor does belongs to its class, even from another file.
  if (isConstructor && members.isNode)
    lowerCall(cx, { callee: () => builder.member(cx.receiver!.self, CONSTRUCTOR), args: [], line: source.line });
}

/** It is named by the macro and its arguments, and a test of Google's as the class that it becomes. */
function lowerMacroBody(cx: CppLowering, node: Syntax, { name, signature }: Declarator, source: Syntax): void {
  const macro = pathOf(name!);
  const args = signature?.get('parameters')?.children ?? [];
  const words = args.map(({ text }) => text);
  const isTest = GOOGLE_TEST.test(macro.last.name) && args.length === 2;
  const title = (isTest ? [...words, 'Test'] : [macro.last.name, ...words]).join('_');
  const fixture = WITH_FIXTURE.test(macro.last.name) ? args[0]?.get('type') : undefined;
  const slot = cx.define('value', title, 'function', source);
  if (ANY_TEST.test(macro.last.name)) cx.builder.facts.declarations[slot.node]!.isTest = true;
  cx.builder.within(slot.node, () => {
    if (args.length > 0) cx.noteRead(lowerPath(cx, macro, 'value'), name!);
    const lower = (): ExprId => lowerFunction(cx, { parameters: [], body: () => lowerBody(cx, node) });
    slot.value = fixture ? cx.inClass(cx.instance(cx.type(fixture) ?? UNKNOWN_EXPR), lower) : lower();
  });
}

export function lowerFunctionDeclaration(
  cx: CppLowering,
  node: Syntax,
  declarator: Declarator,
  setting: Setting,
): void {
  if (!declarator.name) return;
  const { name } = pathOf(declarator.name).last;
  if (/^operator\W/.test(name)) cx.builder.mark(cppMark.operator(name), UNKNOWN_EXPR, cx.builder.path);
  if (setting.members) return lowerMethod(cx, node, declarator, setting);
  const { source } = setting;
  const path = pathOf(declarator.name);
  const hasBody = bodyOf(node) !== undefined;
  const fill = (slot: Slot): void => {
    const lower = (): ExprId => lowerSignature(cx, node, declarator, setting);
    const isDefinition = hasBody || path.scopes.length > 0;
    const id = isDefinition ? cx.builder.within(slot.node, lower) : lower();
    addFunction(cx, slot, id, isDefinition, signatureText(declarator.signature));
  };
  if (hasBody && cx.isInFunction) lowerSignature(cx, node, declarator, setting);
  else if (path.scopes.length > 0) {
    if (node.type === 'function_definition') defineOutside(cx, path, 'method', setting, fill);
  } else if (!hasBody) {
    const slot = cx.slot('value', path.last.name, source.text);
    if (hasSpecifier(node, 'static')) addTrait(slot, 'static');
    cx.notePrototype(cx.inNamespace('inside', path.last.name), source);
    fill(slot);
  } else if (!node.get('type')) lowerMacroBody(cx, node, declarator, source);
  else {
    const slot = cx.define('value', path.last.name, 'function', source);
    if (path.last.name === 'main' && isTestFile(cx.builder.path))
      cx.builder.facts.declarations[slot.node]!.isTest = true;
    if (!hasSpecifier(node, 'static') && !slot.traits?.includes('static')) cx.share(slot);
    fill(slot);
  }
}
