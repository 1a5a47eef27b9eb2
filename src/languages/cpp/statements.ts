// Statements, and the scopes that they open.
import type { Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { DECLARATIONS, lowerDeclaration } from './declarations';
import { LOOP_ITEM } from './keys';
import type { CppLowering } from './lowering';
import { declaratorOf, isDeduced, layered, parametersOf } from './types';
import { bindDeclarator } from './variables';

function block(cx: CppLowering, node: Syntax): void {
  cx.locals.inBlock(() => cx.each(node.children));
}

function rangeLoop(cx: CppLowering, node: Syntax): void {
  cx.locals.inBlock(() => {
    cx.value(node.get('initializer'));
    const { name, layers } = declaratorOf(node.get('declarator'));
    const written = node.get('type');
    const type = isDeduced(written) ? undefined : layered(cx, cx.type(written)!, layers);
    bindDeclarator(cx, name, type, cx.operated(LOOP_ITEM, cx.value(node.get('right')), node.line));
    cx.value(node.get('body'));
  });
}

function catchClause(cx: CppLowering, node: Syntax): void {
  cx.locals.inBlock(() => {
    for (const { name, type } of parametersOf(node)) cx.declareLocal(name, cx.type(type), undefined, false);
    cx.value(node.get('body'));
  });
}

export const STATEMENTS: Handlers<CppLowering> = {
  ...Object.fromEntries(
    Object.keys(DECLARATIONS).map((type) => [type, (cx: CppLowering, node: Syntax) => lowerDeclaration(cx, node)]),
  ),
  compound_statement: block,
  if_statement: block,
  for_statement: block,
  while_statement: block,
  switch_statement: block,
  for_range_loop: rangeLoop,
  catch_clause: catchClause,
  return_statement: (cx, node) => cx.returnValue(node.children[0]),
};
