// Loops over a structure. After `across list as x`, `x` is a cursor in older code and the item in newer code.
import type { ExprId, ExprOf } from '../../model/expressions';
import { readExpression } from './expressions';
import { readAssertions, readCompound } from './instructions';
import type { EiffelLowering } from './lowering';
import type { Token } from './scanner';

export interface Iteration {
  cursor: ExprId;
  item: ExprId;
  /** The variable is used as no cursor could be. */
  isItem: boolean;
  /** Features that are asked of the variable, and that a cursor or the item may have. */
  choices: ExprOf<'firstOf'>[];
}

const OF_A_CURSOR = /^(item|key|cursor_index|target_index|is_first|is_last|after|forth|(first|last)_index)$/;

function withVariable(cx: EiffelLowering, name: Token, structure: ExprId, isItem: boolean, readRest: () => void): void {
  const { builder } = cx;
  const cursor = cx.callOn(structure, 'new_cursor', name.line);
  for (const step of ['after', 'forth']) cx.callOn(cursor, step, name.line);
  const item = cx.resultOf(builder.member(cursor, 'item'), name.line);
  const iteration: Iteration = { cursor, item, isItem, choices: [] };
  cx.iterations.set(name.text, iteration);
  readRest();
  cx.iterations.delete(name.text);
  if (!iteration.isItem) return;
  builder.site('call', item, name.line);
  for (const { options } of iteration.choices) options.reverse();
}

/** A loop's variable has been taken. */
export function readUseOfVariable(cx: EiffelLowering, iteration: Iteration): ExprId {
  const { tokens, builder } = cx;
  const { text, line } = tokens.ahead(1);
  if (!tokens.at('.') || !OF_A_CURSOR.test(text) || tokens.ahead(2).text === '(') {
    iteration.isItem = true;
    return iteration.item;
  }
  tokens.position += 2;
  const options = [iteration.cursor, iteration.item].map((owner) => builder.member(owner, text));
  const choice: ExprOf<'firstOf'> = { kind: 'firstOf', options };
  iteration.choices.push(choice);
  return cx.call(builder.add(choice), line);
}

/** The clauses of any loop with keywords, from `from` on. */
export function readLoop(cx: EiffelLowering): void {
  const { tokens } = cx;
  const readVariant = (): unknown => tokens.accept('variant') && readAssertions(cx);
  if (tokens.accept('from')) readCompound(cx);
  if (tokens.accept('invariant')) readAssertions(cx);
  readVariant();
  if (tokens.accept('until')) readExpression(cx);
  if (tokens.accept('all') || tokens.accept('some')) readExpression(cx);
  else {
    tokens.expect('loop');
    readCompound(cx);
  }
  readVariant();
  tokens.expect('end');
}

/** After `across`. */
export function readAcross(cx: EiffelLowering): void {
  const { tokens } = cx;
  const structure = readExpression(cx);
  const isItem = tokens.accept('is');
  if (!isItem) tokens.expect('as');
  withVariable(cx, tokens.name(), structure, isItem, () => readLoop(cx));
}

/** After `∀`, `∃` or `⟳`. */
export function readSymbolicLoop(cx: EiffelLowering, readBody: () => void): void {
  const { tokens } = cx;
  const name = tokens.name();
  tokens.expect(':');
  const structure = readExpression(cx);
  tokens.expect('¦');
  withVariable(cx, name, structure, true, readBody);
}
