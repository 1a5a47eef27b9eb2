// Slips that no macro or template explains, for code in which the grammar has stumbled over something.
import { TokenList } from './token-list';
import { beginsLine, isReserved, looksLikeMacro, PRIMITIVES, type Token } from './tokens';

const BINARY = /^([-+/%=.]|[-+*/!=<]=|<<|->|\|\|)$/;
const BEFORE_VALUE = /^([-+/=.]|[-+!=]=|<<|->|\|\||return)$/;
const BEGINS_STATEMENT = /^(return|if|for|while|switch|break|continue|goto)$/;

function isName({ kind, text }: Token): boolean {
  return kind === 'word' && !isReserved(text) && (text === 'NULL' || !looksLikeMacro(text));
}

function isOperand(token: Token): boolean {
  return token.kind === 'number' || token.kind === 'string' || isName(token);
}

/** As in `(size + )`. */
function lacksOperand(before: Token, operator: Token, after: Token): boolean {
  const isValue = isOperand(before) || looksLikeMacro(before.text);
  return isValue && BINARY.test(operator.text) && /^[)\];]$/.test(after.text);
}

/** An operator, a comma or a semicolon is missing after a value. */
function lacksSeparator(before: Token, value: Token, after: Token): boolean {
  if (!isOperand(value) || after.after === 'token') return false;
  if (after.kind === 'number') return value.kind === 'number' || value.text === 'NULL';
  if (!BEFORE_VALUE.test(before.text)) return false;
  if (BEGINS_STATEMENT.test(after.text) || PRIMITIVES.has(after.text)) return true;
  // A macro in small letters may stand for the next piece of a string.
  return isName(after) && (value.kind !== 'string' || beginsLine(after));
}

export function lineOfTypo(code: Token[]): number | undefined {
  const list = new TokenList(code);
  const { tokens } = list;
  for (let at = 1; at + 1 < tokens.length; at++) {
    const [before, token, after] = [tokens[at - 1]!, tokens[at]!, tokens[at + 1]!];
    // A macro may be given anything.
    if (token.text === '(' && (looksLikeMacro(before.text) || before.text === 'asm')) at = list.next(at) - 1;
    else if (tokens[at - 2]?.text === 'operator') continue;
    else if (lacksOperand(before, token, after) || lacksSeparator(before, token, after)) return token.line;
  }
  return undefined;
}
