// The class that a file holds.
import { UNKNOWN_EXPR } from '../../model/expressions';
import type { Declaration } from '../../model/facts';
import type { FactsBuilder } from '../facts-builder';
import { readFeature } from './features';
import { readAssertions } from './instructions';
import { EiffelLowering } from './lowering';
import { readParents } from './parents';
import { skipNotes, skipObsolete } from './routines';
import { CLASSES, type ClassScope, type Parent } from './terms';
import { Tokens } from './tokens';
import { readFormalGenerics, readType } from './types';

const CLASS_MARK = /^(deferred|expanded|frozen|external|once|separate)$/;
/** Those of AutoTest and of Gobo, and a project's own that are named after them. */
const TEST_BASE = /(^|_)TEST_(SET|CASE)(_|$)/;

function skipToFeatures(tokens: Tokens): void {
  tokens.skipUntil(({ text }) => text === 'feature' || text === 'invariant');
}

/** `make ({T}), to_t: {T}`. Where values are converted is not worked out, so each is an unresolved call. */
function readConverters(cx: EiffelLowering): void {
  const { tokens } = cx;
  tokens.list(() => {
    const { text, line } = tokens.name();
    cx.callOn(UNKNOWN_EXPR, text, line);
    if (!tokens.accept('(')) tokens.expect(':');
    tokens.expect('{');
    tokens.listUpTo('}', () => readType(cx));
    tokens.accept(')');
  });
}

function skipClients(tokens: Tokens): void {
  if (tokens.accept('{')) tokens.listUpTo('}', () => tokens.name());
}

function readHeader(cx: EiffelLowering, parents: Parent[]): void {
  const { tokens } = cx;
  readFormalGenerics(cx);
  if (tokens.accept('alias')) tokens.acceptKind('string');
  skipObsolete(tokens);
  readParents(cx, parents);
  while (tokens.accept('create') || tokens.accept('creation')) {
    skipClients(tokens);
    while (tokens.acceptKind('name') ?? tokens.accept(','));
  }
  if (tokens.accept('convert')) readConverters(cx);
}

/** Only Gobo's compiler allows several in a file. */
function skipFurtherClasses({ tokens, builder }: EiffelLowering): true {
  skipNotes(tokens);
  while (CLASS_MARK.test(tokens.next.text)) tokens.take();
  tokens.expect('class');
  builder.problem('read in part: only the first class of a file is read', tokens.last.line);
  tokens.skipUntil(() => false);
  return true;
}

/** Yields the number of the invariant's clauses. */
function readBody(cx: EiffelLowering): number {
  const { tokens } = cx;
  let invariants = 0;
  let isClosed = false;
  const readPart = (): void => {
    if (tokens.accept('feature')) skipClients(tokens);
    else if (tokens.accept('invariant')) {
      cx.locals = new Map();
      invariants += readAssertions(cx);
    } else if (tokens.at('note') || tokens.at('indexing')) skipNotes(tokens);
    else {
      tokens.expect('end');
      isClosed = tokens.pastSemicolons().kind === 'end' || skipFurtherClasses(cx);
    }
  };
  while (tokens.pastSemicolons().kind !== 'end') {
    if (tokens.next.kind === 'name' || tokens.at('frozen')) readFeature(cx);
    else cx.attempt(readPart, () => skipToFeatures(tokens));
  }
  if (!isClosed && cx.builder.problems.length === 0) cx.builder.problem('syntax error', tokens.last.line);
  return invariants;
}

function addContracts([whole, ...features]: Declaration[], invariants: number): void {
  const total = { preconditions: 0, postconditions: 0, invariants };
  for (const { contracts } of features) {
    total.preconditions += contracts?.preconditions ?? 0;
    total.postconditions += contracts?.postconditions ?? 0;
  }
  if (Object.values(total).some(Boolean)) whole!.contracts = total;
}

function readClass(cx: EiffelLowering, isDeferred: boolean): void {
  const { tokens, builder, members, className: name } = cx;
  const parents: Parent[] = [];
  const first = tokens.next;
  cx.attempt(
    () => readHeader(cx, parents),
    () => skipToFeatures(tokens),
  );
  builder.offerName(name, builder.facts.declarations[0]!.name + tokens.written(first, tokens.last));
  members.expr.bases = parents.filter((parent) => parent.name !== 'ANY').map(({ type }) => type);
  if (parents.length === 0 && name !== 'ANY')
    parents.push({ name: 'ANY', type: cx.classType('ANY'), renames: [], undefines: [] });
  builder.setScope({ name, parents } satisfies ClassScope);
  const invariants = readBody(cx);
  addContracts(builder.facts.declarations, invariants);
  if (!isDeferred && parents.some((parent) => TEST_BASE.test(parent.name)))
    for (const declaration of builder.facts.declarations) declaration.isTest = true;
}

export function lowerClassFile(builder: FactsBuilder, text: string): void {
  const tokens = new Tokens(text);
  if (tokens.next.kind === 'end') return;
  tokens.skipUntil((token) => token.text === 'class' && tokens.ahead(1).kind === 'name');
  if (!tokens.at('class')) return builder.problem('not read: it declares no Eiffel class');
  const isDeferred = tokens.last.text === 'deferred';
  const { line } = CLASS_MARK.test(tokens.last.text) ? tokens.last : tokens.next;
  tokens.take();
  const written = tokens.written(tokens.take());
  const name = written.toUpperCase();
  const node = builder.declare(written, 'class', line, tokens.ahead(Infinity).line);
  builder.within(node, () => {
    const cx = new EiffelLowering(builder, tokens, name);
    builder.slots.set(name, { name, node, own: true, value: cx.members.id, declares: [cx.members.id] });
    builder.publish(CLASSES, name);
    readClass(cx, isDeferred);
  });
}
