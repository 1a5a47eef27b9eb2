// What a Rust file tells the module rules. A key is a name with the inline modules around it, as in `tests.helper`.

/** Ends a macro's name, which hides no function's. */
export const MACRO = '!';
/** Begins a named field's name, which hides no method's. */
export const FIELD = '.';
/** In a slot's traits: only its module and those inside see it. */
export const PRIVATE = 'private';
/** In a slot's traits: a member of an `impl Trait for`. The trait follows it, as it is written. */
export const OF_TRAIT = 'of trait';
/** In a slot's traits: a function without `self`. */
export const NO_SELF = 'no self';
/** In a slot's traits: a method that calls its namesake on `self`, which the type must then have itself. */
export const FORWARDS = 'forwards';
/** A member of each type for which a derive writes some `impl From`. */
export const DERIVES_FROM = '$from';
/** The space in which a trait's name finds its `impl` blocks for types of other files. */
export const FOREIGN_IMPLS = 'impls';
/** The space in which a type's name finds its aliases. */
export const ALIASES = 'aliases';
/** The type name under which an `impl<T> Trait for T` is found. */
export const ANY_TYPE = '*';
/** The space in which the name of a package's folder finds its library. */
export const LIBRARIES = 'libraries';
/** The space of the macros with `#[macro_export]`. */
export const EXPORTED_MACROS = 'macros';
/** The space in which a file's path finds the files that may declare it as a module. */
export const MODULE_FILES = 'modules';
/** The module whose names are those of the table of library types, whatever the project declares. */
export const TABLE = '$';

export interface Use {
  /** The inline module that it stands in, or empty. */
  module: string;
  /** `*` for a glob, and `_` where it only brings a trait into scope. */
  name: string;
  path: string;
  isPublic?: true;
  isConditional?: true;
}

export interface ModuleItem {
  key: string;
  /** The files that it may lie in, the likeliest first. Absent for an inline module. */
  files?: ModuleFile[];
  isPublic?: true;
  /** `#[macro_use]` */
  sharesMacros?: true;
  /** `#[path]` */
  isPlaced?: true;
  /** It stands for an `include!`, whose file shares the names of the module around it. */
  isIncluded?: true;
}

export interface ModuleFile {
  path: string;
  /** It holds only if the declaring file is a crate's root, or is placed by `#[path]`. */
  needsRoot?: true;
}

export interface RustScope {
  modules: ModuleItem[];
  uses: Use[];
  /** Those of `#[macro_use] extern crate`. */
  macroCrates: string[];
  /** A macro is called among its items, and may declare more. */
  callsMacros?: true;
}

export interface Dependency {
  name: string;
  /** Set where the crate is renamed. */
  package?: string;
  /** A folder of the project. */
  folder?: string;
  isInherited?: true;
}

export interface Manifest {
  /** Absent for a workspace that is no package. */
  library?: { name: string; path: string };
  /** The roots that it names, of binaries, tests, examples, benchmarks and the build script. */
  targets: string[];
  dependencies: Dependency[];
  workspace?: { dependencies: Dependency[]; patches: Dependency[] };
}

export function keyIn(module: string, name: string): string {
  return module ? `${module}.${name}` : name;
}

/** The inverse of `keyIn`. */
export function splitKey(key: string): [module: string, name: string] {
  const dot = key.lastIndexOf('.');
  return [key.slice(0, Math.max(dot, 0)), key.slice(dot + 1)];
}

/** Rust's lints hold types, variants and constants to capitals, and modules and variables to small letters. */
export function isCapitalised(name: string): boolean {
  return /^_*\p{Lu}/u.test(name);
}
