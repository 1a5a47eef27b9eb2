// Blocks, `let`, branches and loops.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { type Expectation, stated } from '../walk';
import { completed } from './collections';
import { isItem, withLocalItems } from './items';
import { itemsOf, nameOf, type RustLowering } from './lowering';
import { withMacroItems } from './macro-items';
import { bindPattern } from './patterns';

type Lower = Handler<RustLowering>;

const LEAVES = /^(return|break|continue)_expression$/;
const MOST_BRANCHES = 3;

function lowerStatements(cx: RustLowering, nodes: readonly Syntax[], expected: Expectation): ExprId {
  let value = cx.builder.literal(null);
  nodes.forEach((node, index) => {
    const inner = node.type === 'expression_statement' ? node.children[0] : node;
    const isResult = index === nodes.length - 1 && inner?.end === node.end && !LEAVES.test(inner.type);
    const result = cx.value(inner, isResult ? expected : undefined);
    if (isResult) value = cx.held(result);
  });
  return value;
}

const block: Lower = (cx, node, expected) =>
  cx.locals.inBlock(() => {
    const isPlain = !node.children.some((child) => isItem(child) || /^(lazy_static|thread_local)!/.test(child.text));
    if (isPlain) return lowerStatements(cx, node.children, expected);
    const all = withMacroItems(node.children);
    const statements = all.flatMap(({ node: child }) => (isItem(child) ? [] : child));
    const items = all.filter(({ node: child }) => isItem(child));
    return withLocalItems(cx, items, () => lowerStatements(cx, statements, expected));
  });

/** All branches have one type, so the first few that yield something tell it. */
function oneOf({ builder }: RustLowering, values: readonly ExprId[]): ExprId {
  const nothing = builder.literal(null);
  const telling = values.filter((value) => value !== nothing && value !== UNKNOWN_EXPR).slice(0, MOST_BRANCHES);
  if (telling.length === 0) return values.includes(UNKNOWN_EXPR) ? UNKNOWN_EXPR : nothing;
  return telling.reduce((then, otherwise) => builder.add({ kind: 'conditional', test: UNKNOWN_EXPR, then, otherwise }));
}

const declaration: Lower = (cx, node) => {
  const [annotation, initial, pattern] = [node.get('type'), node.get('value'), node.get('pattern')];
  const written = cx.type(annotation);
  const value = initial && cx.value(initial, stated(written));
  const type = annotation && value !== undefined ? (completed(cx, annotation, value) ?? written) : written;
  cx.value(node.get('alternative'));
  const local = cx.builder.add({ kind: 'local', type, value });
  if (pattern?.type === 'identifier') cx.locals.bind(nameOf(pattern), local);
  else bindPattern(cx, pattern, local);
};

/** A variable keeps its type, so an assignment counts only where `let x;` or `None` left that open. */
const assignment: Lower = (cx, node) => {
  const left = node.get('left');
  const binding = left?.type === 'identifier' ? cx.locals.find(nameOf(left)) : undefined;
  const local = binding && cx.builder.expr(binding.current);
  const nothing = cx.builder.literal(null);
  const isOpen = local?.kind === 'local' && local.type === undefined && (local.value ?? nothing) === nothing;
  const place = isOpen ? undefined : cx.value(left);
  const value = cx.value(node.get('right'), place === undefined ? undefined : () => cx.typeOfValue(place));
  if (isOpen) binding!.current = cx.builder.add({ kind: 'local', value });
  return nothing;
};

const loop: Lower = (cx, node) =>
  cx.locals.inBlock(() => {
    const breaks: ExprId[] = [];
    if (node.type === 'for_expression')
      bindPattern(cx, node.get('pattern'), cx.part(cx.value(node.get('value')), 'Item'));
    cx.value(node.get('condition'));
    cx.with('breaks', breaks, () => cx.value(node.get('body')));
    return oneOf(cx, breaks);
  });

const inner: Lower = (cx, node, expected) => cx.value(node.children.at(-1), expected);

export const STATEMENTS: Handlers<RustLowering> = {
  block,
  declaration_list: block,
  unsafe_block: inner,
  const_block: inner,
  async_block: (cx, node) => cx.with('errorType', undefined, () => cx.value(node.children.at(-1))),
  else_clause: inner,
  let_declaration: declaration,
  assignment_expression: assignment,
  let_condition: (cx, node) => bindPattern(cx, node.get('pattern'), cx.value(node.get('value'))),
  if_expression(cx, node, expected) {
    const then = cx.locals.inBlock(
      () => (cx.value(node.get('condition')), cx.value(node.get('consequence'), expected)),
    );
    return oneOf(cx, [then, cx.value(node.get('alternative'), expected)]);
  },
  match_expression(cx, node, expected) {
    const value = cx.value(node.get('value'));
    const lowerArm = (arm: Syntax): ExprId =>
      cx.locals.inBlock(() => {
        bindPattern(cx, arm.get('pattern'), value);
        return cx.held(cx.value(arm.get('value'), expected));
      });
    return oneOf(
      cx,
      itemsOf(node.get('body')?.children).map((arm) => lowerArm(arm.node)),
    );
  },
  for_expression: loop,
  while_expression: loop,
  loop_expression: loop,
  return_expression(cx, node) {
    cx.returnValue(node.children[0]);
    return cx.builder.literal(null);
  },
  break_expression(cx, node) {
    const [first, second] = node.children;
    if (first?.type === 'label') cx.value(second);
    else if (first) cx.breaks.push(cx.value(first));
    return cx.builder.literal(null);
  },
  continue_expression: (cx) => cx.builder.literal(null),
  label() {},
  attribute_item() {},
  inner_attribute_item() {},
  ERROR() {},
};
