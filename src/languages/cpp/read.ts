// From the text of a file to its syntax. Tidying keeps each token on its line.
import { ERROR, parseTree } from '../tree/parse';
import type { Syntax } from '../tree/syntax';
import { type Preprocessed, preprocess } from './directives';
import { withNamespacesOfMacros } from './namespace-macros';
import { DeclarationTidier, type Surroundings } from './tidy-declarations';
import { TokenList } from './token-list';
import { showsCpp, tidyTokens } from './tidy-tokens';
import { type Token, tokenize } from './tokens';

export interface ReadFile extends Omit<Preprocessed, 'code'> {
  isC: boolean;
  declarations: [Syntax, Surroundings][];
  namespaces: string[];
  errorLine?: number;
}

/** The grammar takes a form feed for space. */
const DECLARATION_START = /(?=\f)/;

function written(tokens: Token[], starts: Map<Token, Surroundings>): [string, [number, Surroundings][]] {
  const positions: [number, Surroundings][] = [];
  let text = '';
  let line = 1;
  for (const token of tokens) {
    if (token.line > line) text += '\n'.repeat(token.line - line);
    else if (token.after !== 'token' || token.text === '') text += ' ';
    line = token.line;
    const around = starts.get(token);
    if (around) positions.push([(text += '\f').length, around]);
    const isLiteral = token.text !== '' && token.text !== '""' && (token.kind === 'string' || token.kind === 'number');
    text += token.prefix + (isLiteral ? (token.text.endsWith('"') ? '"s"' : '0') : token.text) + token.suffix;
  }
  return [text, positions];
}

/** A macro may be given anything, so an error among arguments need not be one. */
function firstError(node: Syntax): Syntax | undefined {
  if (node.type === ERROR) return /^[A-Z][A-Z\d_]+ ?\(/.test(node.text) ? undefined : node;
  if (node.type === 'argument_list' || node.type === 'static_assert_declaration') return undefined;
  for (const child of node.children) {
    const error = firstError(child);
    if (error) return error;
  }
  return undefined;
}

export function readFile(path: string, source: string): ReadFile {
  const { code, ...directives } = preprocess(tokenize(source));
  const isC = path.endsWith('.c') || (/\.h$/i.test(path) && !code.some(showsCpp));
  const list = new TokenList(tidyTokens(isC ? code : withNamespacesOfMacros(code), isC));
  const tidier = new DeclarationTidier(list, isC);
  tidier.namespaceBody(0, list.tokens.length, { namespace: '', isInternal: false });
  const [text, positions] = written(list.tokens, tidier.starts);
  const { root, errorLine } = parseTree('cpp', text, DECLARATION_START);
  let at = 0;
  const declarations = root.children.map((node): [Syntax, Surroundings] => {
    while ((positions[at + 1]?.[0] ?? Infinity) <= node.start) at++;
    return [node, positions[at]![1]];
  });
  const error = errorLine === undefined ? undefined : root.children.map(firstError).find(Boolean);
  const namespaces = [...tidier.namespaces];
  return { ...directives, isC, declarations, namespaces, errorLine: list.errorLine ?? error?.line };
}
