// The rules of Rust.
import { OF_TRAIT, TABLE } from '../../../languages/rust/scope';
import { type LanguageRules, libraryOf } from '../rules';
import { conversionOf } from './conversions';
import { variantsOf } from './forks';
import { LIBRARY_TYPES } from './library-types';
import { resultOfMacro } from './macro-results';
import { importedBy, meaningOfPath } from './meanings';
import { memberOf } from './members';
import { itemIn } from './paths';
import { resultOfLiteral } from './receivers';

export const rust: LanguageRules = {
  module: (names, importer, specifier) =>
    specifier === TABLE ? libraryOf(importer, '') : importedBy(names, importer, specifier),
  freeName: meaningOfPath,
  moduleMember: itemIn,
  member: memberOf,
  callee: conversionOf,
  result: (types, file, call) => resultOfMacro(types, file, call) ?? resultOfLiteral(types, file, call),
  variants: variantsOf,
  overrides: ({ slot }) => slot.traits?.includes(OF_TRAIT) ?? false,
  libraryTypes: LIBRARY_TYPES,
  hasAdditions: true,
  hasOverloads: true,
};
