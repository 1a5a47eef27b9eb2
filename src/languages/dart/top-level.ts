// The declarations of a file.
import type { Slot } from '../../model/expressions';
import type { Declaration } from '../../model/facts';
import { lowerFunction, lowerTypeParameters } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import { lowerClass, lowerExtension } from './classes';
import { aliasNameOf, declarationsIn, type Declared, fillVariable, isVariable, textOf } from './declarations';
import { fillFunction, isAccessor, parametersOf } from './functions';
import { declareProviders, publishPage } from './generated';
import type { DartLowering } from './lowering';
import { TOP_LEVEL } from './scope';
import { isType, targetOf, typeParametersOf } from './types';

function fillAlias(cx: DartLowering, slot: Slot, node: Syntax): void {
  const name = aliasNameOf(node);
  const written = node.children.find((child) => isType(child) && child !== name);
  cx.locals.inBlock(() => {
    const typeParameters = lowerTypeParameters(cx, typeParametersOf(node.has('=') || !name?.children[1] ? node : name));
    const type = node.has('=')
      ? cx.type(written)
      : lowerFunction(cx, { parameters: parametersOf(node), returnType: written });
    if (type !== undefined) slot.declares = [cx.builder.add({ kind: 'alias', type, typeParameters })];
    // It gives the class's constructors and static members another name too.
    if (node.has('=') && written?.type === 'type') slot.value = targetOf(cx, written);
  });
}

function lowerDeclared(cx: DartLowering, declared: Declared): void {
  const { name, head, whole, annotations, body } = declared;
  const declare = (kind: Declaration['kind'], fill: (slot: Slot) => void, offered = cx.piece): Slot =>
    cx.declare(name, kind, whole, (slot) => (cx.each(annotations), fill(slot)), offered);
  if (isVariable(declared)) declare('variable', (slot) => fillVariable(cx, slot, declared));
  else if (head.type === 'type_alias') declare('type', (slot) => fillAlias(cx, slot, head));
  else if (head.type.endsWith('_signature'))
    declare(isAccessor(head) ? 'variable' : 'function', (slot) => fillFunction(cx, slot, head, body));
  else declare(head.type === 'enum_declaration' ? 'enum' : 'class', (slot) => lowerClass(cx, slot, declared), '');
}

export function lowerTopLevel(cx: DartLowering, root: Syntax): void {
  const { builder } = cx;
  const all = declarationsIn(root);
  const names = new Set(all.map(({ name }) => name));
  for (const declared of all) {
    const { name, head } = declared;
    cx.piece = textOf(declared);
    if (!name) {
      if (head.type === 'extension_declaration') lowerExtension(cx, declared);
      continue;
    }
    declareProviders(cx, declared, names, () => lowerDeclared(cx, declared));
    publishPage(cx, declared);
  }
  for (const name of builder.slots.keys()) if (!name.startsWith('_')) builder.publish(TOP_LEVEL, name);
}
