// Members that are defined outside their class: `void Motor::start() { … }`.
import type { Slot } from '../../model/expressions';
import { type Declaration, FILE_NODE } from '../../model/facts';
import { AddedMembers } from '../tree/additions';
import { CONSTRUCTOR, DESTRUCTOR, qualified, slotName } from './keys';
import type { CppLowering, Setting } from './lowering';
import { lowerPath, lowerTemplateArguments, type Path, qualifierOf } from './names';

/** The name of a member's slot. */
export function memberKey(name: string, className: string | undefined): string {
  return name === className ? CONSTRUCTOR : name.startsWith('~') ? DESTRUCTOR : name;
}

/** How many of a path's qualifiers are namespaces. Where the file does not show it, a small letter does. */
function namespaceCount(cx: CppLowering, { scopes }: Path): number {
  const { namespaces, usings } = cx.scope;
  const count = scopes.findIndex(({ name, args }, index) => {
    if (args || cx.builder.slots.has(slotName('type', cx.around.namespace, name))) return true;
    const isKnown = [...namespaces, ...usings.map(([, used]) => used)].some((known) =>
      known.split('::').includes(name),
    );
    return !isKnown && (index === scopes.length - 1 || /^[A-Z]/.test(name));
  });
  return count < 0 ? scopes.length : count;
}

/** Lowers code that sees what the qualifiers of `path` hold. */
function inScopes(cx: CppLowering, path: Path | undefined, lower: () => void): void {
  if (!path) return lower();
  const scope = lowerPath(cx, path, 'type');
  inScopes(cx, qualifierOf(path), () => cx.inClass(scope, lower));
}

/** Declares what a qualified name defines, and runs `fill` in the scope of its class or namespace. */
export function defineOutside(
  cx: CppLowering,
  path: Path,
  kind: Declaration['kind'],
  { source, templates }: Setting,
  fill: (slot: Slot) => void,
  text = source.text,
): void {
  const { builder, around } = cx;
  const { name } = path.last;
  const names = path.scopes.map((scope) => scope.name);
  const count = namespaceCount(cx, path);
  const isType = kind === 'class' || kind === 'enum';
  const namespace = names.slice(0, count).reduce(qualified, path.isAbsolute ? '' : around.namespace);
  if (count === names.length) {
    cx.around = { ...around, namespace };
    const ownKind = kind === 'method' ? 'function' : kind === 'property' ? 'variable' : kind;
    const slot = cx.define(isType ? 'type' : 'value', name, ownKind, source, text);
    cx.share(slot);
    fill(slot);
    cx.around = around;
    return;
  }
  const qualifier = qualifierOf(path)!;
  const typeName = qualifier.last.name;
  const ownerName = names.slice(count).join('.');
  const holder = builder.slots.get(slotName('type', namespace, ownerName));
  const node = builder.within(holder?.own ? holder.node : FILE_NODE, () =>
    builder.declare(holder?.own ? name : `${ownerName}.${name}`, kind, source.line, source.endLine),
  );
  const args = builder.within(node, () => lowerTemplateArguments(cx, qualifier.last.args));
  const target = builder.add({ kind: 'typeName', target: lowerPath(cx, qualifier, 'type'), args });
  const header = `${around.namespace} ${templates.length} ${names.join('::')} ${qualifier.last.node.text}`;
  const members = new AddedMembers(builder, { target, typeName, header });
  if (args) members.expr.typeParameters = templates[0];
  const slot = Object.assign(members.slot(memberKey(name, typeName), false, ownerName + text), { own: true, node });
  const self = builder.add({ kind: 'this', owner: members.id });
  const mayBeNamespace = !isType && !holder?.own && !args && slot.name === name;
  inScopes(cx, mayBeNamespace ? qualifier : qualifierOf(qualifier), () => cx.inClass(self, () => fill(slot)));
  if (mayBeNamespace) {
    cx.around = { ...around, namespace: names.slice(count).reduce(qualified, namespace) };
    const twin = cx.slot('value', name, text);
    cx.share(Object.assign(twin, { ...slot, name: twin.name }));
    cx.around = around;
  }
}
