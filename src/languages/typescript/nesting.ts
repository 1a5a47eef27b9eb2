// Whether a syntax tree is too deep to read. The stack must not decide that: its size differs between threads, and so
// the graph would depend on which thread took a file.
import type { ts as TS } from 'ts-morph';
import { MOST_NESTING } from '../../model/limits';
import { ts } from './compiler';

/** In proportion to the stack that reading a child takes. */
const COST = { nested: 4, operand: 2, chained: 1 };
const MOST_COST = MOST_NESTING * COST.nested;

function costOf(parent: TS.Node, child: TS.Node): number {
  // An object and its property are one level.
  if (ts.isPropertyAssignment(child)) return 0;
  if (child.pos !== parent.pos) return COST.nested;
  if (ts.isCallExpression(parent) && ts.isCallExpression(child)) return COST.operand;
  if (!ts.isBinaryExpression(parent)) return COST.chained;
  // A sum is read in a loop.
  return parent.operatorToken.kind === ts.SyntaxKind.PlusToken ? 0 : COST.operand;
}

export function isNestedTooDeeply(source: TS.SourceFile): boolean {
  const open: [TS.Node, number][] = [[source, 0]];
  for (const [node, cost] of open) {
    if (cost > MOST_COST) return true;
    ts.forEachChild(node, (child) => {
      const total = cost + costOf(node, child);
      // Each level takes a character, so most nodes are too short to need a look.
      if (total + (child.end - child.pos) * COST.nested > MOST_COST) open.push([child, total]);
    });
  }
  return false;
}
