// The signature and the body of a feature or an inline agent.
import type { ExprId } from '../../model/expressions';
import { readArguments } from './calls';
import { readAssertions, readCompound } from './instructions';
import type { EiffelLowering } from './lowering';
import type { Tokens } from './tokens';
import { readLocals, readType } from './types';

export interface Signature {
  takesArguments: boolean;
  type?: ExprId;
}

export interface Routine {
  /** The keyword that begins its body. */
  form: string;
  preconditions: number;
  postconditions: number;
}

const BODY = /^(do|once|attribute|deferred|external)$/;
const IN_NOTES = /^([:,;]|true|false|all)$/;

export function skipNotes(tokens: Tokens): void {
  if (tokens.accept('note') || tokens.accept('indexing'))
    tokens.skipUntil(({ kind, text }) => kind === 'sign' && !IN_NOTES.test(text));
}

export function skipObsolete(tokens: Tokens): void {
  if (tokens.accept('obsolete')) tokens.acceptKind('string');
}

/** Declares the arguments and `Result`. */
export function readSignature(cx: EiffelLowering): Signature {
  const { tokens } = cx;
  const takesArguments = tokens.accept('(');
  if (takesArguments) {
    readLocals(cx);
    tokens.expect(')');
  }
  if (!tokens.accept(':')) return { takesArguments };
  const type = readType(cx);
  cx.locals.set('result', cx.valueOf(type));
  return { takesArguments, type };
}

export function atRoutine({ tokens }: EiffelLowering): boolean {
  return BODY.test(tokens.next.text) || tokens.at('require') || tokens.at('local');
}

function readContract(cx: EiffelLowering, keyword: string, inHeir: string): number {
  if (!cx.tokens.accept(keyword)) return 0;
  cx.tokens.accept(inHeir);
  return readAssertions(cx);
}

export function readRoutine(cx: EiffelLowering): Routine {
  const { tokens } = cx;
  const preconditions = readContract(cx, 'require', 'else');
  if (tokens.accept('local')) readLocals(cx);
  const form = BODY.test(tokens.next.text) ? tokens.take().text : tokens.fail();
  if (form === 'external') while (tokens.acceptKind('string') ?? tokens.accept('alias'));
  else {
    if (form === 'once' && tokens.ahead(1).kind === 'string') readArguments(cx);
    readCompound(cx);
  }
  const postconditions = readContract(cx, 'ensure', 'then');
  if (tokens.accept('rescue')) readCompound(cx);
  tokens.expect('end');
  return { form, preconditions, postconditions };
}
