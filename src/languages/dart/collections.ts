// Lists, sets, maps and records.
import { type ExprId, type FunctionExpr, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { lowerFunction } from '../tree/functions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import type { Expectation } from '../walk';
import { lowerIf } from './conditions';
import type { DartLowering } from './lowering';
import { bindItem, lowerFor } from './statements';
import { typeArgumentsIn } from './types';

interface Content {
  items: ExprId[];
  entries: Slot[];
  mayBeMap?: boolean;
  /** What is expected of it, should it be a map. */
  ofMap?: Expectation;
}

const MOST_TYPED_ITEMS = 16;

function itemType(cx: DartLowering, list: ExprId): ExprId {
  return cx.builder.add({ kind: 'itemOf', of: cx.typeOf(list) });
}

/** A collection's items have one type, so the first stand for the rest. */
function typeOfItems(cx: DartLowering, all: readonly ExprId[]): ExprId {
  const items = all.slice(0, MOST_TYPED_ITEMS);
  return itemType(cx, cx.builder.add({ kind: 'array', items }));
}

/** A loop in a list is held as a mapping, so that each of its products has the values of one item. */
function lowerMapping(cx: DartLowering, loop: Syntax, expected: Expectation): ExprId {
  const { builder } = cx;
  const head = loop.find('for_loop_parts')!;
  const list = cx.value(head.children.at(-1));
  const args: ExprId[] = [];
  const call = cx.implicitCall(builder.member(list, 'flatMap'), args, loop.line);
  const content: Content = { items: [], entries: [] };
  const made = builder.add({ kind: 'array', items: content.items });
  const body = ({ parameters: [item] }: FunctionExpr): void => {
    bindItem(cx, head, cx.typed(itemType(cx, list), item));
    addElement(cx, loop.get('body'), content, expected);
    cx.addReturn(made);
  };
  const given = (): ExprId => builder.add({ kind: 'argumentOf', call, index: 0 });
  args.push(lowerFunction(cx, { parameters: [{ name: '' }], body }, given));
  return cx.typed(cx.typeOf(made), call);
}

/** What an `if` or a `for` may put in counts as being there. */
function addElement(cx: DartLowering, node: Syntax | undefined, content: Content, expected: Expectation): void {
  const { builder } = cx;
  const add = (inner: Syntax | undefined): void => addElement(cx, inner, content, expected);
  const ofList = expected && ((): ExprId => builder.add({ kind: 'arrayOf', of: expected() }));
  if (!node || node.type === 'type_arguments' || node.type === 'const_builtin') return;
  if (node.type === 'if_element') lowerIf(cx, node, add);
  else if (node.type === 'for_element' && !content.mayBeMap && node.find('for_loop_parts')?.has('in'))
    content.items.push(builder.add({ kind: 'spread', of: lowerMapping(cx, node, expected) }));
  else if (node.type === 'for_element') lowerFor(cx, node, add);
  else if (node.type === 'spread_element')
    content.items.push(builder.add({ kind: 'spread', of: cx.value(node.children.at(-1), ofList) }));
  else if (node.type !== 'pair') content.items.push(cx.value(node, expected));
  else {
    const { ofMap } = content;
    const [key, value] = ['keys', 'values'].map((part, index) =>
      cx.value(node.children[index], ofMap && ((): ExprId => itemType(cx, builder.member(cx.typed(ofMap()), part)))),
    );
    content.entries.push({ name: '', key, node: builder.owner, value });
  }
}

const collection: Handler<DartLowering> = (cx, node, expected) => {
  const { builder } = cx;
  const args = typeArgumentsIn(node)?.map((argument) => cx.type(argument)!);
  const content: Content = {
    items: [],
    entries: [],
    mayBeMap: node.type !== 'list_literal',
    ofMap: args ? (): ExprId => cx.knownType('Map', args) : expected,
  };
  const { items, entries } = content;
  const ofItem = args
    ? (): ExprId => args[0]!
    : expected && ((): ExprId => builder.shared(`item ${expected()}`, { kind: 'itemOf', of: expected() }));
  for (const element of node.children) addElement(cx, element, content, ofItem);
  const spreads = items.flatMap((id) => {
    const item = builder.expr(id);
    return item.kind === 'spread' ? item.of : [];
  });
  const isUntold = !args && spreads.length === items.length;
  if (node.type === 'list_literal' || (entries.length === 0 && args?.length !== 2 && !isUntold)) {
    const list = builder.add({ kind: 'array', items });
    const told = args ?? (items.length > MOST_TYPED_ITEMS ? [typeOfItems(cx, items)] : undefined);
    return told ? cx.typed(cx.knownType('List', told), list) : list;
  }
  const members = [...spreads.map((value) => ({ name: '...', node: builder.owner, value })), ...entries];
  const [first] = entries;
  const given =
    args ??
    (first && [
      cx.typeOf(first.key!),
      typeOfItems(
        cx,
        entries.map(({ value }) => value!),
      ),
    ]);
  const type = given ? cx.knownType('Map', given) : cx.typeOf(spreads[0] ?? UNKNOWN_EXPR);
  return cx.typed(type, builder.add({ kind: 'object', members, line: node.line }));
};

const record: Handler<DartLowering> = (cx, node) => {
  let position = 0;
  const members = node.children
    .filter(({ type }) => type === 'record_field')
    .map((field) => ({
      name: field.find('label')?.children[0]?.text ?? `$${++position}`,
      node: cx.builder.owner,
      value: cx.value(field.children.at(-1)),
    }));
  return cx.builder.add({ kind: 'object', members, line: node.line });
};

export const COLLECTIONS: Handlers<DartLowering> = {
  list_literal: collection,
  set_or_map_literal: collection,
  record_literal: record,
};
