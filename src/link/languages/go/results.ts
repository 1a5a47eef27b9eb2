// The types of what no declaration can express: a loop's variables, a call of a named function type, a library's result.
import { BUILT_IN } from '../../../languages/go/scope';
import type { CallExpr } from '../../../model/expressions';
import type { SourceFile } from '../../source-file';
import { isLibraryTable } from '../../types/library';
import { basesOf, propertiesOf, typeOfProperties } from '../../types/members';
import { parameterTypeOf, returnTypeOf } from '../../types/signatures';
import { constraintOf, holdsOurs, itemOf, outOf, partsOf } from '../../types/structure';
import { type LibraryType, libraryType, OTHER, type Type, UNKNOWN } from '../../types/type';
import type { Types } from '../../types/types';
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

/** Only through a type parameter can a library return a type of the project. Methods have none of their own. */
function ofLibrary(types: Types, file: SourceFile, call: CallExpr, callee: LibraryType): Type | undefined {
  if (callee.name === undefined) return outOf(types, callee);
  if (callee.mayBeOurs || call.form || GENERIC_PACKAGES.test(callee.module)) return undefined;
  const isStandard = !/^[^/]*\./.test(callee.module);
  const mayBeOurs =
    !isStandard &&
    (call.typeArguments?.some((id) => holdsOurs(types, types.annotations.evaluate(file, id))) ||
      call.args.some((id) => holdsOurs(types, types.typeOf(file, id))));
  return libraryType(callee.module, mayBeOurs || undefined);
}

export function resultOf(types: Types, file: SourceFile, call: CallExpr): Type | undefined {
  const written = file.expr(call.callee);
  if (written.kind === 'import' && written.specifier === BUILT_IN)
    return { kind: 'tuple', parts: rangeOver(types, types.typeOf(file, call.args[0]!)) };
  const [callee] = partsOf(types, types.typeOf(file, call.callee));
  if (callee?.kind === 'library') return ofLibrary(types, file, call, callee);
  if (callee?.kind !== 'structure' || isLibraryTable(callee.file)) return undefined;
  const type = underlying(types, callee);
  return type.kind === 'function'
    ? returnTypeOf(types, type)
    : type.kind === 'library'
      ? outOf(types, type)
      : undefined;
}
