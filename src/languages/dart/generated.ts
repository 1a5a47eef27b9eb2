// What the common generators add to a declaration, told from its annotation, since their files are often not committed.
import {
  type ClassExpr,
  type ExprId,
  type FunctionExpr,
  type ParameterExpr,
  type Slot,
  UNKNOWN_EXPR,
} from '../../model/expressions';
import { FILE_NODE } from '../../model/facts';
import type { FactsBuilder } from '../facts-builder';
import type { Syntax } from '../tree/syntax';
import { constructorName } from './constructors';
import type { Declared } from './declarations';
import type { DartLowering, OpenClass } from './lowering';
import { PAGES, STAND_INS } from './scope';
import { typeIn } from './types';

function annotationOf({ annotations }: Declared, pattern: RegExp): Syntax | undefined {
  return annotations.find((annotation) => pattern.test(annotation.get('name')?.text ?? ''));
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
  builder.publish(PAGES, name === declared.name ? `${name}Route` : name, builder.name(declared.name));
}

/** The class that a factory redirects to is generated from that factory. */
function publishCase(builder: FactsBuilder, className: string, factory: Declared): void {
  const target = typeIn(factory.head)?.children[0]?.text;
  const [owner, name] = [builder.name(className), constructorName(factory, className)];
  if (target) builder.publish(STAND_INS, target, name === undefined ? owner : builder.member(owner, name));
}

/** A `@freezed` class has a field for each parameter of its factory, and `copyWith`. They are no nodes. */
export function addFrozenFields(
  { builder }: DartLowering,
  { members, names }: OpenClass,
  declared: Declared,
  all: readonly Declared[],
): void {
  if (!annotationOf(declared, /^([Ff]|unf)reezed$/)) return;
  const { initializer } = members.expr;
  const factories = all.filter(({ head }) => head.type.startsWith('redirecting'));
  const text = factories.map(({ head }) => head.text).join('');
  for (const one of factories) publishCase(builder, declared.name, one);
  const add = (name: string, type: ExprId | undefined): void => {
    if (!names.has(name)) Object.assign(members.slot(name, false, text), { type, traits: ['generated'] });
  };
  const factory = text && initializer !== undefined ? (builder.expr(initializer) as FunctionExpr) : undefined;
  for (const id of factory?.parameters ?? []) {
    const { name, type } = builder.expr(id) as ParameterExpr;
    add(name, type);
  }
  const returnType = builder.add({ kind: 'instanceOf', of: members.id });
  add('copyWith', builder.add({ kind: 'function', parameters: [], returnType }));
}
