// Collections whose items only other code tells: `Vec<_>`, and one that is made empty and filled later.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Syntax } from '../tree/syntax';
import { nameOf, type RustLowering } from './lowering';
import { segmentsOf } from './paths';
import { typesAmong } from './types';

const LIST = /^(Vec|VecDeque|LinkedList|BinaryHeap|\w*Set)$/;
const MAP = /^\w*Map$/;
const MAKES_EMPTY = /^(?:\w+::)*(\w+)::(?:new|default|with_capacity)$/;
const FILLS = /^(push|push_back|push_front|insert|extend|append)$/;

function filledIn(cx: RustLowering, type: Syntax, item: ExprId): ExprId | undefined {
  if (type.type !== 'generic_type' || !/\b_\b/.test(type.text)) return undefined;
  const name = segmentsOf(type.get('type')!).segments.at(-1) ?? '';
  const args = typesAmong(type.get('type_arguments')?.children);
  const argument = (index: number, value: ExprId): ExprId =>
    args[index]?.text === '_' ? cx.typeOfValue(value) : (cx.silently(() => cx.type(args[index])) ?? UNKNOWN_EXPR);
  if (LIST.test(name)) return cx.tableType('Vec', argument(0, item));
  if (MAP.test(name)) return cx.tableType('HashMap', argument(0, cx.part(item, '0')), argument(1, cx.part(item, '1')));
  const inner = /(Result|Option)$/.test(name) && args[0] ? filledIn(cx, args[0], cx.part(item, 'Try')) : undefined;
  return inner && cx.tableType(name === 'Option' ? name : 'Result', inner);
}

/** A collection's type with each `_` filled in from the items of `source`. Undefined for any other type. */
export function completed(cx: RustLowering, type: Syntax, source: ExprId): ExprId | undefined {
  return type.type === 'generic_type' ? filledIn(cx, type, cx.part(source, 'Item')) : undefined;
}

/** Notes a call such as `Vec::new()`. */
export function noteIfEmpty(cx: RustLowering, callee: string, call: ExprId): void {
  const name = MAKES_EMPTY.exec(callee)?.[1] ?? '';
  if (LIST.test(name) || MAP.test(name)) cx.emptyCollections.set(call, MAP.test(name) ? 'map' : 'list');
}

/** From its first `push` or `insert` on, a variable that was made empty holds what that is given. */
export function noteIfFilled(cx: RustLowering, callee: Syntax, args: readonly ExprId[]): void {
  const object = callee.get('value');
  const binding =
    object?.type === 'identifier' && FILLS.test(nameOf(callee.get('field'))) && cx.locals.find(nameOf(object));
  const local = binding ? cx.builder.expr(binding.current) : undefined;
  const form =
    local?.kind === 'local' && local.type === undefined && cx.emptyCollections.get(local.value ?? UNKNOWN_EXPR);
  if (!binding || !form) return;
  if (!/^(extend|append)$/.test(nameOf(callee.get('field'))))
    binding.current = cx.tableCall(`$${form}`, ...args.slice(form === 'map' ? -2 : -1));
  else if (form === 'list') binding.current = cx.tableCall('$extended', ...args);
}
