// Patterns: the names that they bind, and the variants, fields and constants that they refer to.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Syntax } from '../tree/syntax';
import { nameOf, type RustLowering } from './lowering';
import { expanded, lowerPath, segmentsOf } from './paths';
import { FIELD, isCapitalised } from './scope';

const OF_PRELUDE = /^(Some|Ok|Err)$/;
export const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;
const REST = 'remaining_field_pattern';

/** Yields the parts of what a struct's or a variant's pattern matches. `Shape.0` is the first field of `Shape`. */
function fieldsOf(cx: RustLowering, pattern: Syntax, value: ExprId): (field: string, line?: number) => ExprId {
  const { builder } = cx;
  const type = pattern.get('type')!;
  const path = type.type.startsWith('generic_type') ? type.get('type')! : type;
  const name = expanded(cx, segmentsOf(path).segments).at(-1)!;
  if (OF_PRELUDE.test(name)) return (field) => cx.part(value, `${name}.${field}`);
  const named = name === 'Self' && cx.self ? cx.valueOfType(cx.self.type) : cx.noteRead(lowerPath(cx, path), path);
  return (field, line) => {
    const [matched, declared] = [value, named].map((object) => builder.member(cx.held(object), `${name}.${field}`));
    if (line !== undefined) builder.site('read', declared!, line);
    // Only the value knows the type arguments, and the path tells the rest where the value's type is not known.
    return cx.held(cx.firstOf([matched!, declared!, matched!]));
  };
}

function bindInOrder(cx: RustLowering, pattern: Syntax, partAt: (index: string) => ExprId): void {
  let [index, from, isPastRest] = [0, pattern.get('type')?.end ?? pattern.start, false];
  for (const part of pattern.children) {
    if (part.field === 'type') continue;
    // A `_` is no node, so the commas tell the position.
    const gap = pattern.source.text.slice(from, part.start).replace(COMMENT, '');
    index += gap.split(',').length - 1;
    from = part.end;
    isPastRest ||= part.type === REST;
    bindPattern(cx, part, isPastRest ? UNKNOWN_EXPR : partAt(String(index)));
  }
}

export function bindPattern(cx: RustLowering, pattern: Syntax | undefined, value: ExprId): void {
  switch (pattern?.type) {
    case undefined:
    case 'mutable_specifier':
      return;
    case 'identifier':
    case 'self':
      return isCapitalised(nameOf(pattern)) ? void cx.value(pattern) : cx.bindLocal(nameOf(pattern), value);
    case 'tuple_pattern':
      if (!pattern.text.includes(',')) return bindPattern(cx, pattern.children[0], value);
      return bindInOrder(cx, pattern, (index) => cx.part(value, index));
    case 'tuple_struct_pattern':
      return bindInOrder(cx, pattern, fieldsOf(cx, pattern, value));
    case 'struct_pattern': {
      const fieldOf = fieldsOf(cx, pattern, value);
      for (const field of pattern.children.filter(({ type }) => type === 'field_pattern')) {
        const name = nameOf(field.get('name'));
        const part = fieldOf(name, field.line);
        if (field.get('name')?.type === 'shorthand_field_identifier') cx.bindLocal(name, part);
        else bindPattern(cx, field.get('pattern'), part);
      }
      return;
    }
    case 'slice_pattern':
      for (const part of pattern.children)
        bindPattern(cx, part, part.find(REST) && part.type === 'captured_pattern' ? value : cx.part(value, 'Item'));
      return;
    case 'or_pattern':
    case 'captured_pattern':
    case 'ref_pattern':
    case 'mut_pattern':
    case 'reference_pattern':
      for (const part of pattern.children) bindPattern(cx, part, value);
      return;
    case 'match_pattern':
      for (const part of pattern.children) {
        if (part.field === 'condition') cx.value(part);
        else bindPattern(cx, part, value);
      }
      return;
    default:
      cx.value(pattern);
  }
}

/** The name of the member that a field is. */
export function fieldName(node: Syntax | undefined): string {
  return node?.type === 'integer_literal' ? node.text : FIELD + nameOf(node);
}
