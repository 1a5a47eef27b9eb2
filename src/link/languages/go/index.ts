// The rules of Go. A package is a space, named after its folder.
import type { LanguageRules } from '../rules';
import { LIBRARY_TYPES } from './library-types';
import { memberOf, variantsOf } from './members';
import { isCalledBy } from './method-sets';
import { bareName, packageAt } from './packages';
import { resultOf } from './results';

export const go: LanguageRules = {
  module: packageAt,
  freeName: bareName,
  member: memberOf,
  variants: variantsOf,
  result: resultOf,
  // A method hides its namesake in an embedded type, whose callers never reach it.
  overrides: () => false,
  calledByRuntime:
    /^(Error|Unwrap|Is|As|(Go)?String|Format|(Unm|M)arshal[A-Z]\w*|Scan|Value|ServeHTTP|RoundTrip|Read|Write|WriteHeader|Close|Seek|Flush|Len|Less|Swap|Push|Pop|ReadFrom|WriteTo|ReadAt|Hijack|LogValue|Gob(En|De)code|TableName|(Before|After)(Save|Create|Update|Delete|Find))$/,
  isCalledBy,
  libraryTypes: LIBRARY_TYPES,
  hasAdditions: true,
};
