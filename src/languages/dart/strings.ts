// String literals, which may be raw, interpolated, and written in several adjacent pieces.
import type { ExprId } from '../../model/expressions';
import type { Syntax } from '../tree/syntax';
import type { DartLowering } from './lowering';

const OPENING = /(?:\s|\/\/.*|\/\*[^]*?\*\/)*(r?)('''|"""|'|")/y;
const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

export function lowerString(cx: DartLowering, node: Syntax): ExprId {
  const { builder } = cx;
  const { text, start } = node;
  const holes = node.children.filter(({ type }) => type === 'template_substitution').reverse();
  const parts: ExprId[] = [];
  let literal = '';
  OPENING.lastIndex = 0;
  for (let opening; (opening = OPENING.exec(text));) {
    const [, raw, quote] = opening;
    let at = OPENING.lastIndex;
    while (at < text.length && !text.startsWith(quote!, at)) {
      if (holes.at(-1)?.start === start + at) {
        const hole = holes.pop()!;
        if (literal) parts.push(builder.literal(literal));
        parts.push(cx.value(hole.children[0]));
        literal = '';
        at = hole.end - start;
      } else if (text[at] === '\\' && !raw) {
        literal += ESCAPED[text[at + 1]!] ?? text[at + 1];
        at += 2;
      } else literal += text[at++];
    }
    OPENING.lastIndex = at + quote!.length;
  }
  if (parts.length === 0) return builder.literal(literal);
  if (literal) parts.push(builder.literal(literal));
  return builder.add({ kind: 'template', parts });
}
