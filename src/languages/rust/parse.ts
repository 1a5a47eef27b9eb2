// Parses a file, and hides from the grammar the valid syntax that it does not know.
import type { FactsBuilder } from '../facts-builder';
import { parseFile, parseTree } from '../tree/parse';
import type { Syntax } from '../tree/syntax';
import { blank } from '../tree/unbalanced';

/** An attribute stays with its item. */
const DECLARATION_START =
  /(?<!^#\[.*\n)^(?=#\[|(?:pub|fn|async|unsafe|impl|struct|enum|trait|type|const|static|mod|use|extern|macro_rules)\b)/m;
const COMMENT_OR_TEXT = /\/\/.*|\/\*[^]*?\*\/|\b[bc]?r(#*)"[^]*?"\1|"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\.)'/g;
/** `safe fn`, the sign of a constant argument, `..` in what is assigned to, and a macro's `~` or bare `$`. */
const UNKNOWN_TOKEN = /\bsafe(?=\s+(fn|static)\b)|-(?<=[<,] ?-)(?=\d+\s*[,>])|\.\.(?=\s*\}\s*=[^=>])|~|\$(?!\s*[\w(])/g;
/** Names that the grammar takes for keywords. */
const NO_KEYWORD = /\btry(?=!)|(?<=&)raw\b(?!\s+(const|mut)\b)/g;
const AFTER_A_PATTERN = /\s*(=|\||:|if\b|in\b)|[\s)]*=/y;

/** Without the attributes among parameters and in patterns. */
function withoutInnerAttributes(text: string): string {
  const code = text.replace(COMMENT_OR_TEXT, blank);
  const open: { start: number; attributes: [number, number][] }[] = [];
  const hidden: [number, number][] = [];
  for (const { 0: bracket, index } of code.matchAll(/#\[|[()[\]{}]/g)) {
    const closed = /[)\]}]/.test(bracket) ? open.pop() : void open.push({ start: index, attributes: [] });
    if (!closed) continue;
    if (code[closed.start] === '#') open.at(-1)?.attributes.push([closed.start, index + 1]);
    AFTER_A_PATTERN.lastIndex = index + 1;
    if (bracket === ')' || AFTER_A_PATTERN.test(code)) for (const span of closed.attributes) hidden.push(span);
  }
  let [result, from] = ['', 0];
  for (const [start, end] of hidden.sort(([a], [b]) => a - b)) {
    if (start < from) continue;
    result += text.slice(from, start) + blank(text.slice(start, end));
    from = end;
  }
  return result + text.slice(from);
}

export function parseRust(builder: FactsBuilder, text: string): Syntax {
  const { root, errorLine } = parseTree('rust', text);
  if (errorLine === undefined) return root;
  const parsed = withoutInnerAttributes(text).replace(UNKNOWN_TOKEN, blank).replace(NO_KEYWORD, 'any');
  return parseFile(builder, 'rust', text, DECLARATION_START, parsed);
}
