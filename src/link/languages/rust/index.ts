import { libraryOf, type LanguageRules } from '../rules';

export const rust: LanguageRules = {
  module: (_, importer, specifier) => libraryOf(importer, specifier),
};
