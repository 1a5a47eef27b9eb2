// The rules of C#. A name with a colon is a type or a namespace: before the colon stands its block, or nothing for a full name.
import { qualify } from '../../../languages/csharp/scope';
import { type LanguageRules, libraryOf } from '../rules';
import { callee, seesExtension } from './extensions';
import { LIBRARY_TYPES } from './library-types';
import { member } from './members';
import { isCalledBy, overrides } from './overrides';
import { result } from './results';
import { scopesOf } from './scopes';

function parted(name: string): [block: string, rest: string] {
  const colon = name.indexOf(':');
  return [name.slice(0, colon), name.slice(colon + 1)];
}

export const csharp: LanguageRules = {
  module(names, importer, specifier) {
    if (specifier === '') return libraryOf(importer, '');
    const [block, target] = parted(specifier);
    return scopesOf(names).target(importer, Number(block), target);
  },

  freeName(names, file, name) {
    const scopes = scopesOf(names);
    if (!name.includes(':')) return scopes.staticMember(file, name);
    const [block, key] = parted(name);
    return (block ? scopes.lookUp(file, Number(block), key) : scopes.byFullName(file, key)) ?? libraryOf(file, '', key);
  },

  // A project may add to a library's namespace.
  moduleMember: (names, { file, space = '' }, name) =>
    scopesOf(names).inNamespace(file, space, name) ?? libraryOf(file, '', qualify(space, name)),

  seesExtension,
  member,
  callee,
  result,
  overrides,
  isCalledBy,
  calledByRuntime: /^(operator (\w.*|\+\+|--|[-!~])|ToString|Equals|GetHashCode|GetEnumerator|Deconstruct)$/,
  libraryTypes: LIBRARY_TYPES,
  listType: 'Array$1',
  hasAdditions: true,
  hasOverloads: true,
};
