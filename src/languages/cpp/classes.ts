// Structs, classes, unions and enums.
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import type { Declaration } from '../../model/facts';
import { ClassMembers } from '../class-members';
import type { Syntax } from '../tree/syntax';
import { DEFINED_ELSEWHERE, SPECIALIZED } from './keys';
import { addTrait, type CppLowering, nameOf, type Setting } from './lowering';
import { type Path, pathOf } from './names';
import { defineOutside } from './outside';
import { typeAt } from './types';

export type LowerMember = (cx: CppLowering, node: Syntax, members: ClassMembers) => void;

export function isClassSpecifier({ type }: Syntax): boolean {
  return /^(struct|class|union|enum)_specifier$/.test(type);
}

/** `class Motor;` leads to the definition, wherever that is. */
export function declareAhead(cx: CppLowering, name: string): void {
  addTrait(cx.slot('type', name, DEFINED_ELSEWHERE), DEFINED_ELSEWHERE);
}

/** Those of a named enum are no nodes: a use of one is a use of the enum. */
function lowerEnumerators(cx: CppLowering, node: Syntax, own: ClassMembers, { members }: Setting): void {
  const { builder } = cx;
  const isScoped = node.has('class') || node.has('struct');
  const type = own.isNode
    ? builder.add({ kind: 'typeOf', of: builder.add({ kind: 'this', owner: own.id }) })
    : undefined;
  cx.type(node.get('base'));
  for (const enumerator of node.get('body')!.children) {
    const name = enumerator.get('name') && nameOf(enumerator.get('name')!);
    if (!name) continue;
    own.slot(name, false, name).type = type ?? UNKNOWN_EXPR;
    let slot: Slot | undefined;
    if (isScoped) slot = undefined;
    else if (own.isNode) {
      const text = builder.facts.declarations[builder.owner]!.name;
      slot = members ? members.slot(name, false, text) : cx.slot('value', name, text);
      Object.assign(slot, { own: true, node: builder.owner });
    } else if (members) slot = members.declare(name, false, 'property', enumerator);
    else if (cx.isInFunction) cx.declareLocal(name, undefined, undefined, false);
    else slot = cx.define('value', name, 'variable', enumerator);
    if (slot) slot.type = type ?? builder.primitive('other');
    builder.within(slot?.node ?? builder.owner, () => cx.value(enumerator.get('value')));
  }
}

function lowerContent(cx: CppLowering, node: Syntax, own: ClassMembers, setting: Setting, lower: LowerMember): void {
  if (node.type === 'enum_specifier') return lowerEnumerators(cx, node, own, setting);
  own.expr.typeParameters = setting.templates.at(-1);
  own.expr.bases = node
    .find('base_class_clause')
    ?.children.filter(({ type }) => type !== 'access_specifier')
    .map((base) => typeAt(cx, pathOf(base), 'type', own.isNode ? 'inherit' : 'type'));
  const lowerAll = (): void => node.get('body')!.children.forEach((member) => lower(cx, member, own));
  if (cx.builder.path.endsWith('.c')) lowerAll();
  else cx.inClass(cx.builder.add({ kind: 'this', owner: own.id }), lowerAll);
}

/** A class that is no node: one in a function, or one without a name. */
function lowerUnlisted(
  cx: CppLowering,
  node: Syntax,
  path: Path | undefined,
  setting: Setting,
  lower: LowerMember,
): ExprId {
  const { builder } = cx;
  const own = new ClassMembers(builder, false);
  const type = builder.add({ kind: 'typeName', target: builder.add({ kind: 'local', value: own.id }) });
  if (path) cx.locals.bindType(path.last.name, type);
  lowerContent(cx, node, own, setting, lower);
  return type;
}

/** Yields the type that is defined. `alias` names one that has no name of its own. */
export function lowerClass(
  cx: CppLowering,
  node: Syntax,
  setting: Setting,
  lower: LowerMember,
  alias?: Syntax,
): ExprId {
  const { builder } = cx;
  const { members, source } = setting;
  const name = node.get('name') ?? alias;
  const path = name && pathOf(name);
  if (!path || cx.isInFunction || (members && !members.isNode)) return lowerUnlisted(cx, node, path, setting, lower);
  const kind: Declaration['kind'] = node.type === 'enum_specifier' ? 'enum' : 'class';
  const header = `${source.textBefore(node.get('body'))} ${name.text}`;
  let id = UNKNOWN_EXPR;
  const fill = (slot: Slot): void =>
    builder.within(slot.node, () => {
      const own = new ClassMembers(builder, true);
      (slot.declares ??= []).push((id = own.id));
      slot.value ??= id;
      lowerContent(cx, node, own, setting, lower);
    });
  // A specialization is not what its template's name means.
  const key = path.last.args ? path.last.name + SPECIALIZED : path.last.name;
  const declare = (): number => builder.declare(path.last.name, kind, source.line, source.endLine);
  if (members) {
    const slot = Object.assign(members.slot(key, false, header), { own: true, node: declare() });
    fill(slot);
    // In C it belongs to the file.
    if (cx.isC) {
      const outer = cx.slot('type', key, builder.facts.declarations[slot.node]!.name + header);
      Object.assign(outer, { own: true, node: slot.node, declares: [id], value: id });
    }
  } else if (path.scopes.length > 0 && !path.last.args) defineOutside(cx, path, kind, setting, fill, header);
  else {
    const slot = Object.assign(cx.slot('type', key, kind + header), { own: true, node: declare(), alias: undefined });
    cx.share(slot);
    fill(slot);
  }
  return builder.add({ kind: 'typeName', target: builder.add({ kind: 'local', value: id }) });
}
