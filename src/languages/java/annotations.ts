// Annotations. Each is kept as a call that is never made: of the function that it annotates, and of its elements by name.
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import type { Syntax } from '../tree/syntax';
import { type JavaLowering, partsOfName } from './lowering';

/** They make no library call what they annotate. */
const INERT =
  /(^|\.)(Override|Deprecated|Suppress\w+|SafeVarargs|Nullable|No[nt][Nn]ull|\w+ReturnValue|InlineMe|VisibleForTesting|Transactional|SneakyThrows)$/;

export function isAnnotation({ type }: Syntax): boolean {
  return type === 'annotation' || type === 'marker_annotation';
}

export function annotationsOn(node: Syntax): Syntax[] {
  return node.find('modifiers')?.children.filter(isAnnotation) ?? [];
}

export function lowerAnnotation(cx: JavaLowering, node: Syntax, subject = UNKNOWN_EXPR): ExprId {
  const { builder } = cx;
  const { line } = node;
  const callee = cx.typeNamed(partsOfName(node.get('name')!));
  cx.typeName(callee, line);
  const members = (node.get('arguments')?.children ?? []).map((element): Slot => {
    const isPair = element.type === 'element_value_pair';
    const name = isPair ? element.get('key')!.text : 'value';
    builder.site('read', builder.member(callee, name), element.line);
    return { name, node: builder.owner, value: cx.value(isPair ? element.get('value') : element) };
  });
  const elements = builder.add({ kind: 'object', members, line, named: true });
  return builder.add({ kind: 'call', callee, args: [subject, elements], line });
}

/** Lowers those of a declaration, and yields the ones that a framework may act on. */
export function lowerAnnotations(cx: JavaLowering, node: Syntax, subject?: ExprId): ExprId[] {
  return annotationsOn(node).flatMap((annotation) => {
    const id = lowerAnnotation(cx, annotation, subject);
    return INERT.test(annotation.get('name')!.text) ? [] : id;
  });
}
