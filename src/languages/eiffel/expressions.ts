// Expressions. Each yields a value whose type the linker can work out, and makes a site of each call in it.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import { readAgent, readArguments, readCreationCall, readFeatureName, readPrecursor, skipRegion } from './calls';
import { readConditional, readInspect } from './instructions';
import { readAcross, readSymbolicLoop, readUseOfVariable } from './iterations';
import type { EiffelLowering } from './lowering';
import type { Token } from './scanner';
import { key } from './terms';
import { readBracedType } from './types';

const LEVELS = ['implies ⇒', 'or xor ∨ ⊻', 'and ∧', '= /= ~ /~ < > <= >= ≤ ≥ ≠ ≁', '+ - −', '* / // \\\\ × ÷', '^'];
const PRECEDENCE = new Map(LEVELS.flatMap((signs, level) => signs.split(' ').map((sign) => [sign, level] as const)));
const FREE_OPERATOR = LEVELS.length;
/** These call no feature by an alias. */
const EQUALITIES = new Set(['=', '/=', '~', '/~', '≠', '≁']);
/** In a longer run of one operator, the type no longer changes. */
const LONGEST_RUN = 8;
const MOST_ITEMS = 16;

const CLASS_OF_LITERAL: Partial<Record<Token['kind'], string>> = {
  string: 'STRING',
  character: 'CHARACTER',
  integer: 'INTEGER',
  real: 'REAL_64',
};
const OPENERS = new Set(
  '( [ { << $ ∀ ∃ across agent attached create current false if inspect not old precursor result true void'.split(' '),
);

export function atExpression({ tokens }: EiffelLowering): boolean {
  const { kind, text } = tokens.next;
  if (text === 'once') return tokens.ahead(1).kind === 'string' && tokens.ahead(1).line === tokens.next.line;
  return kind === 'sign' ? OPENERS.has(text) : kind !== 'end';
}

function anyOf(cx: EiffelLowering, values: ExprId[]): ExprId {
  const parts = [...new Set(values)].slice(0, MOST_ITEMS).map((value) => cx.typeOf(value));
  return cx.builder.add({ kind: 'union', parts });
}

/** A typed literal, a call without an object, or a type as an object. */
function readBraced(cx: EiffelLowering): ExprId {
  const { tokens } = cx;
  const type = readBracedType(cx);
  const { kind, text, line } = tokens.next;
  const isSigned = (text === '-' || text === '+') && /^(integer|real)$/.test(tokens.ahead(1).kind);
  if (line === tokens.last.line && (CLASS_OF_LITERAL[kind] || isSigned || text === '<<')) {
    if (isSigned) tokens.take();
    readPrimary(cx);
  } else if (text !== '.' && !tokens.accept('?')) return cx.instanceOf('TYPE', [type]);
  return cx.valueOf(type);
}

function readNamed(cx: EiffelLowering, { text, line }: Token): ExprId {
  const iteration = cx.iterations.get(text);
  if (iteration) return readUseOfVariable(cx, iteration);
  return cx.locals.get(text) ?? readCall(cx, cx.current, text, line);
}

function readPrimary(cx: EiffelLowering): ExprId {
  const { tokens } = cx;
  if (tokens.at('{')) return readBraced(cx);
  if (!atExpression(cx) && !tokens.at('?') && !tokens.at('once')) tokens.fail();
  const token = tokens.take();
  const literal = CLASS_OF_LITERAL[token.kind];
  if (literal) return cx.instanceOf(literal);
  if (token.kind === 'name') return readNamed(cx, token);
  const readValue = (): ExprId => readExpression(cx);
  switch (token.text) {
    case 'current':
      return cx.current;
    case 'result':
      return cx.locals.get('result') ?? UNKNOWN_EXPR;
    case 'void':
    case '?':
      return cx.builder.literal(null);
    case '(':
      return tokens.listUpTo(')', readValue)[0] ?? UNKNOWN_EXPR;
    case '[':
      tokens.listUpTo(']', readValue);
      return cx.instanceOf('TUPLE');
    case '<<':
      return cx.instanceOf('ARRAY', [anyOf(cx, tokens.listUpTo('>>', readValue))]);
    case 'once':
      return readPrimary(cx);
    case '$':
      if (tokens.next.kind === 'name' && !cx.locals.has(tokens.next.text))
        cx.builder.site('read', cx.builder.member(cx.current, tokens.take().text), token.line);
      else readPrimary(cx);
      return cx.instanceOf('POINTER');
    case 'precursor':
      return readPrecursor(cx, token.line);
    case 'agent':
      return readAgent(cx);
    case 'create':
      skipRegion(cx);
      return readCreationCall(cx, cx.valueOf(readBracedType(cx, 'none')), token.line);
    case 'if':
      return cx.valueOf(anyOf(cx, readConditional(cx, readValue)));
    case 'inspect':
      return cx.valueOf(anyOf(cx, readInspect(cx, readValue)));
    case 'across':
      readAcross(cx);
      break;
    case '∀':
    case '∃':
      readSymbolicLoop(cx, readValue);
      break;
    case 'true':
    case 'false':
      break;
    default:
      tokens.position--;
      tokens.fail();
  }
  return cx.instanceOf('BOOLEAN');
}

