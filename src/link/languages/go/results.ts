// The types of what no declaration can express: a loop's variables, a call of a named function type, a library's result.
import { BUILT_IN } from '../../../languages/go/scope';
import type { CallExpr } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import { basesOf, propertiesOf, typeOfProperties } from '../../types/members';
import { parameterTypeOf, returnTypeOf } from '../../types/signatures';
import { constraintOf, holdsOurs, itemOf, outOf, partsOf } from '../../types/structure';
import { type LibraryType, libraryType, OTHER, type Type, UNKNOWN } from '../../types/type';
import type { Types } from '../../types/types';
import { resultOfGeneric } from './generics';
import { GENERIC_PACKAGES } from './library-types';
import { traitOf } from './method-sets';

/** What `type A B` comes down to. */
export function underlying(types: Types, type: Type): Type {
  const [part = UNKNOWN] = partsOf(types, type);
  const isDefined = part.kind === 'structure' && traitOf(part) === 'defined';
  const next = isDefined ? basesOf(types, part)[0] : part.kind === 'parameter' ? constraintOf(types, part) : undefined;
  return next ? types.tracker.step(UNKNOWN, () => underlying(types, next)) : part;
}

function rangeOver(types: Types, given: Type): Type[] {
  const type = underlying(types, given);
  if (type.kind === 'function') {
    const visit = underlying(types, parameterTypeOf(types, type, 0));
    return [0, 1].map((index) => (visit.kind === 'function' ? parameterTypeOf(types, visit, index) : UNKNOWN));
  }
  if (type.kind === 'primitive') return [given, OTHER];
  const isCollection = type.kind === 'structure' || type.kind === 'library';
  return [isCollection ? typeOfProperties(types, propertiesOf(types, type, '[key]')) : UNKNOWN, itemOf(types, type)];
}

/** Only through a type parameter can a library return a type of the project. */
function ofLibrary(types: Types, file: SourceFile, call: CallExpr, callee: LibraryType): Type | undefined {
  if (callee.mayBeOurs || call.form) return undefined;
  if (GENERIC_PACKAGES.test(callee.module) && callee.name !== undefined)
    return callee.model && ofCallee(types, file, call, callee.model);
  if (callee.name === undefined && !call.typeArguments) return outOf(types, callee);
  const isStandard = !/^[^/]*\./.test(callee.module);
  const mayBeOurs =
    !isStandard &&
    (call.typeArguments?.some((id) => holdsOurs(types, types.annotations.evaluate(file, id))) ||
      call.args.some((id) => holdsOurs(types, types.typeOf(file, id))));
  return libraryType(callee.module, mayBeOurs || undefined);
}

function ofCallee(types: Types, file: SourceFile, call: CallExpr, given: Type): Type | undefined {
  const [callee] = partsOf(types, given);
  if (callee?.kind === 'library') return ofLibrary(types, file, call, callee);
  if (callee?.kind === 'function')
    return callee.expr.typeParameters ? resultOfGeneric(types, file, call, callee) : returnTypeOf(types, callee);
  if (callee?.kind !== 'structure') return undefined;
  const type = underlying(types, callee);
  // In `handlers[key]()`, the key has passed for a type argument.
  const called = call.typeArguments ? underlying(types, itemOf(types, type)) : type;
  if (called.kind === 'library') return outOf(types, called);
  return called.kind === 'function' ? returnTypeOf(types, called) : undefined;
}

export function isLoop(file: SourceFile, call: CallExpr): boolean {
  const callee = file.expr(call.callee);
  return callee.kind === 'import' && callee.specifier === BUILT_IN;
}

export function resultOf(types: Types, file: SourceFile, call: CallExpr): Type | undefined {
  if (isLoop(file, call)) return { kind: 'tuple', parts: rangeOver(types, types.typeOf(file, call.args[0]!)) };
  return ofCallee(types, file, call, types.typeOf(file, call.callee));
}
