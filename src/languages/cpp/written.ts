// Tokens as the text that the grammar is given. Each stays on its line.
import type { Token } from './tokens';

/** Also yields where each of `starts` begins. A form feed stands before it, which the grammar takes for space. */
export function written<Note>(tokens: Token[], starts?: Map<Token, Note>, line = 1): [string, [number, Note][]] {
  const positions: [number, Note][] = [];
  let text = '';
  let before: Token | undefined;
  for (const token of tokens) {
    // A string is written on one line, and its suffix must stay with it.
    const isSuffix = before?.kind === 'string' && token.kind === 'word' && token.after === 'token';
    const tokenLine = isSuffix ? line : token.line;
    if (tokenLine > line) text += '\n'.repeat(tokenLine - line);
    else if (token.after !== 'token' || token.text === '') text += ' ';
    line = tokenLine;
    before = token;
    const note = starts?.get(token);
    if (note) positions.push([(text += '\f').length, note]);
    const isLiteral = token.text !== '' && token.text !== '""' && (token.kind === 'string' || token.kind === 'number');
    text += token.prefix + (isLiteral ? (token.text.endsWith('"') ? '"s"' : '0') : token.text) + token.suffix;
  }
  return [text, positions];
}
