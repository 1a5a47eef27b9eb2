import { libraryOf, type LanguageRules } from '../rules';

export const go: LanguageRules = {
  module: (_, importer, specifier) => libraryOf(importer, specifier),
};
