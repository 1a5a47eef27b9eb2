// Statements.
import { type LocalExpr, UNKNOWN_EXPR } from '../../model/expressions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { statedType } from './annotations';
import { attributeListsOf, lowerAttributes } from './calls';
import { lowerCode } from './functions';
import { type CSharpLowering, nameOf } from './lowering';
import { deconstruct, lowerPattern } from './patterns';

type Lower = Handler<CSharpLowering>;

/** A local function may be called above its declaration. */
export function lowerStatements(cx: CSharpLowering, nodes: readonly Syntax[]): void {
  cx.locals.inBlock(() => {
    for (const node of nodes) {
      const name = node.type === 'local_function_statement' && node.get('name');
      if (name) cx.locals.bind(nameOf(name), cx.typed(undefined));
    }
    cx.each(nodes);
  });
}

const localFunction: Lower = (cx, node) => {
  const binding = cx.locals.find(nameOf(node.get('name') ?? node));
  lowerAttributes(cx, attributeListsOf(node));
  const id = lowerCode(cx, node);
  if (binding) (cx.builder.expr(binding.declared) as LocalExpr).value = id;
};

const variables: Lower = (cx, node) => {
  const type = statedType(cx, node.get('type'));
  for (const declarator of node.children.filter((child) => child.type === 'variable_declarator')) {
    const target = declarator.children[0]!;
    const initial = declarator.has('=') ? declarator.children.at(-1) : undefined;
    if (target.type === 'identifier') cx.declareLocal(nameOf(target), type, initial);
    else deconstruct(cx, target, cx.value(initial));
  }
};

const branches: Lower = (cx, node) => {
  const test = cx.value(node.get('condition'));
  const otherwise = node.get('alternative');
  cx.inBranch(test, () => cx.locals.inBlock(() => cx.value(node.get('consequence'))));
  if (otherwise) cx.inBranch(cx.builder.not(test), () => cx.locals.inBlock(() => cx.value(otherwise)));
};

const forEach: Lower = (cx, node) =>
  cx.perhaps(() => {
    const item = cx.builder.add({ kind: 'item', of: cx.value(node.get('right')) });
    deconstruct(cx, node.get('left')!, item, statedType(cx, node.get('type')));
    cx.value(node.get('body'));
  });

/** A variable that one section declares is in scope in the later ones. */
const switching: Lower = (cx, node) => {
  const subject = cx.value(node.get('value'));
  cx.perhaps(() => {
    for (const { children } of node.get('body')?.children ?? [])
      for (const part of children) lowerPattern(cx, part, subject);
  });
};

const yielding: Lower = (cx, node) => {
  const sequence = cx.functions.at(-1)?.expr.returnType;
  cx.value(node.children[0], () => cx.builder.add({ kind: 'itemOf', of: sequence ?? UNKNOWN_EXPR }));
};

const perhaps: Lower = (cx, node) => cx.perhaps(() => cx.each(node.children));
const scoped: Lower = (cx, node) => lowerStatements(cx, node.children);

export const STATEMENTS: Handlers<CSharpLowering> = {
  block: scoped,
  using_statement: scoped,
  fixed_statement: scoped,
  local_function_statement: localFunction,
  variable_declaration: variables,
  if_statement: branches,
  foreach_statement: forEach,
  for_statement: perhaps,
  while_statement: perhaps,
  do_statement: perhaps,
  catch_clause: perhaps,
  catch_declaration(cx, node) {
    const [type, name] = [cx.type(node.get('type')), node.get('name')];
    if (name) cx.bindLocal(nameOf(name), UNKNOWN_EXPR, type);
  },
  switch_statement: switching,
  return_statement: (cx, node) => cx.returnValue(node.children[0]),
  yield_statement: yielding,
  labeled_statement: (cx, node) => cx.each(node.children.slice(1)),
  goto_statement: (cx, node) => cx.each(node.has('case') ? node.children : []),
  // What a broken piece of code names cannot be trusted.
  ERROR() {},
};
