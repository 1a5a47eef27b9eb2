// Items that are written out inside a macro call, as in `cfg_if!`, `lazy_static!` and `bitflags!`.
import type { Syntax } from '../tree/syntax';
import { blank } from '../tree/unbalanced';
import { type Item, itemsOf } from './lowering';
import { parseBetween, tokensOf } from './tokens';

const BEGINS_AN_ITEM =
  /^\s*(#\s*!?\[\s*\]\s*)*(pub\b\s*(\(\s*\)\s*)?)?((async|unsafe|extern)\s+)*(fn|struct|enum|mod|use|impl|trait|static|const|type|macro_rules)\b/;
const BRANCHES = /^\s*if\s*#/;
const CHOOSES = /(^|::)cfg_\w+$/;
const LAZY = /(?<=\bstatic\s+)ref\b/g;
const FLAGS = /(\bstruct\s+(\w+))\s*:\s*[\w:]+\s*\{/g;

/** `fn f(a in any())` becomes a function that binds `a` and calls `any`. */
function withoutStrategies(text: string, outline: string): string {
  let [code, from] = ['', 0];
  for (const { 0: all, 1: head = '', index } of outline.matchAll(/(\bfn\s+\w+\s*)\(\s*\)\s*\{/g)) {
    const parameters = text.slice(index + head.length, index + all.length - 1);
    const names = parameters.match(/\w+(?=\s+in\b|:\s)/g) ?? [];
    code += `${text.slice(from, index)}${head}() { let (${names.join()}); proptest!${parameters};`;
    from = index + all.length;
  }
  return code + text.slice(from);
}

function itemsIn(tree: Syntax, macro: string): readonly Syntax[] | undefined {
  const { text, outline, line } = tokensOf(tree);
  if (BRANCHES.test(outline) || macro.endsWith('cfg_select'))
    return tree.children.flatMap((branch) => (branch.text.startsWith('{') && itemsIn(branch, '')) || []);
  if (!BEGINS_AN_ITEM.test(outline)) return undefined;
  let code = macro.endsWith('proptest') ? withoutStrategies(text, outline) : text.replace(LAZY, blank);
  if (macro.endsWith('bitflags'))
    code = code
      .replace(FLAGS, (all, head: string, name: string) => {
        const lineBreaks = all.slice(head.length).replace(/[^\n]/g, '');
        return `${head}; impl ::bitflags::BitFlags for ${name} {} impl ${name} {${lineBreaks}`;
      })
      .replace(/(?<=\bconst\s+\w+)(?=\s*=)/g, ': Self');
  if (macro.endsWith('thread_local'))
    code = code.replace(/(\bstatic\s+\w+\s*:)([^=]*)=/g, '$1 ::std::thread::LocalKey<$2> =');
  // `thread_local!` needs no last semicolon.
  return parseBetween('', code, ';', line)?.filter(({ type }) => type !== 'empty_statement');
}

/** The items among some nodes, with those of `extern` blocks and of macro calls. A call comes without its tokens then. */
export function withMacroItems(nodes: readonly Syntax[] = []): Item[] {
  return itemsOf(nodes).flatMap((item) => {
    const { node } = item;
    if (node.type === 'foreign_mod_item') return withMacroItems(node.get('body')?.children);
    const call = node.type === 'expression_statement' ? node.children[0] : node;
    const tree = call?.type === 'macro_invocation' ? call.find('token_tree') : undefined;
    const macro = call?.get('macro')?.text ?? '';
    const inner = tree && !QUOTES.test(macro) ? itemsIn(tree, macro) : undefined;
    if (!inner) return item;
    call!.children = call!.children.filter((child) => child !== tree);
    const isConditional = CHOOSES.test(macro);
    return [item, ...withMacroItems(inner).map((given) => (isConditional ? { ...given, isConditional } : given))];
  });
}

/** Their tokens are not code of this place. */
export const QUOTES = /(^|::)((parse_)?quote(_spanned)?|stringify|cfg|Token)$/;
