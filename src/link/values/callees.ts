// What a call may reach. Types are asked first: they are known already, and rule out most calls without evaluating anything.
import { flatMap, NONE } from '../../model/collections';
import type { CallExpr, ExprId, ExprOf } from '../../model/expressions';
import { GLOBAL } from '../names';
import type { Place, SourceFile } from '../source-file';
import { isBuiltIn } from '../types/library';
import { placesOf } from '../types/members';
import { partsOf } from '../types/structure';
import type { Type } from '../types/type';
import type { Frame, Options } from './value';
import type { Values } from './values';

/** The methods of the runtime's objects that reach beyond the program. */
const OUTWARD_METHODS = /^(fetch|open|assign|replace|sendBeacon)$/;

function isPlainData(type: Type, method: string): boolean {
  if (type.kind === 'library') return type.module === GLOBAL && !OUTWARD_METHODS.test(method);
  if (type.kind === 'structure') return isBuiltIn(type);
  return type.kind === 'primitive' || type.kind === 'tuple';
}

/** Those of a member's declarations that are functions. */
export function methodsAmong(values: Values, places: readonly Place[]): Options {
  if (places.length === 0) return NONE;
  return flatMap(places, (place) => {
    const { file, slot } = values.names.rulesOf(place.file)?.implementation?.(values.types, place) ?? place;
    return slot.value !== undefined && !slot.getter && file.expr(slot.value).kind === 'function'
      ? values.ofSlot(file, slot)
      : NONE;
  });
}

export function findCallees(values: Values, file: SourceFile, id: ExprId, frame: Frame | undefined): Options {
  const { types } = values;
  const { object, name } = file.expr(id) as ExprOf<'member'>;
  const methods = methodsAmong(values, placesOf(types.declarationsOf(file, id)));
  if (methods.length > 0) return methods;
  const receivers = partsOf(types, types.typeOf(file, object));
  for (const type of receivers) if (!isPlainData(type, name)) return values.evaluate(file, id, frame);
  return receivers.length > 0 ? NONE : values.evaluate(file, id, frame);
}

/** A method comes without its receiver: evaluate the callee for that. */
export function calleesOf(values: Values, file: SourceFile, call: CallExpr, frame?: Frame): Options {
  const callee = values.types.chosen(file, call.callee);
  if (file.expr(callee).kind !== 'member') return values.evaluate(file, callee, frame);
  return frame ? findCallees(values, file, callee, frame) : values.tracker.ask(values.callees, file, callee);
}
