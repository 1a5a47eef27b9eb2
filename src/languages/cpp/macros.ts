// A macro is a declaration. Its body need not be whole code, so its names are taken from the tokens.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import { lowerFunction } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import type { Macro } from './directives';
import type { CppLowering } from './lowering';
import { isReserved, KEYWORDS, TAGS, type Token } from './tokens';

const MOST_BRACKETS = 4;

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

/** `own` are the names that mean nothing outside. */
function lowerNames(cx: CppLowering, body: Token[], own: Set<string>): void {
  const { builder } = cx;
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
    else
      path = isQualified
        ? builder.member(path, text)
        : TAGS.has(before)
          ? cx.inNamespace('tag', text)
          : cx.outerName('value', text);
    if (after === '(') cx.addCall({ kind: 'call', callee: path, args: [], line }, () => []);
    else if (after !== '::' && !cx.isInFunction) builder.site('read', path, line);
  });
}

/** The calls in those parts of a function's body that the grammar did not read. */
export function lowerSetAside(cx: CppLowering, { line, endLine }: Syntax): void {
  const tokens: Token[] = [];
  for (let token; (token = cx.setAside[cx.pastSetAside]) && token.line <= endLine; cx.pastSetAside++)
    if (token.line >= line) tokens.push(token);
  if (tokens.length === 0) return;
  const isOwn = ({ text }: Token, at: number): boolean =>
    !!cx.locals.find(text) || (tokens[at - 1]?.kind === 'word' && !KEYWORDS.has(tokens[at - 1]!.text));
  lowerNames(cx, tokens, new Set(tokens.filter(isOwn).map(({ text }) => text)));
}

/** The pointer type of a body such as `((struct job *)(data))`. */
function castIn(body: Token[]): [isTag: string | undefined, name: string] | undefined {
  let text = body.map((token) => token.text).join(' ');
  const cast = /^(\( )+(?:const )?(struct )?(\w+) (?:const )?\* \) /.exec(text);
  if (!cast) return undefined;
  text = text.slice(cast[0].length);
  for (let depth = 0; depth < MOST_BRACKETS; depth++) text = text.replace(/\([^()]*\)/g, '');
  return /^([\w .&]|->)*( ?\))*$/.test(text) ? [cast[2], cast[3]!] : undefined;
}

function isText({ text }: Token): boolean {
  return text.endsWith('"');
}

export function lowerMacro(cx: CppLowering, macro: Macro): void {
  const { builder } = cx;
  const { name, parameters, body, line, endLine } = macro;
  const own = new Set([name, ...(parameters ?? []), ...declaredIn(body)]);
  const cast = castIn(body);
  const isLiteral = !parameters && body.length > 0 && body.every(({ kind }) => kind !== 'word');
  const text = `#define ${cast} ${parameters} ${isLiteral && body.some(isText)}`;
  const slot = cx.define('value', name, parameters ? 'function' : 'variable', { text, line, endLine });
  builder.within(slot.node, () => lowerNames(cx, body, own));
  if (isLiteral) slot.value ??= builder.primitive(body.some(isText) ? 'string' : 'other');
  if (!cast || own.has(cast[1]) || isReserved(cast[1]) || slot.value !== undefined) return;
  const type = cx.pointerTo(
    builder.add({ kind: 'typeName', target: cx.inNamespace(cast[0] ? 'tag' : 'type', cast[1]) }),
  );
  const takesAny = parameters?.map(() => ({ name: '', rest: true }));
  slot.value = takesAny ? lowerFunction(cx, { parameters: takesAny }) : cx.instance(type);
  if (takesAny) Object.assign(builder.expr(slot.value), { returnType: type });
}
