// Types, and the declarations of names that have one.
import { type ExprId, type ExprOf, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { FILE_NODE } from '../../model/facts';
import type { EiffelLowering } from './lowering';
import { key } from './terms';

const MARKS = new Set(['attached', 'detachable', 'separate', 'expanded', 'frozen', 'variant', '?', '!']);

/** The type that a feature has in whichever class `owner` turns out to be, since an heir may redefine it. */
function typeOfFeature({ builder }: EiffelLowering, owner: ExprId, name: string): ExprId {
  return builder.shared(`${owner} like ${name}`, {
    kind: 'indexed',
    object: owner,
    key: builder.add({ kind: 'literal', value: name }),
  });
}

function readAnchored(cx: EiffelLowering): ExprId {
  const { tokens, builder } = cx;
  let type: ExprId;
  if (tokens.at('{')) type = readBracedType(cx);
  else if (tokens.accept('current')) type = cx.typeOf(cx.current);
  else {
    const { text, line } = tokens.name();
    const local = cx.locals.get(text);
    if (local === undefined) builder.site('test', builder.member(cx.current, text), line);
    type =
      local === undefined
        ? typeOfFeature(cx, cx.typeOf(cx.current), key.version(cx.className, text))
        : cx.typeOf(local);
  }
  while (tokens.accept('.')) {
    const { text, line } = tokens.name();
    builder.site('test', builder.member(cx.valueOf(type), text), line);
    type = typeOfFeature(cx, type, text);
  }
  return type;
}

/** Whether `a, b:` comes next. */
function atNames({ tokens }: EiffelLowering): boolean {
  let count = 0;
  while (tokens.ahead(count).kind === 'name' && tokens.ahead(count + 1).text === ',') count += 2;
  return tokens.ahead(count).kind === 'name' && tokens.ahead(count + 1).text === ':';
}

/** Reads `a, b: T; c: U`, which may be empty. */
export function readEntities(cx: EiffelLowering, declare: (name: string, type: ExprId) => void): void {
  const { tokens } = cx;
  while (tokens.pastSemicolons().kind === 'name') {
    const names = tokens.list(() => tokens.name().text);
    tokens.expect(':');
    const type = readType(cx);
    for (const name of names) declare(name, type);
  }
}

export function readLocals(cx: EiffelLowering): void {
  readEntities(cx, (name, type) => cx.locals.set(name, cx.valueOf(type)));
}

function readLabelledTuple(cx: EiffelLowering): ExprId {
  const members: Slot[] = [];
  readEntities(cx, (name, type) =>
    members.push({ name, node: FILE_NODE, type }, { name: key.assigner(name), node: FILE_NODE }),
  );
  cx.tokens.expect(']');
  return cx.builder.add({ kind: 'shape', members, extends: [cx.classType('TUPLE')] });
}

/** `use` is that of the class at its head, and `none` leaves the edge to the caller. */
export function readType(cx: EiffelLowering, use: 'type' | 'inherit' | 'none' = 'type'): ExprId {
  const { tokens, builder } = cx;
  while (MARKS.has(tokens.next.text)) tokens.take();
  if (tokens.accept('like')) return readAnchored(cx);
  const { text, line } = tokens.name();
  const name = text.toUpperCase();
  const formal = cx.formalGenerics.get(name);
  if (formal !== undefined) return formal;
  if (use !== 'none') builder.site(use, cx.classType(name), line);
  if (!tokens.accept('[')) return cx.classType(name);
  if (name === 'TUPLE' && (tokens.at(';') || atNames(cx))) return readLabelledTuple(cx);
  const args = tokens.listUpTo(']', () => readType(cx));
  // The types of an agent's arguments are spread out before that of its result.
  return cx.classType(name, name === 'FUNCTION' ? [cx.classType('TUPLE'), args.at(-1) ?? UNKNOWN_EXPR] : args);
}

export function readBracedType(cx: EiffelLowering, use?: 'none'): ExprId {
  cx.tokens.expect('{');
  const type = readType(cx, use);
  cx.tokens.expect('}');
  return type;
}

function skipToEnd({ tokens }: EiffelLowering, opener: string): void {
  if (!tokens.accept(opener)) return;
  tokens.skipUntil(({ text }) => text === 'end');
  tokens.take();
}

function readConstraint(cx: EiffelLowering): ExprId {
  const readOne = (): ExprId => {
    const type = readType(cx);
    if (!cx.tokens.at('rename')) return type;
    skipToEnd(cx, 'rename');
    // Its features are not followed under their new names.
    return UNKNOWN_EXPR;
  };
  const parts = cx.tokens.accept('{') ? cx.tokens.listUpTo('}', readOne) : [readOne()];
  skipToEnd(cx, 'create');
  return parts.length === 1 ? parts[0]! : cx.builder.add({ kind: 'intersection', parts });
}

/** A constraint may name a formal that comes after it, so all are declared first. */
function declareFormals(cx: EiffelLowering): void {
  const { tokens, builder } = cx;
  let isNameDue = true;
  for (let count = 0, depth = 0; depth >= 0 && tokens.ahead(count).kind !== 'end'; count++) {
    const { text, kind } = tokens.ahead(count);
    if (/^([[{]|create|rename)$/.test(text)) depth++;
    else if (/^([\]}]|end)$/.test(text)) depth--;
    else if (depth === 0 && text === ',') isNameDue = true;
    else if (isNameDue && kind === 'name' && text !== 'reference') {
      cx.formalGenerics.set(text.toUpperCase(), builder.add({ kind: 'typeParameter' }));
      isNameDue = false;
    }
  }
}

export function readFormalGenerics(cx: EiffelLowering): void {
  const { tokens } = cx;
  if (!tokens.accept('[')) return;
  declareFormals(cx);
  cx.members.expr.typeParameters = tokens.listUpTo(']', () => {
    while (MARKS.has(tokens.next.text) || tokens.at('reference')) tokens.take();
    const id = cx.formalGenerics.get(tokens.name().text.toUpperCase()) ?? tokens.fail();
    const formal = cx.builder.expr(id) as ExprOf<'typeParameter'>;
    formal.constraint = tokens.accept('->') ? readConstraint(cx) : cx.classType('ANY');
    return id;
  });
}
