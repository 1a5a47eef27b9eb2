// From the text of a file to its syntax.
import { parseTree } from '../tree/parse';
import type { Syntax } from '../tree/syntax';
import { type Preprocessed, preprocess } from './directives';
import { withNamespacesOfMacros } from './namespace-macros';
import { recover } from './recover';
import { DeclarationTidier, type Surroundings } from './tidy-declarations';
import { showsCpp, tidyTokens } from './tidy-tokens';
import { TokenList } from './token-list';
import { tokenize } from './tokens';
import { lineOfTypo } from './typos';
import { written } from './written';

export interface ReadFile extends Omit<Preprocessed, 'code'> {
  isC: boolean;
  declarations: [Syntax, Surroundings][];
  namespaces: string[];
  errorLine?: number;
}

const DECLARATION_START = /(?=\f)/;

export function readFile(path: string, source: string): ReadFile {
  const { code: given, setAside, ...directives } = preprocess(tokenize(source));
  const code = path.endsWith('.c') ? given : withNamespacesOfMacros(given);
  const isC = path.endsWith('.c') || (/\.h$/i.test(path) && !code.some(showsCpp));
  const list = new TokenList(tidyTokens(code, isC));
  const tidier = new DeclarationTidier(list, isC);
  tidier.namespaceBody(0, list.tokens.length, { namespace: '', isInternal: false });
  let [text, positions] = written(list.tokens, tidier.starts);
  let tree = parseTree('cpp', text, DECLARATION_START);
  const recovery = tree.errorLine === undefined ? undefined : recover(list, tidier.groups, tree.root);
  if (recovery) {
    const earlier = text;
    [text, positions] = written(list.tokens, tidier.starts);
    if (text !== earlier) tree = parseTree('cpp', text, DECLARATION_START);
  }
  let at = 0;
  const declarations = tree.root.children.map((node): [Syntax, Surroundings] => {
    while ((positions[at + 1]?.[0] ?? Infinity) <= node.start) at++;
    return [node, positions[at]![1]];
  });
  return {
    ...directives,
    setAside: setAside.concat(recovery?.setAside ?? []).sort((a, b) => a.line - b.line),
    isC,
    declarations,
    namespaces: [...tidier.namespaces],
    // Tidying has changed the tokens, so a typo is sought in fresh ones.
    errorLine: list.errorLine ?? recovery?.errorLine ?? (recovery && lineOfTypo(preprocess(tokenize(source)).code)),
  };
}
