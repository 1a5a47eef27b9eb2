// The accessors and builders that Lombok writes. A call of one leads to its field.
import type { ExprId, FunctionExpr, Slot } from '../../model/expressions';
import { ClassMembers } from '../class-members';
import type { Syntax } from '../tree/syntax';
import { annotationsOn } from './annotations';
import { parametersOf } from './functions';
import { hasModifier, type JavaLowering } from './lowering';
import { addGenerated, type Field } from './members';
import { ANY_SETTER } from './names';
import { nameOfType } from './types';

export interface LoweredClass {
  node: Syntax;
  members: ClassMembers;
  fields: readonly Field[];
  methods: ReadonlyMap<string, Slot>;
  nested: ReadonlyMap<string, ClassMembers>;
  ownType: ExprId;
}

/** The text of the first of Lombok's annotations on a declaration that has one of these names. */
function lombok(cx: JavaLowering, node: Syntax, ...names: string[]): string | undefined {
  return annotationsOn(node).find((annotation) => {
    const written = annotation.get('name')!.text;
    const isImportedWhole = !written.includes('.') && cx.scope.wildcards.some((space) => space.startsWith('lombok'));
    const qualified = cx.imported.get(written) ?? (isImportedWhole ? `lombok.${written}` : written);
    return qualified.startsWith('lombok.') && names.includes(qualified.slice(qualified.lastIndexOf('.') + 1));
  })?.text;
}

function option(annotation: string | undefined, name: string): string | undefined {
  return new RegExp(`\\b${name}\\s*=\\s*"?(\\w*)`).exec(annotation ?? '')?.[1];
}

function prefixed(prefix: string | undefined, name: string): string {
  return prefix ? prefix + name[0]!.toUpperCase() + name.slice(1) : name;
}

function addAccessors(cx: JavaLowering, owner: LoweredClass, { name, slot, node }: Field): void {
  const isStatic = hasModifier(node, 'static');
  const applying = (own: string, ...others: string[]): string | undefined =>
    lombok(cx, node, own) ?? (isStatic ? undefined : lombok(cx, owner.node, own, ...others));
  const isWanted = (annotation: string | undefined): boolean =>
    annotation !== undefined && !/\bNONE\b/.test(annotation);
  const style = applying('Accessors');
  const isFluent = option(style, 'fluent') === 'true';
  const isChained = (option(style, 'chain') ?? String(isFluent)) === 'true';
  const isFlag = node.get('type')?.text === 'boolean';
  const stem = isFlag && !isFluent ? name.replace(/^is(?=[A-Z])/, '') : name;
  const add = (method: string, takes: (ExprId | undefined)[], result: ExprId | undefined): void => {
    const target = owner.members.slot(method, false, node.text);
    const written = owner.methods.get(method);
    if (!written || method === name) return addGenerated(cx, target, takes, result, slot);
    // Lombok leaves a method that is written out as it is, unless that has another number of parameters.
    const arities = (written.overloads ?? [written.value!]).map(
      (id) => (cx.builder.expr(id) as FunctionExpr).parameters.length,
    );
    if (arities.includes(takes.length)) return;
    // A name leads to one node, so this overload is kept in a base.
    const base = new ClassMembers(cx.builder, false);
    addGenerated(cx, base.slot(method, false, ''), takes, result, slot);
    (owner.members.expr.bases ??= []).push(cx.builder.add({ kind: 'instanceOf', of: base.id }));
  };
  if (isWanted(applying('Getter', 'Data', 'Value')))
    add(prefixed(isFluent ? '' : isFlag ? 'is' : 'get', stem), [], slot.type);
  if (isWanted(applying('Setter', 'Data')) && !hasModifier(node, 'final'))
    add(prefixed(isFluent ? '' : 'set', stem), [slot.type], isChained ? owner.ownType : cx.builder.literal(null));
  if (isWanted(applying('With'))) add(prefixed('with', stem), [slot.type], owner.ownType);
}

function singularOf(name: string, annotation: string): string {
  return /"(\w+)"/.exec(annotation)?.[1] ?? name.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh|us)es$|s$/, '');
}

function addBuilder(cx: JavaLowering, owner: LoweredClass, annotated: Syntax, annotation: string): void {
  const { builder } = cx;
  const { node, members, fields, nested, ownType } = owner;
  const className = option(annotation, 'builderClassName') ?? `${node.get('name')!.text}Builder`;
  const target = nested.get(className) ?? new ClassMembers(builder, false);
  // One that is not written out is read under the names of its class.
  const offer = (name: string, text: string): void => (nested.has(className) ? target : members).offer(name, text);
  const add = (name: string, takes: (ExprId | undefined)[], result: ExprId, field?: Field): void => {
    offer(name, field?.node.text ?? name);
    const slot = target.slot(name, false, '');
    if (slot.value === undefined) addGenerated(cx, slot, takes, result, field?.slot);
  };
  if (!nested.has(className))
    Object.assign(members.slot(className, false, className), { value: target.id, declares: [target.id] });
  const base = node.find('superclass')?.children[0];
  if (base && members.expr.base !== undefined && annotation.includes('SuperBuilder')) {
    const inherited = builder.member(members.expr.base, `${nameOfType(base).at(-1)}Builder`);
    target.expr.bases ??= [builder.add({ kind: 'typeName', target: inherited })];
  }
  const same = builder.add({ kind: 'typeOf', of: builder.add({ kind: 'this', owner: target.id }) });
  if (annotation.includes('SuperBuilder')) add(ANY_SETTER, [undefined], same);
  const prefix = option(annotation, 'setterPrefix');
  const byName = new Map(
    fields.filter((field) => !hasModifier(field.node, 'static')).map((field) => [field.name, field]),
  );
  for (const name of annotated === node ? byName.keys() : parametersOf(annotated).map(({ plainName }) => plainName)) {
    const field = byName.get(name);
    add(prefixed(prefix, name), [field?.slot.type], same, field);
    const singular = field && lombok(cx, field.node, 'Singular');
    if (!singular) continue;
    add(prefixed(prefix, singularOf(name, singular)), [undefined], same, field);
    add(prefixed('clear', name), [], same, field);
  }
  add(option(annotation, 'buildMethodName') ?? 'build', [], ownType);
  const starts = [option(annotation, 'builderMethodName') ?? 'builder'];
  if (option(annotation, 'toBuilder') === 'true') starts.push('toBuilder');
  for (const name of starts)
    addGenerated(cx, members.slot(name, false, annotation), [], builder.add({ kind: 'instanceOf', of: target.id }));
}

export function addLombokMembers(cx: JavaLowering, owner: LoweredClass): void {
  const { node, members, fields, ownType } = owner;
  for (const field of fields) addAccessors(cx, owner, field);
  if (!node.type.endsWith('_declaration')) return;
  const constructors = node.get('body')?.children.filter(({ type }) => type === 'constructor_declaration') ?? [];
  for (const annotated of [node, ...constructors]) {
    const annotation = lombok(cx, annotated, 'Builder', 'SuperBuilder');
    if (annotation) addBuilder(cx, owner, annotated, annotation);
  }
  for (const { text } of annotationsOn(node)) {
    const factory = option(text, 'static(?:Name|Constructor)');
    if (factory)
      members.slot(factory, false, text).value ??= cx.builder.add({
        kind: 'function',
        parameters: [],
        returnType: ownType,
      });
  }
}
