// What a class declares, as its syntax shows it.
import type { Declaration } from '../../model/facts';
import type { Syntax } from '../tree/syntax';
import { parametersOf } from './functions';
import { headerOf } from './members';
import { variable } from './names';

export const KINDS: Readonly<Record<string, Declaration['kind']>> = {
  class_declaration: 'class',
  record_declaration: 'class',
  enum_declaration: 'enum',
  interface_declaration: 'interface',
  annotation_type_declaration: 'interface',
};
export const METHOD = /^(method|annotation_type_element)_declaration$/;
export const FIELD = /^(field|constant)_declaration$/;

export function partsOfBody(node: Syntax): Syntax[] {
  const body = node.get('body') ?? node.find('class_body');
  return (body?.children ?? []).flatMap((part) => (part.type === 'enum_body_declarations' ? part.children : part));
}

/** The names under which a class keeps the members that it declares. */
export function memberNames(node: Syntax): string[] {
  const declared = partsOfBody(node).flatMap((part) => {
    if (FIELD.test(part.type)) return part.all('declarator').map((field) => variable(field.get('name')!.text));
    if (part.type === 'enum_constant') return variable(part.get('name')!.text);
    return METHOD.test(part.type) || KINDS[part.type] ? part.get('name')!.text : [];
  });
  return [...declared, ...parametersOf(node).flatMap(({ name, plainName }) => [name, plainName])];
}

/** What decides the meaning of a name in the declarations of a class and of those in it. */
export function outlineOf(node: Syntax): string {
  const nested = partsOfBody(node).filter((part) => KINDS[part.type]);
  const fields = memberNames(node).filter((name) => name.startsWith(variable('')));
  return `${headerOf(node)}{${fields.join()} ${nested.map(outlineOf).join()}}`;
}
