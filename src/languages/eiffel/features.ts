// The features of a class, as its members.
import { type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import type { Declaration } from '../../model/facts';
import { readExtendedName, readFeatureName } from './calls';
import { readExpression } from './expressions';
import type { EiffelLowering } from './lowering';
import { atRoutine, readRoutine, readSignature, type Routine, skipNotes, skipObsolete } from './routines';
import { DEFERRED, key, TAKES_ARGUMENTS } from './terms';

interface Feature {
  slot: Slot;
  declaration: Declaration;
  aliases: string[];
}

function declareFeature(cx: EiffelLowering): Feature {
  const { tokens, builder } = cx;
  const { line } = tokens.next;
  tokens.accept('frozen');
  const first = tokens.next;
  const { name, aliases } = readExtendedName(cx);
  const node = builder.declare(name === first.text ? tokens.written(first) : name, 'method', line, line);
  const slot = Object.assign(cx.members.slot(name, false, name), { own: true, node, value: UNKNOWN_EXPR });
  return { slot, declaration: builder.facts.declarations[node]!, aliases };
}

/** An indirect key is a member whose one trait is the name of the feature that it leads to. */
function addKey({ members }: EiffelLowering, name: string, feature: string): void {
  members.slot(name, false, feature).traits = [feature];
}

/** Undefined for a plain attribute or a constant. */
function readValue(cx: EiffelLowering): Routine | undefined {
  const { tokens } = cx;
  const hasSign = tokens.accept('=') || tokens.accept('is');
  if (hasSign && tokens.accept('unique')) return undefined;
  const { position } = tokens;
  skipNotes(tokens);
  skipObsolete(tokens);
  if (atRoutine(cx)) return readRoutine(cx);
  // Those were the notes that end the class.
  tokens.position = position;
  if (hasSign) readExpression(cx);
  return undefined;
}

function readRest(cx: EiffelLowering, features: Feature[]): void {
  const { tokens, members } = cx;
  const first = tokens.next;
  const { type, takesArguments } = readSignature(cx);
  const assigner = tokens.next.indent < 0 && tokens.accept('assign') ? readFeatureName(cx) : undefined;
  const traits = takesArguments ? [TAKES_ARGUMENTS] : [];
  for (const { slot, aliases } of features) {
    Object.assign(slot, { type, traits });
    members.offer(slot.name, tokens.written(first, tokens.last));
    for (const alias of aliases) addKey(cx, takesArguments ? alias : key.unary(alias), slot.name);
    if (assigner) addKey(cx, key.assigner(slot.name), assigner);
  }
  const routine = readValue(cx);
  if (!routine && (type === undefined || takesArguments)) tokens.fail();
  const { form = 'attribute', preconditions = 0, postconditions = 0 } = routine ?? {};
  if (form === 'deferred') traits.push(DEFERRED);
  for (const { slot, declaration } of features) {
    members.offer(slot.name, form);
    if (form === 'deferred') members.offer('*', slot.name);
    if (form === 'attribute') declaration.kind = 'property';
    if (preconditions + postconditions > 0) declaration.contracts = { preconditions, postconditions, invariants: 0 };
  }
}

/** `a, b do … end` declares two features with the same code. */
function shareSites({ builder }: EiffelLowering, synonyms: Feature[], firstSite: number): void {
  const sites = builder.facts.sites.slice(firstSite);
  for (const { slot } of synonyms)
    builder.within(slot.node, () => sites.forEach(([use, expr, line]) => builder.site(use, expr, line)));
}

/** After a syntax error, the next feature is the next name that is indented no more than this one. */
export function readFeature(cx: EiffelLowering): void {
  const { tokens, builder } = cx;
  const depth = Math.max(tokens.next.indent, 0);
  const firstSite = builder.facts.sites.length;
  let features: Feature[] = [];
  const read = (): void => {
    features = tokens.list(() => declareFeature(cx));
    const { name, node } = features[0]!.slot;
    cx.feature = name;
    cx.locals = new Map();
    builder.within(node, () => readRest(cx, features));
    shareSites(cx, features.slice(1), firstSite);
  };
  cx.attempt(read, () =>
    tokens.skipUntil(
      ({ kind, text, indent }) =>
        text === 'feature' ||
        (indent >= 0 && indent <= depth && (kind === 'name' || /^(frozen|invariant)$/.test(text))) ||
        (text === 'end' && tokens.ahead(1).kind === 'end'),
    ),
  );
  for (const { declaration } of features) declaration.endLine = tokens.last.line;
}
