// Java keeps variables apart from methods and types, so a field and a method may share a name.

/** The name under which a field, a parameter or a local is kept. */
export function variable(name: string): string {
  return `.${name}`;
}

/** By convention a type begins with a capital and a package does not. */
export function isCapitalised(name: string): boolean {
  return /^[\p{Lu}$_]/u.test(name);
}

/** What decides the types that a file sees, beyond those that it imports by name. */
export interface JavaScope {
  /** Its package, which is empty for the unnamed one. */
  space: string;
  /** The packages and types that it imports with `*`. */
  wildcards: string[];
}

/** Among a slot's traits, with the erased types of one overload's parameters after it. */
export const TAKES = 'takes ';

/** Stands for a type parameter there. */
export const ANY_TYPE = '*';

/** After a method's name: the method as `Type::name` passes it on. */
export const AS_VALUE = '::';

/** After a variable's name: the variable as a `case` may name it, which takes a constant text or number. */
export const AS_LABEL = ':label';

/** A member that the enums of libraries have, and the texts and numbers that a `switch` may test do not. */
export const OF_AN_ENUM = ':enum';

/** A member of a builder that stands for the setters which it inherits from a library's. */
export const ANY_SETTER = ':setter';
