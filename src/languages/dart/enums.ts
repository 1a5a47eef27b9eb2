// What an enum has beyond a class: its constants, their `name`, and `values`.
import type { CallExpr, ExprId, FunctionExpr, Slot } from '../../model/expressions';
import { lowerCall, lowerFunction } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import { addNamedArgument, argumentsIn } from './calls';
import type { Declared } from './declarations';
import { memberNamed } from './expressions';
import type { DartLowering, OpenClass } from './lowering';

const CONSTANT_NAME = 'name of constant';

/** Its constructor is given its name too, by which routes are often known. */
export function fillConstant(cx: DartLowering, { statics, members }: OpenClass, slot: Slot, head: Syntax): void {
  const { builder } = cx;
  const named = head.children.filter(({ type }) => type === 'identifier')[1];
  const args = argumentsIn((head.find('argument_part') ?? head).find('arguments'));
  const callee = (): ExprId => (named ? memberNamed(cx, statics, named.text) : members.id);
  const { line } = head;
  slot.value = args.length > 0 || named ? lowerCall(cx, { callee, args, line }) : cx.implicitCall(members.id, [], line);
  addNamedArgument(cx, builder.expr(slot.value) as CallExpr, CONSTANT_NAME, builder.literal(slot.name));
  slot.type = builder.add({ kind: 'instanceOf', of: members.id });
}

export function finishEnum(cx: DartLowering, { members, names }: OpenClass, all: readonly Declared[]): void {
  const { builder } = cx;
  const { expr, id } = members;
  expr.isEnum = true;
  const constants = all.filter(({ head }) => head.type === 'enum_constant').map(({ name }) => name);
  Object.assign(members.slot('values', true, constants.join()), {
    type: builder.add({ kind: 'arrayOf', of: builder.add({ kind: 'instanceOf', of: id }) }),
    value: builder.add({ kind: 'array', items: constants.map((name) => builder.member(id, name)) }),
  });
  if (names.has('name')) return;
  const initializer = (expr.initializer ??= lowerFunction(cx, { parameters: [] }));
  const index = (builder.expr(initializer) as FunctionExpr).parameters.length;
  const value = builder.add({ kind: 'parameter', function: initializer, index, name: CONSTANT_NAME });
  Object.assign(members.slot('name', false, 'enum'), { type: builder.primitive('string'), value });
}
