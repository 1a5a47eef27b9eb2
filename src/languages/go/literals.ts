// Composite literals. The type of an inner one may be left out.
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import type { Syntax } from '../tree/syntax';
import type { GoLowering } from './lowering';
import { positionName } from './scope';
import { instantiation, targetOf } from './type-names';

function lowerElement(cx: GoLowering, element: Syntax | undefined, type: () => ExprId): ExprId {
  const inner = element?.children[0];
  return inner?.type === 'literal_value' ? lowerBody(cx, inner, type()) : cx.value(inner);
}

/** Whether the syntax shows that its keys are values, and no names of fields. */
function isCollection(cx: GoLowering, type: ExprId): boolean {
  const expr = cx.builder.expr(type);
  return expr.kind === 'arrayOf' || (expr.kind === 'typeName' && cx.builder.expr(expr.target).kind === 'import');
}

function itemTypeOf(cx: GoLowering, type: ExprId): ExprId {
  const expr = cx.builder.expr(type);
  if (expr.kind === 'arrayOf') return expr.of;
  const written = expr.kind === 'typeName' && isCollection(cx, type) ? expr.args?.at(-1) : undefined;
  return written ?? cx.builder.shared(`item ${type}`, { kind: 'itemOf', of: type });
}

function keyTypeOf({ builder }: GoLowering, type: ExprId): ExprId {
  const expr = builder.expr(type);
  return (expr.kind === 'typeName' && expr.args?.[0]) || UNKNOWN_EXPR;
}

function nameOfType({ builder }: GoLowering, type: ExprId): string | undefined {
  const expr = builder.expr(type);
  const target = expr.kind === 'typeName' ? builder.expr(expr.target) : undefined;
  return target?.kind === 'name' || target?.kind === 'member' ? target.name : undefined;
}

function lowerBody(cx: GoLowering, body: Syntax, type: ExprId): ExprId {
  const { builder } = cx;
  const node = builder.owner;
  const mayBeStruct = !isCollection(cx, type);
  const some = builder.shared(`some ${type}`, { kind: 'local', type, value: UNKNOWN_EXPR });
  const items: ExprId[] = [];
  const members: Slot[] = [];
  for (const element of body.children) {
    const [key, written] = element.type === 'keyed_element' ? element.children : [undefined, element];
    const name = mayBeStruct && key?.children[0]?.type === 'identifier' ? key.text : undefined;
    const computed = key && name === undefined ? lowerElement(cx, key, () => keyTypeOf(cx, type)) : undefined;
    const value = lowerElement(cx, written, () => itemTypeOf(cx, type));
    const field = key ? name : mayBeStruct ? positionName(items.length) : undefined;
    if (field !== undefined)
      cx.store(cx.noteRead(builder.member(some, field), element), value, name ?? nameOfType(cx, type));
    if (key) members.push({ name: name ?? '', key: computed, node, value });
    else items.push(value);
  }
  if (members.length === 0 && (items.length > 0 || !mayBeStruct))
    return cx.typed(type, builder.add({ kind: 'array', items }));
  // What it leaves out may be a method, or be assigned later.
  members.unshift({ name: '...', node, value: UNKNOWN_EXPR });
  return cx.typed(type, builder.add({ kind: 'object', members, line: body.line }));
}

/** A literal of a named type constructs it. */
function lowerLiteralType(cx: GoLowering, written: Syntax): ExprId {
  const { base, args } = instantiation(written);
  const target = targetOf(cx, base);
  if (target === undefined || cx.locals.findType(base.text) !== undefined) return cx.type(written)!;
  cx.addCall({ kind: 'call', callee: target, args: [], form: 'new', line: written.line }, () => []);
  const lowered = args.map((argument) => cx.type(argument)!);
  return cx.builder.shared(`${target}<${lowered}>`, { kind: 'typeName', target, args: lowered });
}

export function lowerComposite(cx: GoLowering, node: Syntax): ExprId {
  const [written, body] = [node.get('type'), node.get('body')];
  return written && body ? lowerBody(cx, body, lowerLiteralType(cx, written)) : UNKNOWN_EXPR;
}
