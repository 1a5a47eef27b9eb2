// Sorts a declaration by what it declares, wherever it stands.
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import type { ClassMembers } from '../class-members';
import { ERROR } from '../tree/parse';
import type { Syntax } from '../tree/syntax';
import { declareAhead, isClassSpecifier, lowerClass } from './classes';
import { lowerFunctionDeclaration } from './functions';
import { SEES_BASES } from './keys';
import { addTrait, type CppLowering, nameOf, type Setting } from './lowering';
import { lowerPath, pathOf } from './names';
import { declaratorOf, isDeduced, layered } from './types';
import { lowerVariable } from './variables';

type Lower = (cx: CppLowering, node: Syntax, setting: Setting) => void;

function isDefinedHere(type: Syntax | undefined): type is Syntax {
  return !!type && isClassSpecifier(type) && !!type.get('body');
}

function classOnly(cx: CppLowering, node: Syntax, setting: Setting): void {
  const [name, body] = [node.get('name'), node.get('body')];
  const { members } = setting;
  // The fields of a union without a name are those of the class around it.
  if (body && !name && members && node.type !== 'enum_specifier')
    for (const member of body.children) lowerDeclaration(cx, member, members);
  else if (body) lowerClass(cx, node, setting, lowerDeclaration);
  else if (name?.type === 'type_identifier' && !members && !cx.isInFunction) declareAhead(cx, nameOf(name));
}

function declaration(cx: CppLowering, node: Syntax, setting: Setting): void {
  const type = node.get('type');
  const declarators = node.all('declarator');
  if (type && declarators.length === 0 && isClassSpecifier(type)) return classOnly(cx, type, setting);
  let defined: ExprId | undefined;
  const define = (): ExprId => (defined ??= lowerClass(cx, type!, setting, lowerDeclaration));
  if (isDefinedHere(type) && (type.get('name') || type.type === 'enum_specifier')) define();
  const base = (): ExprId | undefined => (isDefinedHere(type) ? define() : isDeduced(type) ? undefined : cx.type(type));
  for (const written of declarators) {
    const declarator = declaratorOf(written);
    const next = node.children[node.children.indexOf(written) + 1];
    if (next?.field === 'default_value' || next?.field === 'value') declarator.value = next;
    if (declarator.signature) lowerFunctionDeclaration(cx, node, declarator, setting);
    else lowerVariable(cx, node, declarator, base, setting);
  }
}

function declareAlias(
  cx: CppLowering,
  name: string,
  lower: () => ExprId,
  { source, templates, members }: Setting,
): void {
  const { builder } = cx;
  if (cx.isInFunction && !members) return cx.locals.bindType(name, lower());
  const slot: Slot = members ? members.declare(name, false, 'type', source) : cx.define('type', name, 'type', source);
  const type = builder.within(slot.node, lower);
  if (slot.declares) return;
  slot.declares = [builder.add({ kind: 'alias', type, typeParameters: templates.at(-1) })];
  // Its static members are reached through it.
  slot.type = type;
}

function typedef(cx: CppLowering, node: Syntax, setting: Setting): void {
  const type = node.get('type');
  const declarators = node.all('declarator').map(declaratorOf);
  const tag = type && isClassSpecifier(type) ? type.get('name') : undefined;
  const plain = declarators.find(({ layers, signature }) => layers.length === 0 && !signature)?.name;
  const own = tag ?? plain;
  const defined = isDefinedHere(type) ? lowerClass(cx, type, setting, lowerDeclaration, plain) : undefined;
  if (tag && defined === undefined && !setting.members && !cx.isInFunction) declareAhead(cx, nameOf(tag));
  for (const { name, layers, signature } of declarators) {
    if (!name || (name.text === own?.text && (tag || defined !== undefined))) continue;
    const base = (): ExprId =>
      (tag || defined === undefined ? cx.type(type) : (cx.type(own) ?? defined)) ?? UNKNOWN_EXPR;
    declareAlias(cx, nameOf(name), () => layered(cx, base(), [...layers, signature]), setting);
  }
}

function template(cx: CppLowering, node: Syntax, setting: Setting): void {
  cx.locals.inBlock(() => {
    const parameters = (node.get('parameters')?.children ?? []).map((parameter) => {
      const id = cx.builder.add({ kind: 'typeParameter' });
      const inner = parameter.type.startsWith('template_template') ? parameter.children.at(-1)! : parameter;
      const isType = inner.type.includes('type_parameter');
      const name = isType ? inner.find('type_identifier') : declaratorOf(inner.get('declarator')).name;
      Object.assign(cx.builder.expr(id), { fallback: cx.type(inner.get('default_type')) });
      if (name) cx.locals.bindType(nameOf(name), id);
      return id;
    });
    const inner = node.children.at(-1)!;
    DECLARATIONS[inner.type]?.(cx, inner, { ...setting, templates: [...setting.templates, parameters] });
  });
}

/** One in a function counts for its whole namespace in that file. */
function using(cx: CppLowering, node: Syntax, { members }: Setting): void {
  const [target] = node.children;
  if (!target) return;
  if (members) {
    const { scopes, last } = pathOf(target);
    if (scopes.at(-1)?.name !== last.name) addTrait(members.slot(last.name, false, node.text), SEES_BASES);
    return;
  }
  if (node.has('namespace')) return void cx.scope.usings.push([cx.around.namespace, target.text.replace(/\s/g, '')]);
  rename(cx, pathOf(target).last.name, target);
}

function rename(cx: CppLowering, name: string, target: Syntax): void {
  const alias = cx.withReceiver(undefined, () => lowerPath(cx, pathOf(target), 'type'));
  for (const sort of ['type', 'value'] as const) {
    const slot = cx.slot(sort, name, target.text);
    if (!slot.own) slot.alias = alias;
  }
}

/** A friend function belongs to the namespace. */
function friend(cx: CppLowering, node: Syntax, setting: Setting): void {
  const inner = node.find('function_definition') ?? node.find('declaration');
  if (inner && !cx.isInFunction) declaration(cx, inner, { ...setting, members: undefined });
}

export const DECLARATIONS: Readonly<Record<string, Lower>> = {
  declaration,
  field_declaration: declaration,
  function_definition: declaration,
  struct_specifier: classOnly,
  class_specifier: classOnly,
  union_specifier: classOnly,
  enum_specifier: classOnly,
  type_definition: typedef,
  template_declaration: template,
  using_declaration: using,
  friend_declaration: friend,
  alias_declaration: (cx, node, setting) =>
    declareAlias(cx, nameOf(node.get('name')!), () => cx.type(node.get('type')) ?? UNKNOWN_EXPR, setting),
  namespace_alias_definition: (cx, node) => rename(cx, nameOf(node.get('name')!), node.children.at(-1)!),
};

export function lowerDeclaration(cx: CppLowering, node: Syntax, members?: ClassMembers): void {
  const lower = DECLARATIONS[node.type];
  if (lower) lower(cx, node, { source: node, templates: [], members });
  else if (node.type !== ERROR) cx.value(node);
  else for (const child of node.children) if (DECLARATIONS[child.type]) lowerDeclaration(cx, child, members);
}
