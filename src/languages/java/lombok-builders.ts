// The builders that Lombok writes for a class, a constructor or a method.
import type { ExprId, Slot } from '../../model/expressions';
import { ClassMembers } from '../class-members';
import type { Syntax } from '../tree/syntax';
import { parametersOf } from './functions';
import { lombok, type LoweredClass, option, prefixed } from './lombok-annotations';
import { hasModifier, type JavaLowering } from './lowering';
import { addGenerated } from './members';
import { ANY_SETTER } from './names';
import { nameOfType } from './types';

/** A field or a parameter that a builder sets. */
interface Setting {
  name: string;
  node: Syntax;
  type?: ExprId;
  /** Where a call of its setter ends. */
  target?: Slot;
}

function singularOf(name: string, annotation: string): string {
  return /"(\w+)"/.exec(annotation)?.[1] ?? name.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh|us)es$|s$/, '');
}

function typeIn(cx: JavaLowering, method: Slot | undefined, type: Syntax | undefined): ExprId | undefined {
  return cx.builder.within(method?.node ?? cx.builder.owner, () => cx.type(type));
}

function settingsOf(cx: JavaLowering, { node, fields }: LoweredClass, annotated: Syntax, method?: Slot): Setting[] {
  const own = fields
    .filter((field) => !hasModifier(field.node, 'static'))
    .map(({ name, node, slot }) => ({ name, node, type: slot.type, target: slot }));
  if (annotated === node || annotated.type.startsWith('compact')) return own;
  const byName = new Map(own.map(({ name, target }) => [name, target]));
  return parametersOf(annotated).map(({ plainName: name, node, type, rest }) => ({
    name,
    node,
    type: rest ? undefined : typeIn(cx, method, type),
    target: method ?? byName.get(name),
  }));
}

export function addBuilder(cx: JavaLowering, owner: LoweredClass, annotated: Syntax, annotation: string): void {
  const { builder } = cx;
  const { node, members, nested, ownType } = owner;
  const made = annotated.get('type');
  const method = made && owner.methods.get(annotated.get('name')!.text);
  const className = option(annotation, 'builderClassName') ?? `${nameOfType(made ?? node.get('name')!).at(-1)}Builder`;
  const target = nested.get(className) ?? new ClassMembers(builder, false);
  const add = (
    name: string,
    takes: (ExprId | undefined)[],
    result: ExprId | undefined,
    at?: Slot,
    text = name,
  ): void => {
    // One that is not written out is read under the names of its class.
    (nested.has(className) ? target : members).offer(name, text);
    const slot = target.slot(name, false, '');
    if (slot.value === undefined) addGenerated(cx, slot, takes, result, at);
  };
  if (!nested.has(className))
    Object.assign(members.slot(className, false, className), { value: target.id, declares: [target.id] });
  const same = builder.add({ kind: 'typeOf', of: builder.add({ kind: 'this', owner: target.id }) });
  const base = node.find('superclass')?.children[0];
  if (base && members.expr.base !== undefined && annotation.includes('SuperBuilder')) {
    const inherited = builder.member(members.expr.base, `${nameOfType(base).at(-1)}Builder`);
    target.expr.bases ??= [builder.add({ kind: 'typeName', target: inherited })];
    add(ANY_SETTER, [undefined], same);
  }
  const prefix = option(annotation, 'setterPrefix');
  for (const { name, node: source, type, target: at } of settingsOf(cx, owner, annotated, method)) {
    const text = source.text + at?.name;
    add(prefixed(prefix, name), [type], same, at, text);
    const singular = lombok(cx, source, 'Singular');
    if (!singular) continue;
    add(
      prefixed(prefix, singularOf(name, singular)),
      [type && builder.add({ kind: 'itemOf', of: type })],
      same,
      at,
      text,
    );
    add(prefixed('clear', name), [], same, at, text);
  }
  add(
    option(annotation, 'buildMethodName') ?? 'build',
    [],
    made ? typeIn(cx, method, made) : ownType,
    method,
    `${made?.text} ${method?.name}`,
  );
  const starts = [option(annotation, 'builderMethodName') ?? 'builder'];
  if (option(annotation, 'toBuilder') === 'true') starts.push('toBuilder');
  for (const name of starts)
    addGenerated(
      cx,
      members.slot(name, false, annotation + className),
      [],
      builder.add({ kind: 'instanceOf', of: target.id }),
    );
}
