// Parses Go that is newer than the grammar: `new` of a value, and methods with type parameters.
import type { FactsBuilder } from '../facts-builder';
import { parseSnippet, parseTree } from '../tree/parse';
import type { Syntax } from '../tree/syntax';
import { blank, isBalanced } from '../tree/unbalanced';

const DECLARATION_START = /^(?=(?:func|type|var|const|import)\b)/m;
/** `new(…)` with anything but a type's literal in it, which is then parsed as any other call. */
const NEW_OF_EXPRESSION =
  /\bnew(?=\((?!\**(?:(?:\[[\w.]*\]|map\[)[^({\n]*(?:\)|(?:struct|interface) ?\{|func\()|(?:<-)?chan\b|(?:func|struct|interface)\b)))/g;
const GENERIC_RECEIVER = /^(func ?)(\([^()\n]*\))(?= ?[\p{L}\d_]+\[)/gmu;
/** The grammar wants a semicolon after the last name of a group on one line. */
const GROUP_ON_ONE_LINE = /^[ \t]*(?:const|var|type) ?\(.*\)$/gm;
/** protoc writes a descriptor as a sum of hundreds of strings, each of which would be one level deeper in the tree. */
const LONG_SUM_OF_TEXTS = /(?:^[ \t]*"[^"\\\n]*(?:\\.[^"\\\n]*)*" ?\+\n){32}/gm;

function closed(group: string): string {
  return isBalanced(group) && !/[;(] *\)$/.test(group) ? `${group.slice(0, -1)};)` : group;
}

export function parseGo(builder: FactsBuilder, given: string): Syntax {
  const text = `${given.replace(GROUP_ON_ONE_LINE, closed)}\n`;
  const parsed = text
    .replace(LONG_SUM_OF_TEXTS, blank)
    .replace(NEW_OF_EXPRESSION, 'n_w')
    .replace(GENERIC_RECEIVER, (_, keyword: string, receiver: string) => keyword + blank(receiver));
  const { root, errorLine } = parseTree('go', text, DECLARATION_START, parsed);
  // The go command builds nothing in `testdata`, where broken code is kept on purpose.
  if (errorLine !== undefined && !/(^|\/)testdata\//.test(builder.path)) builder.problem('syntax error', errorLine);
  return root;
}

/** The list that holds a method's receiver. Undefined for a function. */
export function receiverOf(node: Syntax): Syntax | undefined {
  if (node.type === 'method_declaration') return node.get('receiver');
  const head = node.textBefore(node.get('name'));
  return head.includes('(') ? parseSnippet('go', `${head}_()\n`, node.line)?.children[0]?.get('receiver') : undefined;
}
