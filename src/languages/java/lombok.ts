// The accessors and factories that Lombok writes. A call of one leads to its field.
import type { ExprId, FunctionExpr } from '../../model/expressions';
import { ClassMembers } from '../class-members';
import { annotationsOn } from './annotations';
import { lombok, type LoweredClass, option, prefixed } from './lombok-annotations';
import { addBuilder } from './lombok-builders';
import { hasModifier, type JavaLowering } from './lowering';
import { addGenerated, type Field } from './members';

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

export function addLombokMembers(cx: JavaLowering, owner: LoweredClass): void {
  const { node, members, fields, ownType } = owner;
  for (const field of fields) addAccessors(cx, owner, field);
  if (!node.type.endsWith('_declaration')) return;
  const makers = node.get('body')?.children.filter(({ type }) => /^(method|\w*constructor)_declaration$/.test(type));
  for (const annotated of [node, ...(makers ?? [])]) {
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
