import { libraryOf, type LanguageRules } from '../rules';

export const csharp: LanguageRules = {
  module: (_, importer, specifier) => libraryOf(importer, specifier),
};
