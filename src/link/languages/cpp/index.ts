import { libraryOf, type LanguageRules } from '../rules';

export const cpp: LanguageRules = {
  module: (_, importer, specifier) => libraryOf(importer, specifier),
};
