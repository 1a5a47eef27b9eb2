// The rules of Go. A package is a space, named after its folder.
import type { LanguageRules } from '../rules';
import { LIBRARY_TYPES } from './library-types';
import { memberOf, variantsOf } from './members';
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
  // Any library may reach an exported method, through an interface or by reflection, and none reaches another.
  calledByRuntime: /^\p{Lu}/u,
  isCalledBy: () => false,
  libraryTypes: LIBRARY_TYPES,
  hasAdditions: true,
};
