// The `inherit` clauses of a class.
import { readExtendedName, readFeatureName } from './calls';
import type { EiffelLowering } from './lowering';
import type { Parent } from './terms';
import { readType } from './types';

const ADAPTATIONS = /^(rename|export|undefine|redefine|select)$/;

function readRenaming(cx: EiffelLowering, parent: Parent): void {
  const { tokens, builder } = cx;
  const { line } = tokens.next;
  const from = readFeatureName(cx);
  tokens.expect('as');
  const { name: to, aliases } = readExtendedName(cx);
  builder.site('test', builder.member(cx.valueOf(parent.type), from), line);
  parent.renames.push({ from, to, aliases });
}

function readAdaptation(cx: EiffelLowering, parent: Parent): void {
  const { tokens } = cx;
  const { text } = tokens.take();
  if (text === 'export') return tokens.skipUntil((token) => token.text === 'end' || ADAPTATIONS.test(token.text));
  while (tokens.next.kind === 'name') {
    if (text === 'rename') readRenaming(cx, parent);
    else if (text === 'undefine') parent.undefines.push(readFeatureName(cx));
    else readFeatureName(cx);
    tokens.accept(',');
  }
}

/** Adds them to `parents` one by one, so that a syntax error leaves those before it. */
export function readParents(cx: EiffelLowering, parents: Parent[]): void {
  const { tokens } = cx;
  while (tokens.accept('inherit')) {
    if (tokens.accept('{')) tokens.listUpTo('}', () => tokens.name());
    while (tokens.pastSemicolons().kind === 'name') {
      const name = tokens.next.text.toUpperCase();
      const parent: Parent = { name, type: readType(cx, 'inherit'), renames: [], undefines: [] };
      parents.push(parent);
      while (ADAPTATIONS.test(tokens.next.text)) readAdaptation(cx, parent);
      if (tokens.ahead(1).kind !== 'end') tokens.accept('end');
    }
  }
}
