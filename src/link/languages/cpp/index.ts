// The rules of C and C++.
import { AS_SCOPE, DEFINED_ELSEWHERE, includedPath, searchOf, VIRTUAL } from '../../../languages/cpp/keys';
import type { Place } from '../../source-file';
import { basesOf, propertiesOf, propertyOfMeaning } from '../../types/members';
import { holderOf, isSubtype } from '../../types/nominal';
import { parameterTypeOf, signaturesOf } from '../../types/signatures';
import { partsOf } from '../../types/structure';
import type { Signature, Type } from '../../types/type';
import type { Types } from '../../types/types';
import { type LanguageRules, libraryOf, missing } from '../rules';
import { calleeOf, resultOf } from './calls';
import { includedFiles, shouldBeOurs } from './includes';
import { LIBRARY_TYPES } from './library-types';
import { Lookup } from './lookup';

/** It need be said only in the first class that has the method. */
function isVirtualIn(types: Types, classes: readonly Type[], name: string): boolean {
  return classes
    .flatMap((type) => partsOf(types, type))
    .some((part) => {
      if (part.kind !== 'structure' || part.expr.kind !== 'class') return false;
      const isStated = types.names.classMember(part.file, part.expr, name, false)?.traits?.includes(VIRTUAL);
      return isStated || types.tracker.step(false, () => isVirtualIn(types, basesOf(types, part), name));
    });
}

/** Unless each pair of their overloads is known to differ in a parameter. */
function takesSame(types: Types, member: Place, base: Place): boolean {
  const [own, inherited] = [member, base].map(({ file, slot }) => signaturesOf(types, types.typeOfSlot(file, slot)));
  const agree = (one: Signature, other: Signature): boolean =>
    one.expr.parameters.length === other.expr.parameters.length &&
    one.expr.parameters.every(
      (_, index) =>
        isSubtype(types, parameterTypeOf(types, one, index), parameterTypeOf(types, other, index)) !== false,
    );
  return own!.some((one) => inherited!.some((other) => agree(one, other)));
}

export const cpp: LanguageRules = {
  module({ project }, importer, specifier) {
    if (searchOf(specifier)) return { kind: 'module', file: importer, space: specifier };
    const paths = includedFiles(project, importer.path, specifier);
    if (paths.length === 1) return { kind: 'module', file: project.file(paths[0]!) };
    const isOurs = paths.length > 1 || shouldBeOurs(project, importer.path, specifier);
    return (isOurs ? missing : libraryOf)(importer, includedPath(specifier));
  },

  moduleMember: (names, { file, space }, name) => Lookup.of(names).find(file, space!, name)[0],

  member(types, _, receiver, name, found) {
    if (receiver.kind === 'module') {
      const meanings = Lookup.of(types.names).find(receiver.file, receiver.space!, name);
      return meanings.flatMap((meaning) => propertyOfMeaning(types, meaning));
    }
    if (name.endsWith(AS_SCOPE))
      return propertiesOf(types, receiver, name.replace(AS_SCOPE, '')).filter(({ slot }) => slot?.declares);
    // One overload may be defined in the class, and another outside it.
    const [first] = found;
    const holder = first?.slot?.own && first.slot.traits?.includes(DEFINED_ELSEWHERE) && holderOf(first);
    return holder ? [...found, ...types.additions.members(holder, name, receiver)] : found;
  },

  callee: calleeOf,
  result: resultOf,
  overrides: (member, base, types, bases) =>
    isVirtualIn(types, bases, member.slot.name) && takesSame(types, member, base),
  calledByRuntime: /^(~|operator\b|begin$|end$)/,
  libraryTypes: LIBRARY_TYPES,
  hasAdditions: true,
  hasOverloads: true,
};
