// The tokens between a macro's brackets, which the grammar does not parse.
import { parseSnippet } from '../tree/parse';
import type { Syntax } from '../tree/syntax';
import { blank } from '../tree/unbalanced';
import { COMMENT } from './patterns';

export interface Tokens {
  text: string;
  /** The same without comments and without what is inside brackets and literals, so that punctuation is its own. */
  outline: string;
  line: number;
}

const OPAQUE = /^(token_tree|token_repetition|\w*(string|char)_literal)$/;

export function tokensOf(tree: Syntax): Tokens {
  const { text } = tree.source;
  let [outline, from] = ['', tree.start + 1];
  for (const { type, start, end } of tree.children) {
    if (!OPAQUE.test(type)) continue;
    outline += text.slice(from, start).replace(COMMENT, blank);
    outline +=
      type === 'token_tree'
        ? text[start] + ' '.repeat(Math.max(end - start - 2, 0)) + text[end - 1]
        : '0'.repeat(end - start);
    from = end;
  }
  outline += text.slice(from, tree.end - 1).replace(COMMENT, blank);
  return { text: text.slice(tree.start + 1, tree.end - 1), outline, line: tree.line };
}

/** Parses `text` between two pieces of code, and yields the items or statements. */
export function parseBetween(before: string, text: string, after: string, line: number): readonly Syntax[] | undefined {
  return parseSnippet('rust', `${before}${text}\n${after}`, line)?.children;
}

/** As the body of a function. */
export function parseBlock(text: string, line: number): Syntax | undefined {
  return parseBetween('fn f(){', text, '}', line)?.[0]?.get('body');
}
