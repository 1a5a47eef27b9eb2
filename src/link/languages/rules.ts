// What the linker must know of a language other than TypeScript, beyond the facts that its front end gives.
import type { CallExpr, Slot } from '../../model/expressions';
import type { Language } from '../../model/languages';
import type { LibraryName, Meaning, ModuleMeaning, Names } from '../names';
import type { Place, SourceFile } from '../source-file';
import type { Addition } from '../types/additions';
import type { Property } from '../types/members';
import type { LibraryType, Structure, Type } from '../types/type';
import type { Types } from '../types/types';

export interface LanguageRules {
  /** What the specifier of an import names. */
  module(names: Names, importer: SourceFile, specifier: string): Meaning;
  /** A name that the file neither declares nor imports by name. Undefined leaves it to the runtime. */
  freeName?(names: Names, file: SourceFile, name: string): Meaning | undefined;
  /** What a module has beyond its exports, or a space beyond what is published in it. */
  moduleMember?(names: Names, module: ModuleMeaning, name: string): Meaning | undefined;
  /** Whether an extension is in scope in a file. Without this, the language has none. */
  seesExtension?(types: Types, file: SourceFile, extension: Addition): boolean;
  /** Takes the place of the look-up by name in a class and its bases, where an heir can rename what it inherits. */
  memberOfClass?(types: Types, structure: Structure, name: string, receiver: Type): readonly Property[];
  /** With that: the members that one overrides, in place of its namesakes. */
  overridden?(types: Types, member: Place): Place[];
  /** Has the last word on a member that `file` reads. */
  member?(
    types: Types,
    file: SourceFile,
    receiver: Type,
    name: string,
    found: readonly Property[],
  ): readonly Property[];
  /** Picks what a call reaches among the namesakes that were `found`. Undefined leaves it to the rules for overloads. */
  callee?(types: Types, file: SourceFile, call: CallExpr, found: readonly Property[]): readonly Property[] | undefined;
  /** Where builds differ: the declarations that `file` reaches by naming this one. Undefined for that one alone. */
  variants?(types: Types, file: SourceFile, place: Place): readonly Place[] | undefined;
  /** The type of a call's result, where no declaration can express it. */
  result?(types: Types, file: SourceFile, call: CallExpr): Type | undefined;
  /** Whether a member overrides its namesake in a base. Without this, each does. `bases` are the direct ones. */
  overrides?(member: Place, base: Place, types: Types, bases: readonly Type[]): boolean;
  /** The code that runs for an abstract method, where only one class supplies it. Requests are followed into it. */
  implementation?(types: Types, method: Place): Place | undefined;
  /** The names of methods that run without a call in the code, such as operators. */
  calledByRuntime?: RegExp;
  /** Whether a library can call this method of a class that is based on its type. Without this, it can call each. */
  isCalledBy?(base: LibraryType, method: Slot): boolean;
  /** What its libraries hand back of what they are given, as TypeScript declarations. The last part of a name finds one. */
  libraryTypes?: string;
  /** The one of those whose members a list has that is written in place, or as an `arrayOf`. */
  listType?: string;
  /** Reading a field is written as a call, so a call that ends at a property only refers to it. */
  hasUniformAccess?: boolean;
  /** Members may be declared outside their type. */
  hasAdditions?: boolean;
  /** A class may have a method of the same name as its base's, with other parameters. */
  hasOverloads?: boolean;
  /** A variable has the type of its latest value, and nothing says what a library hands out. */
  isDynamic?: boolean;
}

export type RulesByLanguage = Record<Exclude<Language, 'script'>, LanguageRules>;

/** Libraries of two languages may share a name, so each module begins with its language. The runtime's has no more. */
export function libraryOf({ language }: SourceFile, module: string, name = ''): LibraryName {
  return { kind: 'library', module: `${language}:${module}`, name };
}

/** For code of the project that is not there, such as a generated file. */
export function missing(file: SourceFile, module: string, name = ''): LibraryName {
  return { ...libraryOf(file, module, name), isMissing: true };
}
