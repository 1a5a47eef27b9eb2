// What freezed generates from the factories of a class, for a checkout without its files. None of it is a node.
import type { ExprId, FunctionExpr, ParameterExpr, Slot } from '../../model/expressions';
import type { FactsBuilder } from '../facts-builder';
import { constructorName } from './constructors';
import type { Declared } from './declarations';
import { annotationOf } from './generated';
import type { DartLowering, OpenClass } from './lowering';
import { STAND_INS } from './scope';
import { typeIn } from './types';

interface Typed {
  name: string;
  type?: ExprId;
}

/** A case of a union. */
interface Case extends Typed {
  fields: Typed[];
}

function signature(builder: FactsBuilder, given: readonly Typed[], returnType?: ExprId): ExprId {
  const parameters: ExprId[] = [];
  const id = builder.add({ kind: 'function', parameters, returnType });
  given.forEach(({ name, type }, index) =>
    parameters.push(builder.add({ kind: 'parameter', function: id, index, name, type })),
  );
  return id;
}

function fieldsOf(builder: FactsBuilder, factory: ExprId | undefined): Typed[] {
  const parameters = factory === undefined ? [] : (builder.expr(factory) as FunctionExpr).parameters;
  return parameters.map((id) => builder.expr(id) as ParameterExpr);
}

function membersOf(builder: FactsBuilder, fields: Typed[], instance: ExprId): Typed[] {
  return [...fields, { name: 'copyWith', type: signature(builder, [], instance) }];
}

/** The factory stands for the class that it redirects to. */
function declareCase(builder: FactsBuilder, factory: Slot, base: ExprId): Case {
  const { name, node } = factory;
  const fields = fieldsOf(builder, factory.value);
  const members: Slot[] = [];
  const of = builder.add({ kind: 'class', node, members, bases: [base] });
  const type = builder.add({ kind: 'instanceOf', of });
  for (const member of membersOf(builder, fields, type)) members.push({ name: member.name, type: member.type, node });
  factory.declares = [of];
  return { name, type, fields };
}

/** `when` hands each case's fields to a callback of its name, and `map` the case itself. */
function matchersOf(builder: FactsBuilder, cases: readonly Case[]): Typed[] {
  const matcher = (given: (one: Case) => Typed[]): ExprId =>
    signature(
      builder,
      cases.map((one) => ({ name: one.name, type: signature(builder, given(one)) })),
    );
  const [when, map] = [matcher(({ fields }) => fields), matcher((one) => [one])];
  return [
    ...['when', 'maybeWhen', 'whenOrNull'].map((name) => ({ name, type: when })),
    ...['map', 'maybeMap', 'mapOrNull'].map((name) => ({ name, type: map })),
  ];
}

export function addFrozenMembers(
  { builder }: DartLowering,
  { members, names, name: className }: OpenClass,
  declared: Declared,
  all: readonly Declared[],
): void {
  if (!annotationOf(declared, /^([Ff]|unf)reezed$/)) return;
  const factories = all.filter(({ head }) => head.type.startsWith('redirecting'));
  const instance = builder.add({ kind: 'instanceOf', of: members.id });
  const cases: Case[] = [];
  let fields: Typed[] = [];
  for (const factory of factories) {
    const target = typeIn(factory.head)?.children[0]?.text;
    const [owner, name] = [builder.name(className), constructorName(factory, className)];
    if (target) builder.publish(STAND_INS, target, name === undefined ? owner : builder.member(owner, name));
    if (name === undefined) fields = fieldsOf(builder, members.expr.initializer);
    else cases.push(declareCase(builder, members.slot(name, true, 'freezed'), instance));
  }
  const text = factories.map(({ head }) => head.text).join('');
  const matchers = cases.length > 0 ? matchersOf(builder, cases) : [];
  for (const { name, type } of [...membersOf(builder, fields, instance), ...matchers])
    if (!names.has(name)) Object.assign(members.slot(name, false, text), { type, traits: ['generated'] });
}
