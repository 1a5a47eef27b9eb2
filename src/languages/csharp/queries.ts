// Query expressions: `from … where … select`.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Syntax } from '../tree/syntax';
import { type CSharpLowering, nameOf } from './lowering';

function sequenceOf(cx: CSharpLowering, item: ExprId): ExprId {
  return cx.typed(cx.runtimeType('IQueryable', cx.typeOf(item)));
}

/** `from Type name in source`, or the same after `join`. */
function lowerSource(cx: CSharpLowering, clause: Syntax): void {
  const parts = clause.children.filter(({ field, type }) => field !== 'type' && type !== 'join_into_clause');
  const [name, source, ...keys] = parts;
  if (!name) return;
  const type = cx.type(clause.get('type'));
  const item = cx.typed(type, cx.builder.add({ kind: 'item', of: cx.value(source) }));
  cx.bindLocal(nameOf(name), item);
  cx.each(keys);
  const group = clause.find('join_into_clause')?.children[0];
  if (group) cx.bindLocal(nameOf(group), sequenceOf(cx, item));
}

export function lowerQuery(cx: CSharpLowering, node: Syntax): ExprId {
  let result = UNKNOWN_EXPR;
  cx.locals.inBlock(() => {
    for (const clause of node.children) {
      const [first, second] = clause.children;
      if (clause.type === 'from_clause' || clause.type === 'join_clause') lowerSource(cx, clause);
      else if (clause.type === 'let_clause') cx.bindLocal(nameOf(first!), cx.value(second));
      else if (clause.type === 'select_clause') result = cx.value(first);
      else if (clause.type === 'group_clause') {
        const item = cx.typeOf(cx.value(first));
        result = cx.typed(cx.runtimeType('IGrouping', cx.typeOf(cx.value(second)), item));
      }
      // The name after `into`.
      else if (clause.type === 'identifier') cx.bindLocal(nameOf(clause), result);
      else cx.value(clause);
    }
  });
  return sequenceOf(cx, result);
}