/** The feature's name has been taken. Before `:=`, it is the query whose assigner is called. */
function readCall(cx: EiffelLowering, target: ExprId, name: string, line: number): ExprId {
  const args = name === '[]' ? cx.tokens.listUpTo(']', () => readExpression(cx)) : readArguments(cx);
  if (cx.tokens.at(':=')) cx.callOn(target, key.assigner(name), line);
  return cx.callOn(target, name, line, args);
}

/** A primary and the calls on it. */
export function readChain(cx: EiffelLowering, first = readPrimary(cx)): ExprId {
  const { tokens } = cx;
  for (let value = first; ;) {
    const { line, indent } = tokens.next;
    if (tokens.accept('.')) {
      const name = readFeatureName(cx);
      value = readCall(cx, value, name, tokens.last.line);
    } else if (indent < 0 && tokens.accept('[')) value = readCall(cx, value, '[]', line);
    else if (indent < 0 && tokens.at('(')) value = readCall(cx, value, '()', line);
    else return value;
  }
}

function readObjectTest(cx: EiffelLowering): ExprId {
  const { tokens } = cx;
  const { position } = tokens;
  let type = tokens.at('{') ? readBracedType(cx) : undefined;
  // In `attached {T}.f`, the braces belong to the call.
  if (tokens.at('.')) [type, tokens.position] = [undefined, position];
  const value = readUnary(cx);
  if (tokens.accept('as')) cx.locals.set(tokens.name().text, type === undefined ? value : cx.valueOf(type));
  return cx.instanceOf('BOOLEAN');
}

function readUnary(cx: EiffelLowering): ExprId {
  const { tokens } = cx;
  const { kind, text, line } = tokens.next;
  if (tokens.accept('attached')) return readObjectTest(cx);
  if (tokens.accept('old')) return readUnary(cx);
  if (kind !== 'operator' && text !== 'not') return readChain(cx);
  tokens.take();
  const iteration = text === '@' ? cx.iterations.get(tokens.next.text) : undefined;
  if (!iteration) return cx.callOn(readUnary(cx), key.unary(text), line);
  iteration.isItem = true;
  tokens.take();
  return readChain(cx, iteration.cursor);
}

function precedenceOf(cx: EiffelLowering): number {
  const { kind, text, indent } = cx.tokens.next;
  // A clause may begin with a cursor.
  if (text === '@' && indent >= 0 && cx.iterations.has(cx.tokens.ahead(1).text)) return -1;
  return PRECEDENCE.get(text) ?? (kind === 'operator' && text !== '¬' ? FREE_OPERATOR : -1);
}

export function readExpression(cx: EiffelLowering, lowest = 0): ExprId {
  const { tokens } = cx;
  let value = readUnary(cx);
  for (let level, run = 0, previous = ''; (level = precedenceOf(cx)) >= lowest;) {
    const { text, line } = tokens.take();
    const isLazy = (text === 'and' && tokens.accept('then')) || (text === 'or' && tokens.accept('else'));
    const operator = isLazy ? `${text} ${tokens.last.text}` : text;
    readExpression(cx, level + 1);
    run = operator === previous ? run + 1 : 0;
    previous = operator;
    if (EQUALITIES.has(operator)) value = cx.instanceOf('BOOLEAN');
    else if (run < LONGEST_RUN) value = cx.callOn(value, operator, line);
  }
  return value;
}
