// Macro calls and `macro_rules!`. Nothing is expanded: tokens that parse as code are read as code.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Syntax } from '../tree/syntax';
import { blank } from '../tree/unbalanced';
import type { RustLowering } from './lowering';
import { QUOTES } from './macro-items';
import { lowerSegments, segmentsOf } from './paths';
import { bindPattern } from './patterns';
import { isCapitalised, MACRO } from './scope';
import { parseBetween, parseBlock, type Tokens, tokensOf } from './tokens';

const FORMATS = /^(format(_args)?|e?print(ln)?|write(ln)?|panic|(debug_)?assert(_eq|_ne)?|unreachable|todo)$/;
const TAKES_VALUES = /^(vec|dbg|pin|join|try_join|try|ready|bail|ensure|anyhow|trace|debug|info|warn|error)$/;
const NEVER_RETURNS = /^(panic|unreachable|todo|unimplemented|bail)$/;
const TAKES_A_PATTERN = /^((debug_)?assert_)?matches$/;
/** Between the pieces of a macro's own syntax. A brace ends an arm without a comma. */
const SEPARATOR = /[,;]|=>|\bin\b|(?<![:])[:](?![:])|(?<![=!<>.+*/|&^%-])=(?![=>])|(?<==>\s*\{\s*\})/g;
const IS_NO_LIST = /=>|^[^|]*[^:|]:[^:]|(^|[,=])\s*[%?]|^\s*(let|#)\b/;

function listIn({ text, outline, line }: Tokens): readonly Syntax[] | undefined {
  return IS_NO_LIST.test(outline) ? undefined : parseBetween('[', text, '];', line)?.[0]?.children[0]?.children;
}

/** A bare word may be anything to an unknown macro, such as the name of a function that it declares. */
function lowerArgument(cx: RustLowering, node: Syntax, isValue: boolean): ExprId {
  if (node.type === 'assignment_expression') return cx.value(node.get('right'));
  const isWord = node.type === 'identifier' && !isCapitalised(node.text) && !cx.locals.find(node.text);
  return isWord && !isValue ? UNKNOWN_EXPR : cx.value(node);
}

/** Cuts the tokens at their punctuation and lowers each piece that is an expression, or else the brackets in it. */
function lowerPieces(cx: RustLowering, tree: Syntax, isSelect: boolean): void {
  const { text, outline } = tokensOf(tree);
  const [offset, trees] = [tree.start + 1, tree.children.filter(({ type }) => type === 'token_tree')];
  let [from, next] = [0, 0];
  let pattern: Syntax | undefined;
  for (const { 0: separator, index } of [...outline.matchAll(SEPARATOR), { 0: '', index: text.length }]) {
    const [piece, words] = [text.slice(from, index), outline.slice(from, index)];
    const line = tree.source.lineAt(offset + from);
    const first = next;
    while (next < trees.length && trees[next]!.start < offset + index) next++;
    from = index + separator.length;
    if (isSelect && separator === '=') pattern = parseBlock(`let ${piece}\n=0;`, line)?.children[0]?.get('pattern');
    else if (/[a-z({[]/i.test(words) && !(/^[:=]$/.test(separator) && /^\s*[\w.]+\s*$/.test(words))) {
      const [node] = parseBetween('[', piece.replace(/^\s*[%?]/, blank), '];', line)?.[0]?.children[0]?.children ?? [];
      if (node) bindPattern(cx, pattern, cx.part(lowerArgument(cx, node, false), 'Await'));
      else {
        // Among them may be names that the macro binds.
        for (const word of words.match(/\b[a-z_]\w*\b(?!\s*(\(|::|!))/g) ?? [])
          if (!cx.locals.find(word)) cx.bindLocal(word, UNKNOWN_EXPR);
        for (const inner of trees.slice(first, next)) lowerTokens(cx, inner, '');
      }
      pattern = undefined;
    }
  }
}

/** Yields the values of the arguments, where they are a list of expressions, or the value of statements. */
export function lowerTokens(cx: RustLowering, tree: Syntax, macro: string): ExprId[] {
  const tokens = tokensOf(tree);
  const { text, outline, line } = tokens;
  if (tree.children.every(({ type }) => type.endsWith('literal'))) return [];
  const comma = outline.indexOf(',');
  if (TAKES_A_PATTERN.test(macro) && comma >= 0) {
    const end = outline.indexOf(',', comma + 1);
    const arm = text.slice(comma + 1, end < 0 ? undefined : end);
    const block = parseBlock(`match (${text.slice(0, comma)}) {${arm}\n=> 0}`, line);
    if (block) return (cx.value(block), []);
  }
  const isValue = FORMATS.test(macro) || TAKES_VALUES.test(macro);
  const list = listIn(tokens);
  if (list) return list.map((node) => lowerArgument(cx, node, isValue));
  const block = /;|^\s*(#|(let|if|for|fn|impl|match|while|pub|mod|struct|enum)\b)/.test(outline)
    ? parseBlock(text, line)
    : undefined;
  if (block) return [cx.value(block)];
  cx.locals.inBlock(() => lowerPieces(cx, tree, macro.startsWith('select')));
  return [];
}

/** `"{LIMIT}"` reads a constant. */
function lowerFormatString(cx: RustLowering, tree: Syntax): void {
  for (const { type, text, start } of tree.children) {
    for (const { 1: name, index } of type.endsWith('string_literal')
      ? text.matchAll(/\{\{|\{([A-Z][A-Z\d_]+)[:}]/g)
      : [])
      if (name && !cx.locals.find(name))
        cx.builder.site('read', lowerSegments(cx, [name]), tree.source.lineAt(start + index));
  }
}

export function lowerMacroCall(cx: RustLowering, node: Syntax): ExprId {
  const { builder } = cx;
  const path = node.get('macro');
  const tree = node.find('token_tree');
  const segments = path ? segmentsOf(path).segments : [];
  const name = segments.pop() ?? '';
  const values = tree && !QUOTES.test(name) ? lowerTokens(cx, tree, name) : [];
  if (tree && FORMATS.test(name)) lowerFormatString(cx, tree);
  if (segments.length === 0 && cx.locals.find(name + MACRO)) return UNKNOWN_EXPR;
  const callee = lowerSegments(cx, [...segments, name + MACRO]);
  const call = cx.addCall({ kind: 'call', callee, args: [], line: node.line }, () => values);
  if (name === 'vec') {
    const list = cx.tableCall('$list', ...values.slice(0, 1));
    if (tree?.children.length === 0) cx.emptyCollections.set(list, 'list');
    return list;
  }
  if (name === 'join' || name === 'try_join') {
    const items = values
      .map((value) => cx.part(value, 'Await'))
      .map((value) => (name === 'join' ? value : cx.part(value, 'Try')));
    const all = cx.tableCall('$same', builder.add({ kind: 'array', items }));
    return name === 'join' ? all : cx.tableCall('Ok', all);
  }
  if (name === 'dbg' || name === 'pin') return cx.held(values[0] ?? UNKNOWN_EXPR);
  if (name === 'try' || name === 'ready') return cx.part(values[0] ?? UNKNOWN_EXPR, name === 'try' ? 'Try' : 'Ready.0');
  if (NEVER_RETURNS.test(name)) return builder.literal(null);
  if (/^(format|concat|env|stringify|include_str)$/.test(name))
    return cx.valueOfType(cx.tableType(name === 'format' ? 'String' : 'str'));
  if (name === 'json') return cx.valueOfType(cx.tableType('Value'));
  if (/^write(ln)?$/.test(name)) return cx.valueOfType(cx.tableType('Result'));
  return TAKES_A_PATTERN.test(name) || name === 'cfg' ? builder.primitive('other') : call;
}
