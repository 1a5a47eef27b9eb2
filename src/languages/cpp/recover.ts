// The grammar cannot read all that templates and macros allow, and one member can cost it a whole class. So each
// declaration near an error is tried alone, and what fails is set aside, where its calls are still found.
import { ERROR, parseTree } from '../tree/parse';
import type { Syntax } from '../tree/syntax';
import type { Piece } from './tidy-declarations';
import type { TokenList } from './token-list';
import { looksLikeMacro, type Token } from './tokens';
import { written } from './written';

export interface Recovery {
  setAside: Token[];
  /** The first line that is wrong, or whose function is lost. */
  errorLine?: number;
}

interface Attempt {
  errors: Syntax[];
  /** All lie in the body of a function that is otherwise read. */
  isConfined: boolean;
  isRuined: boolean;
}

const NEEDS_OPERAND = /^([-+/%=.?]|[!=]=|<<|->|\|\|)$/;

/** A macro may be given anything, so an error among arguments need not be one. */
function errorsIn(node: Syntax, found: Syntax[] = []): Syntax[] {
  if (node.type === ERROR) found.push(node);
  else if (node.type !== 'argument_list' && node.type !== 'static_assert_declaration')
    for (const child of node.children) errorsIn(child, found);
  return found;
}

/** Whether templates or macros may be to blame, and not the code. */
function mayBeValid(tokens: Token[]): boolean {
  const isWrong = ({ text }: Token, at: number): boolean =>
    text === '@' || (text === ';' && NEEDS_OPERAND.test(tokens[at - 1]?.text ?? ''));
  const isSuspect = ({ text }: Token): boolean => /^(::|template|decltype)$/.test(text) || looksLikeMacro(text);
  return tokens.some(isSuspect) && !tokens.some(isWrong);
}

function tryAlone({ tokens }: TokenList, { from, to, isMember }: Piece): Attempt {
  const [text] = written(tokens.slice(from, to), undefined, tokens[from]!.line);
  const { root } = parseTree('cpp', isMember ? `struct _ { ${text} };` : text);
  const nodes = (isMember ? root.children[0]?.get('body') : root)?.children ?? [];
  const body = (nodes[0]?.find('function_definition') ?? nodes[0])?.get('body');
  const errors = errorsIn(root);
  const isConfined =
    nodes.length === 1 && !!body && errors.every(({ start, end }) => start > body.start && end < body.end);
  return {
    errors,
    isConfined,
    isRuined: errors.length > 0 && (nodes.length === 0 || nodes.some(({ type }) => type === ERROR)),
  };
}

function recoverPiece(list: TokenList, piece: Piece, recovery: Recovery): void {
  const { from, to, isMember } = piece;
  const { errors, isConfined, isRuined } = tryAlone(list, piece);
  const tokens = list.tokens.slice(from, to);
  const offset = tokens[0]!.line - 1;
  if (piece.isClass) {
    // Its members have had their turn, so only an error that keeps it from being a class counts.
    if (isRuined) recovery.errorLine ??= offset + errors[0]!.line;
    return;
  }
  if (errors.length === 0) return;
  const lines = new Set(
    errors.flatMap(({ line, endLine }) => Array.from({ length: endLine - line + 1 }, (_, i) => offset + line + i)),
  );
  const broken = isConfined ? tokens.filter(({ line }) => lines.has(line)) : tokens;
  const setAside = (some: Token[]): void => some.forEach((token) => recovery.setAside.push({ ...token }));
  let isLost = !mayBeValid(broken);
  let opener = from;
  while (list.next(opener) < to) opener = list.next(opener);
  if (isConfined) setAside(broken);
  else {
    const hasBody = list.text(opener) === '{';
    const body = hasBody ? list.tokens.slice(opener + 1, to - 1) : [];
    setAside(body);
    for (const token of body) token.text = token.prefix = token.suffix = '';
    const isUnread = !hasBody || tryAlone(list, piece).errors.length > 0;
    if (isUnread && isMember) for (const token of tokens) token.text = token.prefix = token.suffix = '';
    isLost ||= hasBody && isUnread;
  }
  if (isLost) recovery.errorLine ??= offset + errors[0]!.line;
}

/** `root` is what the grammar made of the whole list. */
export function recover(list: TokenList, groups: Piece[][], root: Syntax): Recovery {
  const recovery: Recovery = { setAside: [] };
  const broken = root.children.filter((node) => errorsIn(node).length > 0);
  let at = 0;
  for (const pieces of groups) {
    const { from, to } = pieces.at(-1)!;
    while (at < broken.length && broken[at]!.endLine < list.tokens[from]!.line) at++;
    if (at < broken.length && broken[at]!.line <= list.tokens[to - 1]!.line)
      for (const piece of pieces) recoverPiece(list, piece, recovery);
  }
  return recovery;
}
