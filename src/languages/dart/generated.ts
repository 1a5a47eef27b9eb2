// What the common generators add to a declaration, told from its annotation, since their files are often not committed.
import { type ClassExpr, type ExprId, type FunctionExpr, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { FILE_NODE } from '../../model/facts';
import type { Syntax } from '../tree/syntax';
import type { Declared } from './declarations';
import type { DartLowering } from './lowering';
import { PAGES, RENAMED_PAGES } from './scope';

export function annotationOf({ annotations }: Declared, pattern: RegExp): Syntax | undefined {
  return annotations.find((annotation) => pattern.test(/[\w$]+(?![\w$.])/.exec(annotation.text)?.[0] ?? ''));
}

function givenName(annotation: Syntax): string | undefined {
  return /\bname:\s*['"](\w+)/.exec(annotation.text)?.[1];
}

/** Riverpod 3 drops a `Notifier` at the end of the name, and Riverpod 2 keeps it. */
function providerNames(name: string, annotation: Syntax): string[] {
  const given = givenName(annotation);
  const stem = name.replace(/[A-Za-z]/, (letter) => letter.toLowerCase());
  return given ? [given] : [...new Set([stem, stem.replace(/(?<=.)Notifier$/, '')])].map((start) => `${start}Provider`);
}

function fillProvider(cx: DartLowering, provider: Slot, source: Slot, line: number): void {
  const { builder } = cx;
  const declared = builder.expr(source.value ?? UNKNOWN_EXPR);
  const isClass = declared.kind === 'class';
  const build = isClass ? declared.members.find(({ name }) => name === 'build')?.value : source.value;
  const result = (builder.expr(build ?? UNKNOWN_EXPR) as Partial<FunctionExpr>).returnType ?? UNKNOWN_EXPR;
  const written = builder.expr(result);
  const outer = written.kind === 'typeName' ? builder.expr(written.target) : undefined;
  const isAsync = outer?.kind === 'name' && /^(Future|FutureOr|Stream)$/.test(outer.name);
  const state = (isAsync && written.kind === 'typeName' ? written.args?.[0] : result) ?? UNKNOWN_EXPR;
  const notifier = isClass ? builder.add({ kind: 'instanceOf', of: builder.name(source.name) }) : UNKNOWN_EXPR;
  const known = (name: string, args: ExprId[]): ExprId => cx.knownType(name, args, 'riverpod');
  provider.node = source.node;
  provider.type = known(isAsync ? 'AsyncNotifierProvider' : 'NotifierProvider', [notifier, state]);
  const make = isClass
    ? builder.member(cx.implicitCall(builder.name(source.name), [], line), 'build')
    : builder.name(source.name);
  provider.value = cx.implicitCall(cx.known('Provider', 'riverpod'), [make], line);
  if (isClass && !source.traits)
    (declared as ClassExpr).bases?.unshift(known(isAsync ? 'AsyncNotifier' : 'Notifier', [state]));
  source.traits = ['provider'];
}

/** The name of a generated provider stands for the `@riverpod` declaration that `lower` adds. */
export function declareProviders(
  cx: DartLowering,
  declared: Declared,
  taken: ReadonlySet<string>,
  lower: () => void,
): void {
  const { builder } = cx;
  const annotation = annotationOf(declared, /^[Rr]iverpod$/);
  const names = annotation ? providerNames(declared.name, annotation).filter((name) => !taken.has(name)) : [];
  const providers = names.map((name): Slot => ({ name, node: FILE_NODE, own: true }));
  // Of the slots that share a node, the last is the declaration's own.
  for (const provider of providers) builder.slots.set(provider.name, provider);
  lower();
  for (const provider of providers) {
    fillProvider(cx, provider, builder.slots.get(declared.name)!, declared.whole.line);
    for (const name of [provider.name, declared.name]) builder.offerName(name, declared.whole.text);
  }
}

/** auto_route names the route of `HomePage` or `HomeScreen` `HomeRoute`. */
export function publishPage({ builder }: DartLowering, declared: Declared): void {
  const annotation = annotationOf(declared, /^RoutePage$/);
  if (!annotation) return;
  const name = givenName(annotation) ?? declared.name.replace(/Page|Screen/g, 'Route');
  const page = builder.name(declared.name);
  builder.publish(PAGES, name === declared.name ? `${name}Route` : name, page);
  // A router may be set up to replace another ending.
  if (name === declared.name) builder.publish(RENAMED_PAGES, name.replace(/(?<=.)[A-Z][a-z]+$/, 'Route'), page);
}
