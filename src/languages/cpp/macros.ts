// A macro is a declaration. Its body need not be whole code, so its names are taken from the tokens.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Macro } from './directives';
import type { CppLowering } from './lowering';
import { isReserved, KEYWORDS, TAGS, type Token } from './tokens';

/** The names that the body declares: those after a type, and labels. */
function declaredIn(body: Token[]): string[] {
  return body.flatMap(({ text }, at) => {
    let type = at - 1;
    while (body[type]?.text === '*') type--;
    const before = body[type];
    if (before?.text === 'goto') return text;
    const followsType = before?.kind === 'word' && !KEYWORDS.has(before.text) && !TAGS.has(before.text);
    return followsType && /^[=;[,]$/.test(body[at + 1]?.text ?? '') ? text : [];
  });
}

function lowerNames(cx: CppLowering, { name, parameters = [], body }: Macro): void {
  const { builder } = cx;
  const own = new Set([name, ...parameters, ...declaredIn(body)]);
  let path: ExprId = UNKNOWN_EXPR;
  body.forEach(({ text, kind, line }, at) => {
    const [before = '', after] = [body[at - 1]?.text, body[at + 1]?.text];
    if (kind !== 'word' || isReserved(text) || own.has(text) || before.startsWith('#') || after === '##') {
      if (text !== '::') path = UNKNOWN_EXPR;
      return;
    }
    const isQualified =
      before === '::' &&
      (body[at - 2]?.text === '>' || (body[at - 2]?.kind === 'word' && !isReserved(body[at - 2]!.text)));
    if (before === '.' || before === '->') path = builder.member(UNKNOWN_EXPR, text);
    else path = isQualified ? builder.member(path, text) : cx.inNamespace(TAGS.has(before) ? 'tag' : 'value', text);
    if (after === '(') cx.addCall({ kind: 'call', callee: path, args: [], line }, () => []);
    else if (after !== '::') builder.site('read', path, line);
  });
}

export function lowerMacro(cx: CppLowering, macro: Macro): void {
  const { name, parameters, line, endLine } = macro;
  const slot = cx.define('value', name, parameters ? 'function' : 'variable', { text: '#define', line, endLine });
  cx.builder.within(slot.node, () => lowerNames(cx, macro));
}
