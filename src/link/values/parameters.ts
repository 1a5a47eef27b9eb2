// The value of a parameter: its argument inside a call, and outside one whatever is known to be passed.
import { flatMap } from '../../model/collections';
import type { CallExpr, ExprId, FunctionExpr, ParameterExpr } from '../../model/expressions';
import { slotsNamed, type SourceFile } from '../source-file';
import { itemsOf, libraryCallsOf } from './calls';
import { distinct, each } from './options';
import { type Frame, isAbsent, type Lazy, only, type Options, UNKNOWN_VALUE, unknownValue } from './value';
import type { Values } from './values';

const VISITS_ITEMS = /^(map|flatMap|forEach)$/;
const MOST_VISITED_ITEMS = 40;

export function anyItem(values: Values, list: Lazy): Options {
  const items = itemsOf(values, list);
  if (items.length > MOST_VISITED_ITEMS) return values.tracker.past('list items', UNKNOWN_VALUE);
  return items.length === 0 ? UNKNOWN_VALUE : distinct(flatMap(items, (item) => values.of(item)));
}

/** The first parameter of a callback that `then`, `map` or a known library function is given. */
function suppliedTo(
  values: Values,
  file: SourceFile,
  owner: FunctionExpr,
  frame: Frame | undefined,
): Options | undefined {
  const own = owner.expected === undefined ? undefined : file.expr(owner.expected);
  const key = own?.kind === 'indexed' ? file.expr(own.key) : undefined;
  const expected = own?.kind === 'indexed' ? file.expr(own.object) : own;
  if (expected?.kind !== 'argumentOf' || expected.index > 0 || expected.name !== undefined) return undefined;
  const call = file.expr(expected.call) as CallExpr;
  const callee = file.expr(call.callee);
  if (callee.kind === 'member' && !key) {
    const receiver = { file, id: callee.object, frame };
    if (callee.name === 'then') return values.of(receiver);
    if (VISITS_ITEMS.test(callee.name)) return anyItem(values, receiver);
  }
  const property = key?.kind === 'literal' ? String(key.value) : undefined;
  const supplied = libraryCallsOf(values, file, call, frame).flatMap(
    (library) => values.libraries.callbackArgument(library, property) ?? [],
  );
  return supplied.length > 0 ? supplied : undefined;
}

/** The argument that is given under a name, or else at a position. */
export function argumentFor(args: readonly Lazy[], index: number | undefined, name: string): Lazy | undefined {
  const last = args.at(-1);
  const named = last && 'id' in last && !last.file.isScript ? last.file.expr(last.id) : undefined;
  if (named?.kind !== 'object' || !named.named) return index === undefined ? undefined : args[index];
  const [slot] = slotsNamed(named.members, name);
  if (slot) return { ...(last as Lazy & { id: ExprId }), id: slot.value! };
  return index !== undefined && index < args.length - 1 ? args[index] : undefined;
}

export function parameterValue(
  values: Values,
  file: SourceFile,
  parameter: ParameterExpr,
  innermost: Frame | undefined,
): Options {
  const { index, name, fallback } = parameter;
  const owner = file.expr(parameter.function) as FunctionExpr;
  let frame = innermost;
  while (frame && frame.function !== owner) frame = frame.parent;
  if (!frame?.args) {
    const origin = owner.expected === undefined ? 'parameter' : 'callback';
    return (index === 0 && suppliedTo(values, file, owner, innermost)) || only(unknownValue(origin, file, name));
  }
  if (parameter.rest) return only({ kind: 'array', items: frame.args.slice(index) });
  return each(values.of(argumentFor(frame.args, index, name)), (value, { place }) =>
    isAbsent(value) && fallback !== undefined ? values.evaluate(file, fallback, frame) : only(value, place),
  );
}
