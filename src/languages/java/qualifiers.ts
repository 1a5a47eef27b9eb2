// Dotted names in code. What stands before a dot may be a variable, a type or a package.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Syntax } from '../tree/syntax';
import { type JavaLowering, partsOfName } from './lowering';
import { isCapitalised, variable } from './names';

/** The first name of `a.b.c`, or undefined where it begins with anything else. */
function headOf(node: Syntax): string | undefined {
  let head = node;
  while (head.type === 'field_access' && head.get('field')?.type === 'identifier') head = head.get('object')!;
  return head.type === 'identifier' ? head.text : undefined;
}

function enclosing(cx: JavaLowering, name: string): ExprId {
  for (let open = cx.open; open; open = open.outer) if (open.name === name) return open.self;
  return UNKNOWN_EXPR;
}

/** `Outer.super` is the base of a class around the code, and `Base.super` one of the interfaces of the present one. */
export function lowerSuperOf(cx: JavaLowering, node: Syntax): ExprId {
  const parts = partsOfName(node);
  const outer = cx.builder.expr(enclosing(cx, parts.at(-1)!));
  return outer.kind === 'this' ? cx.builder.add({ kind: 'super', owner: outer.owner }) : cx.typeNamed(parts);
}

/** With `mayBeType`, it stands before a dot itself. */
export function lowerFieldAccess(cx: JavaLowering, node: Syntax, mayBeType = false): ExprId {
  const { builder } = cx;
  const [object, field] = [node.get('object')!, node.get('field')!];
  const name = field.text;
  if (name === 'this') return enclosing(cx, partsOfName(object).at(-1)!);
  if (name === 'super') return lowerSuperOf(cx, object);
  const owner = node.children[1]?.type === 'super' ? lowerSuperOf(cx, object) : lowerQualifier(cx, object);
  const asField = builder.member(owner, variable(name));
  const head = mayBeType && isCapitalised(name) ? headOf(object) : undefined;
  if (head === undefined || cx.isVariable(head)) return asField;
  const parts = partsOfName(node);
  const isInPackage = parts.findIndex(isCapitalised) === parts.length - 1;
  return cx.firstOf([asField, isInPackage ? cx.typeNamed(parts) : builder.member(owner, name)]);
}

export function lowerQualifier(cx: JavaLowering, node: Syntax): ExprId {
  if (node.type === 'field_access') return lowerFieldAccess(cx, node, true);
  const value = cx.reference(node);
  const mayBeType = node.type === 'identifier' && !cx.isVariable(node.text);
  return mayBeType && isCapitalised(node.text) ? cx.firstOf([value, cx.simpleType(node.text)]) : value;
}
