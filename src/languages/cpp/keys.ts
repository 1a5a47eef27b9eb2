// What the front end of C and C++ and its rules agree on.
import { mark } from '../../model/offers';

/** A tag and a function may share a name, so types and values are kept apart. */
export type Sort = 'type' | 'value';

/** `tag` is a name after `struct`, `scope` one before `::`, and `inside` one after it, which is not looked up outwards. */
export type Search = Sort | 'tag' | 'scope' | 'inside';

export interface CppScope {
  /** As written, without quotes but with `<` and `>`. */
  includes: string[];
  namespaces: string[];
  usings: [within: string, used: string][];
}

/** The names of members that code cannot spell. */
export const CONSTRUCTOR = '(constructor)';
export const DESTRUCTOR = '~';
export const LOOP_ITEM = '(item)';
/** Follows the name of a member that stands before `::`, where only a type is meant. */
export const AS_SCOPE = '::';

/** Follows the name of a template's specializations. */
export const SPECIALIZED = '<>';

/** A slot has these traits, and the parameter types of each of its functions, in brackets. */
export const VIRTUAL = 'virtual';
export const SEES_BASES = 'using';
export const DEFINED_ELSEWHERE = 'declared';

export function qualified(namespace: string, name: string): string {
  return namespace ? `${namespace}::${name}` : name;
}

export function slotName(sort: Sort, namespace: string, name: string): string {
  return `${sort} ${qualified(namespace, name)}`;
}

/** No include begins with a quote. */
export function spaceOf(search: Search, namespace: string): string {
  return `" ${search} ${namespace}`;
}

export function searchOf(space: string): [Search, namespace: string] | undefined {
  return space.startsWith('"') ? (space.split(' ').slice(1) as [Search, string]) : undefined;
}

/** Begins the specifier of a module of C++20. */
export const MODULE = 'module ';

export function includedPath(specifier: string): string {
  return specifier.startsWith('<') ? specifier.slice(1, -1) : specifier;
}

export function isHeader(path: string): boolean {
  return !/\.(c|cc|cpp|cxx|c\+\+)$/i.test(path);
}

export const cppMark = {
  declares: (slot: string): string => mark.inSpace('cpp', 'declared', slot),
  /** A definition that a declaration in another file can lead to. */
  defines: (slot: string): string => mark.inSpace('cpp', 'defined', slot),
  /** The file defines an operator of this name. */
  operator: (name: string): string => mark.inSpace('cpp', 'operator', name),
  file: (baseName: string): string => mark.inSpace('cpp', 'file', baseName),
  includes: (baseName: string): string => mark.inSpace('cpp', 'included', baseName),
};
