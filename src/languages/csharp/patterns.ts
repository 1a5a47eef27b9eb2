// Patterns, and the variables that they and a deconstruction declare.
import type { ExprId } from '../../model/expressions';
import type { Syntax } from '../tree/syntax';
import { statedType } from './annotations';
import { type CSharpLowering, nameOf } from './lowering';

/** Gives a value to a name or to a tuple of targets. Bare names in a tuple expression exist already. */
export function deconstruct(cx: CSharpLowering, target: Syntax, value: ExprId, type?: ExprId): void {
  const name = target.type === 'declaration_expression' && target.get('name');
  if (name) deconstruct(cx, name, value, statedType(cx, target.get('type')));
  else if (target.type === 'identifier') cx.bindLocal(nameOf(target), value, type);
  else if (/^(tuple_(pattern|expression)|parenthesized_variable_designation)$/.test(target.type)) {
    target.children.forEach((part, index) => {
      const inner = part.type === 'argument' ? part.children.at(-1) : part;
      if (inner?.type === 'identifier' && inner !== part) cx.value(inner);
      else if (inner) deconstruct(cx, inner, cx.builder.member(value, String(index)));
    });
  } else cx.value(target);
}

function memberAt(cx: CSharpLowering, subject: ExprId, path: Syntax): ExprId {
  const name = path.get('name');
  return cx.builder.member(name ? memberAt(cx, subject, path.children[0]!) : subject, nameOf(name ?? path));
}

function lowerTyped(cx: CSharpLowering, node: Syntax, given: ExprId): void {
  const type = statedType(cx, node.get('type'));
  const subject = cx.typed(type, given);
  for (const part of node.children) {
    if (part.type.endsWith('_pattern_clause')) {
      part.children.forEach(({ children: [first, second] }, index) => {
        const member = second
          ? cx.noteRead(memberAt(cx, subject, first!), first!)
          : cx.builder.member(subject, String(index));
        if (first) lowerPattern(cx, second ?? first, member);
      });
    } else if (part.field !== 'type') deconstruct(cx, part, subject);
  }
}

/** The grammar takes `Point(var x, _)` for a call. */
function lowerPositional(cx: CSharpLowering, call: Syntax): void {
  const subject = cx.typed(cx.type(call.get('function')));
  call.get('arguments')!.children.forEach(({ children: [part] }, index) => {
    const member = cx.builder.member(subject, String(index));
    if (part?.type === 'declaration_expression') deconstruct(cx, part, member);
    else if (part) cx.noteRead(cx.valueOrTypeAt(part), part);
  });
}

export function lowerPattern(cx: CSharpLowering, node: Syntax, subject: ExprId): void {
  const [first] = node.children;
  if (!node.type.endsWith('_pattern')) cx.value(node);
  else if (/^(declaration|recursive|type|var)_/.test(node.type)) lowerTyped(cx, node, subject);
  else if (node.type === 'constant_pattern' && first) {
    if (first.type === 'invocation_expression' && !first.text.startsWith('nameof')) lowerPositional(cx, first);
    else cx.noteRead(cx.valueOrTypeAt(first), first);
  } else {
    const inner = node.type === 'list_pattern' ? cx.builder.add({ kind: 'item', of: subject }) : subject;
    for (const part of node.children) lowerPattern(cx, part, inner);
  }
}
