// Parameters and results, and their exact spelling, by which a method is compared with an interface's.
import type { ParameterSyntax, TypeParameterSyntax } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import type { GoLowering } from './lowering';
import { instantiation, isBasic, targetOf } from './type-names';

const SYNONYMS = new Map([
  ['byte', 'uint8'],
  ['rune', 'int32'],
  ['any', 'interface_type()'],
]);

/** One for each name. A result may be a bare type. */
export function parametersOf(list: Syntax | undefined): ParameterSyntax[] {
  if (list?.type !== 'parameter_list') return list ? [{ name: '_', type: list }] : [];
  return list.children.flatMap((declaration) => {
    const names = declaration.all('name').map(({ text }) => text);
    const rest = declaration.type === 'variadic_parameter_declaration';
    return (names.length > 0 ? names : ['_']).map((name) => ({ name, type: declaration.get('type'), rest }));
  });
}

export function typeParametersOf(node: Syntax): TypeParameterSyntax[] {
  return (node.get('type_parameters')?.children ?? []).flatMap((declaration) =>
    declaration.all('name').map(({ text }) => ({ name: text, bounds: declaration.all('type') })),
  );
}

/** A name that only the linker can resolve is `#` and its expression. A type parameter is `?`. */
export function spellType(cx: GoLowering, node: Syntax | undefined): string {
  if (!node) return '?';
  const { type, children } = node;
  const inner = (parts: readonly Syntax[]): string => parts.map((part) => spellType(cx, part)).join();
  if (type === 'parenthesized_type' || type === 'type_elem' || type.endsWith('_list')) return inner(children);
  if (type === 'function_type' || type === 'method_elem') return `func(${spellSignature(cx, node).join()})`;
  if (type === 'generic_type') return `${inner(children.slice(0, 1))}[${inner(instantiation(node).args)}]`;
  const target = targetOf(cx, node);
  if (target === undefined) return `${type}(${children.length > 0 || /_type$/.test(type) ? inner(children) : '?'})`;
  if (cx.builder.expr(target).kind === 'typeParameter') return '?';
  return SYNONYMS.get(node.text) ?? (isBasic(node.text) ? node.text : `#${target}`);
}

/** The parameters, an arrow, and the results. */
export function spellSignature(cx: GoLowering, node: Syntax): string[] {
  const spell = (field: string): string[] =>
    parametersOf(node.get(field)).map(({ type, rest }) => (rest ? '...' : '') + spellType(cx, type));
  return [...spell('parameters'), '->', ...spell('result')];
}
