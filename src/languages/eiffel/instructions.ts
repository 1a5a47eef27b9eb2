// Instructions and assertions.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import { readArguments, readCreationCall, skipRegion } from './calls';
import { atExpression, readChain, readExpression } from './expressions';
import { readAcross, readLoop, readSymbolicLoop } from './iterations';
import type { EiffelLowering } from './lowering';
import { readBracedType, readType } from './types';

/** Yields how many clauses there are. A tag with only a comment after it is one. */
export function readAssertions(cx: EiffelLowering): number {
  const { tokens } = cx;
  const atTag = (): boolean => tokens.next.kind === 'name' && tokens.ahead(1).text === ':';
  for (let count = 0; ; count++) {
    tokens.pastSemicolons();
    const isTagged = atTag();
    if (isTagged) tokens.position += 2;
    if (tokens.accept('class')) continue;
    if (atExpression(cx) && !atTag()) readExpression(cx);
    else if (!isTagged) return count;
  }
}

/** After `if`, for an instruction or an expression. */
export function readConditional<Branch>(cx: EiffelLowering, readBranch: () => Branch): Branch[] {
  const { tokens } = cx;
  const branches: Branch[] = [];
  do {
    readExpression(cx);
    tokens.expect('then');
    branches.push(readBranch());
  } while (tokens.accept('elseif'));
  if (tokens.accept('else')) branches.push(readBranch());
  tokens.expect('end');
  return branches;
}

/** After `inspect`, for an instruction or an expression. */
export function readInspect<Branch>(cx: EiffelLowering, readBranch: () => Branch): Branch[] {
  const { tokens } = cx;
  const branches: Branch[] = [];
  readExpression(cx);
  while (tokens.accept('when')) {
    while (!tokens.accept('then')) if (!tokens.accept(',') && !tokens.accept('..')) readExpression(cx);
    branches.push(readBranch());
  }
  if (tokens.accept('else')) branches.push(readBranch());
  tokens.expect('end');
  return branches;
}

/** What an assignment or a creation writes to. */
function readVariable(cx: EiffelLowering): ExprId {
  const { tokens } = cx;
  if (tokens.accept('result')) return cx.locals.get('result') ?? UNKNOWN_EXPR;
  const { text, line } = tokens.name();
  return cx.locals.get(text) ?? cx.callOn(cx.current, text, line);
}

function readCreation(cx: EiffelLowering, type: ExprId | undefined): void {
  const variable = readVariable(cx);
  readCreationCall(cx, type === undefined ? variable : cx.valueOf(type), cx.tokens.last.line);
}

function readBlock(cx: EiffelLowering): void {
  readCompound(cx);
  cx.tokens.expect('end');
}

/** Each reads what follows its first token. */
const INSTRUCTIONS: Record<string, (cx: EiffelLowering) => void> = {
  if: (cx) => readConditional(cx, () => readCompound(cx)),
  inspect: (cx) => readInspect(cx, () => readCompound(cx)),
  across: readAcross,
  retry() {},
  create(cx) {
    skipRegion(cx);
    readCreation(cx, cx.tokens.at('{') ? readBracedType(cx, 'none') : undefined);
  },
  '!'(cx) {
    const type = cx.tokens.at('!') ? undefined : readType(cx, 'none');
    cx.tokens.expect('!');
    readCreation(cx, type);
  },
  '⟳'(cx) {
    readSymbolicLoop(cx, () => readCompound(cx));
    cx.tokens.expect('⟲');
  },
  check(cx) {
    readAssertions(cx);
    cx.tokens.accept('then');
    readBlock(cx);
  },
  debug(cx) {
    if (cx.tokens.next.indent < 0 || cx.tokens.ahead(1).kind === 'string') readArguments(cx);
    readBlock(cx);
  },
  separate(cx) {
    const { tokens } = cx;
    tokens.list(() => {
      const value = readExpression(cx);
      tokens.expect('as');
      cx.locals.set(tokens.name().text, value);
    });
    tokens.expect('do');
    readBlock(cx);
  },
};

function readAssignmentOrCall(cx: EiffelLowering): void {
  const { tokens } = cx;
  if (/^[:?]=$/.test(tokens.ahead(1).text)) readVariable(cx);
  else readChain(cx);
  if (tokens.accept(':=') || tokens.accept('?=')) readExpression(cx);
}

export function readCompound(cx: EiffelLowering): void {
  const { tokens } = cx;
  for (;;) {
    const { kind, text } = tokens.pastSemicolons();
    if (kind === 'sign' && Object.hasOwn(INSTRUCTIONS, text)) INSTRUCTIONS[tokens.take().text]!(cx);
    else if (text === 'from') readLoop(cx);
    else if (text === '@') readExpression(cx);
    else if (atExpression(cx)) readAssignmentOrCall(cx);
    else return;
  }
}
