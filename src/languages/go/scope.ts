// What the rules of Go read of a source file and of a `go.mod`, and the keys by which they find files.
import { mark } from '../../model/offers';

export interface GoScope {
  package: string;
  /** The folder for a package that can be imported. */
  space: string;
  /** The paths of the imports that go by their package's own name. */
  imports: string[];
  /** The paths of the imports whose names are used bare. */
  opened: string[];
  /** The builds that it is part of, as a `go:build` expression. Empty for all. */
  builds: string;
}

export interface GoModule {
  path: string;
  requires: string[];
  /** Folders by module path, from the manifest's own. */
  replaced: [module: string, folder: string][];
}

/** The specifier of the predeclared names, and of those that stand for syntax. */
export const BUILT_IN = 'builtin';

/** What a slot's first trait says of it. The further ones spell a method's signature, or what an alias stands for. */
export type Trait = 'struct' | 'interface' | 'defined' | 'alias' | 'method' | 'demanded';

/** The member that a literal without keys fills at a position. No field can have such a name. */
export function positionName(index: number): string {
  return `(${index})`;
}

export const goMark = {
  /** The file belongs to the package in this folder, which has this name. */
  named: (folder: string, name: string): string => mark.package(`go ${folder} ${name}`),
  module: (path: string): string => mark.package(`go-module ${path}`),
  /** An interface demands a method of this name, among others. */
  demands: (method: string): string => mark.extends('go', `interface ${method}`),
  /**
   * A field or a package's variable of this name is given a value, or a field of a type of this name by its position.
   * The expression is a list of the two.
   */
  stores: (name: string): string => mark.assigns(`go ${name}`),
};

export const SYSTEMS =
  /^(aix|android|darwin|dragonfly|freebsd|hurd|illumos|ios|js|linux|nacl|netbsd|openbsd|plan9|solaris|wasip1|windows|zos)$/;
export const PROCESSORS = /^(386|amd64|arm|arm64|loong64|mips(64)?(le)?|ppc64(le)?|riscv64|s390x|sparc64|wasm)$/;
