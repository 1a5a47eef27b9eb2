import { libraryOf, type LanguageRules } from '../rules';

export const java: LanguageRules = {
  module: (_, importer, specifier) => libraryOf(importer, specifier),
};
