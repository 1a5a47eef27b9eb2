// From the text of a file to its syntax. Tidying keeps each token on its line.
import { ERROR, parseTree } from '../tree/parse';
import type { Syntax } from '../tree/syntax';
import { type Preprocessed, preprocess } from './directives';
import { isHeader } from './keys';
import { DeclarationTidier, type Surroundings } from './tidy-declarations';
import { TokenList } from './token-list';
import { CPP_ONLY, type Token, tokenize } from './tokens';

export interface ReadFile extends Omit<Preprocessed, 'code'> {
  isC: boolean;
  declarations: [Syntax, Surroundings][];
  namespaces: string[];
  errorLine?: number;
}

/** The grammar takes a form feed for space. */
const DECLARATION_START = /(?=\f)/;
const NOISE =
  /^(__attribute(__)?|__declspec|_?_[pP]ragma|alignas|_Alignas|(__)?asm(__)?|__(std|fast)call|__cdecl|(__)?restrict(__)?|__extension__|_Noreturn|_Thread_local|__thread|_Nullable|_Nonnull|_Complex)$/;
const SPELLINGS = new Map([
  ['typeof', 'decltype'],
  ['__typeof', 'decltype'],
  ['__typeof__', 'decltype'],
  ['_Static_assert', 'static_assert'],
]);

function showsCpp({ text }: Token, at: number, tokens: Token[]): boolean {
  if (text === '::') return true;
  const next = tokens[at + 1];
  if (!next || !CPP_ONLY.has(text)) return false;
  return next.kind === 'word' || (text === 'operator' ? !/^[,;)]$/.test(next.text) : /^([<{:]|->)$/.test(next.text));
}

/** Attributes and assembler say nothing of names. */
function withoutNoise(code: Token[], isC: boolean): Token[] {
  const kept: Token[] = [];
  for (let at = 0; at < code.length; at++) {
    const token = code[at]!;
    // A pointer to a member is read as any other.
    if (token.text === '*') while (kept.at(-1)?.text === '::' && kept.at(-2)?.kind === 'word') kept.length -= 2;
    const isAttribute = token.text === '[' && code[at + 1]?.text === '[';
    if (!isAttribute && (token.kind !== 'word' || !NOISE.test(token.text))) {
      if (token.kind === 'word') token.text = isC ? nameInC(token.text) : token.text;
      kept.push(token);
      continue;
    }
    if (token.text.includes('asm')) while (/volatile|goto/.test(code[at + 1]?.text ?? '')) at++;
    if (!isAttribute && (code[at + 1]?.text !== '(' || /call|cdecl|extension/.test(token.text))) continue;
    for (let depth = 1, first = isAttribute ? at : ++at; depth > 0 && ++at < code.length && at > first;)
      depth += /^[([]$/.test(code[at]!.text) ? 1 : /^[)\]]$/.test(code[at]!.text) ? -1 : 0;
  }
  return kept;
}

/** `nameOf` takes the sign off again. */
function nameInC(word: string): string {
  return CPP_ONLY.has(word) ? `${word}$` : (SPELLINGS.get(word) ?? word);
}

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
    const isLiteral = token.text !== '' && (token.kind === 'string' || token.kind === 'number');
    text += token.prefix + (isLiteral ? (token.text.endsWith('"') ? '"s"' : '0') : token.text) + token.suffix;
  }
  return [text, positions];
}

/** A macro may be given anything, so an error among arguments need not be one. */
function firstError(node: Syntax): Syntax | undefined {
  if (node.type === ERROR) return node;
  if (node.type === 'argument_list' || node.type === 'static_assert_declaration') return undefined;
  for (const child of node.children) {
    const error = firstError(child);
    if (error) return error;
  }
  return undefined;
}

export function readFile(path: string, source: string): ReadFile {
  const { code, includes, macros } = preprocess(tokenize(source));
  const isC = path.endsWith('.c') || (isHeader(path) && /\.h$/i.test(path) && !code.some(showsCpp));
  const list = new TokenList(withoutNoise(code, isC));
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
  return { includes, macros, isC, declarations, namespaces, errorLine: list.errorLine ?? error?.line };
}
