// What a call may reach. Types are asked first: they are known already, and rule out most calls without evaluating anything.
import type { CallExpr, ExprId } from '../../model/expressions';
import { GLOBAL } from '../names';
import type { SourceFile } from '../source-file';
import { BUILT_INS, builtInArguments } from '../types/library';
import { placesOf } from '../types/members';
import { partsOf } from '../types/structure';
import type { Type } from '../types/type';
import type { Frame, Options } from './value';
import type { Values } from './values';

/** The methods of the runtime's objects that reach beyond the program. */
const OUTWARD_METHODS = /^(fetch|open|assign|replace|sendBeacon)$/;

function isPlainData(type: Type, method: string): boolean {
  if (type.kind === 'library') return type.module === GLOBAL && !OUTWARD_METHODS.test(method);
  if (type.kind === 'structure') return BUILT_INS.some((name) => builtInArguments(type, name));
  return type.kind === 'primitive' || type.kind === 'tuple';
}

/** The functions of the project that a member is declared as. */
export function declaredMethods(values: Values, file: SourceFile, id: ExprId): Options {
  return placesOf(values.types.declarationsOf(file, id)).flatMap(({ file: home, slot }) =>
    slot.value !== undefined && !slot.getter && home.expr(slot.value).kind === 'function'
      ? values.ofSlot(home, slot)
      : [],
  );
}

/** A method comes without its receiver: evaluate the callee for that. */
export function calleesOf(values: Values, file: SourceFile, call: CallExpr, frame?: Frame): Options {
  const callee = file.expr(call.callee);
  if (callee.kind === 'member') {
    const methods = declaredMethods(values, file, call.callee);
    if (methods.length > 0) return methods;
    const receivers = partsOf(values.types, values.types.typeOf(file, callee.object));
    if (receivers.length > 0 && receivers.every((type) => isPlainData(type, callee.name))) return [];
  }
  return values.evaluate(file, call.callee, frame);
}
