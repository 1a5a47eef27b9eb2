// Drops or replaces the tokens that the grammar cannot read, wherever they stand.
import { CPP_ONLY, isReserved, looksLikeMacro, type Token, tokenAt } from './tokens';

/** Attributes and assembler say nothing of names. */
const NOISE =
  /^(__attribute(__)?|__declspec|_?_[pP]ragma|alignas|_Alignas|(__)?asm(__)?|__(std|fast)call|__cdecl|(__)?restrict(__)?|__extension__|_Noreturn|_Thread_local|__thread|_Nullable|_Nonnull|absl_(nonnull|nullable|nullability_unknown)|_Complex|__ptr(32|64))$/;
const LONGEST_CHAIN = 50;
const SPELLINGS = new Map([
  ['typeof', 'decltype'],
  ['__typeof', 'decltype'],
  ['__typeof__', 'decltype'],
  ['_Static_assert', 'static_assert'],
]);

export function showsCpp({ text }: Token, at: number, tokens: Token[]): boolean {
  if (text === '::') return true;
  const next = tokens[at + 1];
  if (!next || !CPP_ONLY.has(text)) return false;
  return next.kind === 'word' || (text === 'operator' ? !/^[,;)]$/.test(next.text) : /^([<{:]|->)$/.test(next.text));
}

/** `nameOf` takes the sign off again. */
function nameInC(word: string): string {
  return CPP_ONLY.has(word) ? `${word}$` : (SPELLINGS.get(word) ?? word);
}

function closerOf(code: Token[], opener: number): number | undefined {
  for (let at = opener, depth = 0; at < code.length && code[at]!.text !== ';'; at++) {
    depth += /^[([]$/.test(code[at]!.text) ? 1 : /^[)\]]$/.test(code[at]!.text) ? -1 : 0;
    if (depth === 0) return at;
  }
  return undefined;
}

/** The last token of the noise that begins here, if any does. */
function endOfNoise(code: Token[], start: number, isC: boolean): number | undefined {
  const { text, kind } = code[start]!;
  const next = code[start + 1];
  if (text === '[') return next?.text === '[' ? closerOf(code, start) : undefined;
  if (text === '@') {
    // A header may be Objective-C's.
    const isList = next?.text === 'class' || next?.text === 'import' || /^[;,]$/.test(code[start + 3]?.text ?? '');
    if (!/^(class|import|interface|protocol|implementation)$/.test(next?.text ?? '')) return undefined;
    let at = start + 1;
    while (at < code.length && (isList ? code[at]!.text !== ';' : code[at - 1]!.text + code[at]!.text !== '@end')) at++;
    return at;
  }
  // The address of a label, and a jump to one.
  if (text === '&&' ? /^[=,{]$/.test(code[start - 1]?.text ?? '') : text === 'goto' && next?.text === '*') return start;
  if (kind !== 'word') return undefined;
  const isHint =
    text === 'typename'
      ? /^(::|<)$/.test(code[start + 2]?.text ?? '')
      : text === 'template' && /^(\.|->|::)$/.test(code[start - 1]?.text ?? '');
  if (isHint && !isC) return start;
  if (next?.text === 'friend' && isReserved(text)) return start;
  if (!isC && next?.kind === 'word' && /^(emit|Q_EMIT|export)$/.test(text)) return start;
  if (!NOISE.test(text)) return undefined;
  let at = start;
  if (text.includes('asm')) while (/volatile|goto/.test(code[at + 1]?.text ?? '')) at++;
  return code[at + 1]?.text !== '(' || /call|cdecl|extension/.test(text) ? at : closerOf(code, at + 1);
}

/** As in `"version " VERSION`. A word that follows without a space may be the suffix of a literal. */
function joinsText(before: Token, token: Token): boolean {
  const isName = ({ kind, text }: Token): boolean => kind === 'word' && !isReserved(text) && text !== 'compl';
  if (token.text.endsWith('"')) return before.text === ')' || isName(before);
  return before.text.endsWith('"') && isName(token) && (token.after !== 'token' || /^[A-Z]/.test(token.text));
}

/** As in `case 1 ... 9`. */
function isRange(before: Token | undefined, after: Token | undefined, isC: boolean): boolean {
  return !!before && !!after && before.kind !== 'sign' && after.kind !== 'sign' && (isC || after.kind !== 'word');
}

/** The closing bracket of a macro around the head of a function: `UNUSED(static void run(int job)) {`. */
function endOfWrapper(code: Token[], at: number): number | undefined {
  const token = code[at]!;
  const isCall = token.after === 'margin' && code[at + 1]?.text === '(' && looksLikeMacro(token.text);
  if (!isCall || !/^(static|extern|inline)$/.test(code[at + 2]?.text ?? '')) return undefined;
  const end = closerOf(code, at + 1);
  return end !== undefined && code[end - 1]!.text === ')' ? end : undefined;
}

export function tidyTokens(code: Token[], isC: boolean): Token[] {
  const kept: Token[] = [];
  let elseIfs = 0;
  let wrapperEnd: number | undefined;
  for (let at = 0; at < code.length; at++) {
    const token = code[at]!;
    const opened = endOfWrapper(code, at);
    wrapperEnd = opened ?? wrapperEnd;
    const end = opened !== undefined ? at + 1 : at === wrapperEnd ? at : endOfNoise(code, at, isC);
    if (end !== undefined) {
      at = end;
      continue;
    }
    // Each `else if` nests in the one before, and some chains have hundreds.
    if (token.text === 'else' && code[at + 1]?.text === 'if' && ++elseIfs % LONGEST_CHAIN === 0) continue;
    // A pointer to a member is read as any other, and what it leads to is not known.
    if (token.text === '*') while (kept.at(-1)?.text === '::' && kept.at(-2)?.kind === 'word') kept.length -= 2;
    else if (token.text === '->*' && kept.at(-1)?.text !== 'operator') token.text = '||';
    else if (token.text === '...' && isRange(code[at - 1], code[at + 1], isC)) token.text = '+';
    else if (token.text === '>>' && /^(,|::|>>?)$/.test(code[at + 1]?.text ?? '')) {
      kept.push(tokenAt(token, '>'), tokenAt(token, '>'));
      continue;
    } else if (token.text === '_Atomic' && code[at + 1]?.text === '(') token.text = 'ATOMIC';
    else if (isC && token.kind === 'word') token.text = nameInC(token.text);
    const before = kept.at(-1);
    const isAtText = before && (token.kind === 'string' || before.kind === 'string');
    if (isAtText && !/^(operator|extern)$/.test(kept.at(-2)?.text ?? '') && joinsText(before, token))
      kept.push(tokenAt(before, '+'));
    kept.push(token);
  }
  return kept;
}
