import { libraryOf, type LanguageRules } from '../rules';

export const dart: LanguageRules = {
  module: (_, importer, specifier) => libraryOf(importer, specifier),
};
