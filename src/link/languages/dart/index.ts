// The rules of Dart.
import { FILE_NODE } from '../../../model/facts';
import type { LanguageRules } from '../rules';
import { implementation } from './implementations';
import { brings, freeName, importedName, libraryAround } from './libraries';
import { LIBRARY_TYPES } from './library-types';
import { member, result } from './typing';
import { resolveUri } from './uris';

export const dart: LanguageRules = {
  module: resolveUri,
  freeName,

  /** The only spaces are the prefixes of imports. */
  moduleMember: (names, { file, space }, name) =>
    space === undefined ? undefined : importedName(names, file, name, space.slice('as '.length)),

  seesExtension({ names }, file, { file: home, expr }) {
    const library = libraryAround(names, file);
    if (home === file || library.files.includes(home)) return true;
    const name = expr.node === FILE_NODE ? '_' : home.facts.declarations[expr.node]!.name;
    return !name.startsWith('_') && brings(library, home.path, name, null);
  },

  implementation,
  member,
  result,

  /** Static members and constructors are not inherited. */
  overrides: (_, base) => !base.slot.static,
  calledByRuntime: /^(operator\W+|toString|toJson|noSuchMethod)$/,
  /** The standard lints ask for the annotation on every override. */
  isCalledBy: (_, method) => method.traits?.includes('override') ?? false,
  libraryTypes: LIBRARY_TYPES,
  listType: 'List',
};
