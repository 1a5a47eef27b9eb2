// From a file's text to the tree that is lowered.
import type { FactsBuilder } from '../facts-builder';
import { parseTree } from '../tree/parse';
import { Syntax } from '../tree/syntax';
import { declarationStart, withoutBrokenMembers } from './broken-members';
import { respellClasses } from './concise-classes';
import { mask } from './mask';
import { respell, type TypeLists } from './respell';
import { tidy } from './tidy';

function parseCode(builder: FactsBuilder, text: string, code: string): Syntax {
  const first = parseTree('dart', text, undefined, code);
  if (first.errorLine === undefined) return first.root;
  const repaired = withoutBrokenMembers(code);
  const { root, errorLine = Infinity } = parseTree('dart', text, declarationStart(), repaired);
  let at = 0;
  while (at < code.length && code[at] === repaired[at]) at++;
  builder.problem('syntax error', Math.min(errorLine, at < code.length ? root.source.lineAt(at) : first.errorLine));
  return root;
}

/** Each becomes a child of its class, and reaches from the name of that. */
function addPrimaries(root: Syntax, signatures: readonly Syntax[]): void {
  let at = 0;
  for (const { type, start, end, children } of signatures) {
    while (root.children[at] && root.children[at]!.end <= start) at++;
    const owner = root.children[at];
    const name = owner?.find('identifier');
    if (!name || name.start > start || type !== 'function_signature') continue;
    const primary = new Syntax(root.source, 'constructor_signature', 'primary', name.start, end);
    primary.children = children;
    owner!.children = [...owner!.children, primary];
  }
}

export function parseDart(builder: FactsBuilder, written: string): Syntax {
  // An empty body at the very end needs room for its braces.
  const text = `${written}\n`;
  const { classes, primaries } = respellClasses(mask(text));
  const parse = (code: string): Syntax => {
    const typeLists: TypeLists = new Map();
    return tidy(parseCode(builder, text, respell(code, typeLists)), typeLists);
  };
  const root = parse(classes);
  if (primaries) addPrimaries(root, parse(primaries.padEnd(text.length)).children);
  return root;
}
