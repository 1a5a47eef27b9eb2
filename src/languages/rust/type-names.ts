// The name by which an `impl` or an alias calls its type.
import type { Syntax } from '../tree/syntax';
import { segmentsOf } from './paths';
import { typesAmong } from './types';

const WRAPS_A_TYPE = /^(reference_type|pointer_type|dynamic_type)$/;
const NAME_OF_FORM: Readonly<Record<string, string>> = {
  array_type: 'slice',
  tuple_type: 'tuple',
  unit_type: 'unit',
  function_type: 'fn',
};

/** The path of the type that is written, without references and arguments. */
export function pathOf(type: Syntax | undefined): string[] {
  if (!type) return [''];
  if (type.type === 'generic_type') return pathOf(type.get('type'));
  if (type.type === 'bounded_type') return pathOf(type.children[0]);
  if (WRAPS_A_TYPE.test(type.type)) return pathOf(typesAmong(type.children).at(-1));
  const { segments } = segmentsOf(type);
  return segments.length > 0 ? segments : [NAME_OF_FORM[type.type] ?? 'impl'];
}

export function writtenNameOf(item: Syntax): string {
  return pathOf(item.get('type')).at(-1)!;
}
