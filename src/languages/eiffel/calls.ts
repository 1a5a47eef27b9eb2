// The forms that name a feature other than by a plain call: creation, `Precursor` and agents.
import type { ExprId } from '../../model/expressions';
import { readExpression } from './expressions';
import { readRoutine, readSignature } from './routines';
import type { EiffelLowering } from './lowering';
import { key } from './terms';
import { readBracedType } from './types';

/** The operator in `alias "+"` or `infix "+"`. */
export function readOperator({ tokens }: EiffelLowering): string {
  return (tokens.acceptKind('string') ?? tokens.fail()).text.slice(1, -1).toLowerCase();
}

/** Old code names a feature by its operator alone. */
export function readFeatureName(cx: EiffelLowering): string {
  const { text } = cx.tokens.name();
  return /^(in|pre)fix$/.test(text) && cx.tokens.next.kind === 'string' ? `${text} "${readOperator(cx)}"` : text;
}

/** A feature's name with its aliases. Whether one is unary depends on the arguments, which a renaming does not show. */
export function readExtendedName(cx: EiffelLowering): { name: string; aliases: string[] } {
  const { tokens } = cx;
  const name = readFeatureName(cx);
  const aliases = name.endsWith('"') ? [name.slice(name.indexOf('"') + 1, -1)] : [];
  while (tokens.accept('alias')) {
    aliases.push(readOperator(cx));
    if (tokens.next.indent !== 0) tokens.accept('convert');
  }
  return { name, aliases };
}

export function readArguments(cx: EiffelLowering): ExprId[] {
  return cx.tokens.accept('(') ? cx.tokens.listUpTo(')', () => readExpression(cx)) : [];
}

/** The `<NONE>` after `create`. */
export function skipRegion({ tokens }: EiffelLowering): void {
  if (tokens.accept('<')) tokens.listUpTo('>', () => tokens.name());
}

/** What follows the type or the target of a creation. Yields `made`. */
export function readCreationCall(cx: EiffelLowering, made: ExprId, line: number): ExprId {
  const { tokens } = cx;
  cx.callOn(made, key.creation, line);
  const procedure = tokens.accept('.') ? tokens.name() : { text: 'default_create', line };
  if (tokens.last === procedure) readArguments(cx);
  cx.callOn(made, procedure.text, procedure.line);
  return made;
}

/** After `Precursor`. */
export function readPrecursor(cx: EiffelLowering, line: number): ExprId {
  const { tokens } = cx;
  const [parent = ''] = tokens.accept('{') ? tokens.listUpTo('}', () => tokens.name().text.toUpperCase()) : [];
  return cx.callOn(cx.current, key.precursor(parent, cx.feature), line, readArguments(cx));
}

/** Its code belongs to the feature around it. */
function readInlineAgent(cx: EiffelLowering): void {
  const outer = cx.locals;
  cx.locals = new Map();
  readSignature(cx);
  readRoutine(cx);
  cx.locals = outer;
}

/** Whether `(a, b:` or `(a:` comes next, and not a target in brackets. */
function atFormalArguments({ tokens }: EiffelLowering): boolean {
  return tokens.at('(') && /^[,:]$/.test(tokens.ahead(2).text);
}

function readAgentTarget(cx: EiffelLowering): ExprId {
  const { tokens } = cx;
  if (tokens.at('{')) return cx.valueOf(readBracedType(cx));
  if (tokens.at('(')) return readArguments(cx)[0] ?? tokens.fail();
  const { text, line } = tokens.take();
  if (text === 'current') return cx.current;
  return cx.iterations.get(text)?.item ?? cx.locals.get(text) ?? cx.callOn(cx.current, text, line);
}

/** After `agent`. The feature is referred to, and not called. */
export function readAgent(cx: EiffelLowering): ExprId {
  const { tokens, builder } = cx;
  const isQualified = tokens.at('{') || tokens.ahead(1).text === '.' || (tokens.at('(') && !atFormalArguments(cx));
  if (isQualified || tokens.next.kind === 'name') {
    let target = isQualified ? readAgentTarget(cx) : cx.current;
    if (isQualified) tokens.expect('.');
    let name = tokens.name();
    for (; tokens.accept('.'); name = tokens.name()) target = cx.callOn(target, name.text, name.line);
    builder.site('read', builder.member(target, name.text), name.line);
  } else readInlineAgent(cx);
  readArguments(cx);
  return cx.instanceOf('ROUTINE');
}
