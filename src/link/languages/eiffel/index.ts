import { libraryOf, type LanguageRules } from '../rules';

export const eiffel: LanguageRules = {
  module: (_, importer, specifier) => libraryOf(importer, specifier),
};
