// What the front end and the rules of Eiffel agree on. Classes are named in upper case, and features in lower case.
import type { ExprId } from '../../model/expressions';

/** The one space in which all classes are published. Which of them a class sees is up to its ECF. */
export const CLASSES = '';

/** Members that no feature can be named as, by which code asks for a feature indirectly. An operator is its own sign. */
export const key = {
  /** The class itself. */
  creation: 'create',
  unary: (operator: string): string => `unary ${operator}`,
  /** The procedure that `x.query := value` calls. */
  assigner: (query: string): string => `assign ${query}`,
  /** A feature of a class, under whatever name an heir has for it. */
  version: (className: string, feature: string): string => `like ${className} ${feature}`,
  precursor: (parent: string, feature: string): string => `precursor ${parent} ${feature}`,
};

export const DEFERRED = 'deferred';
export const TAKES_ARGUMENTS = 'takes arguments';

export interface Parent {
  name: string;
  type: ExprId;
  renames: { from: string; to: string; aliases: string[] }[];
  undefines: string[];
}

export interface ClassScope {
  name: string;
  parents: Parent[];
}

/** A path from the project's root, or what follows a variable whose value is not known. `*` stands for one within it. */
export interface Location {
  path: string;
  isLoose?: boolean;
}

export interface Cluster extends Location {
  isRecursive: boolean;
  /** Its classes are not offered to the library's clients. */
  isHidden: boolean;
  /** Its classes replace their namesakes. */
  isOverride: boolean;
  /** Regular expressions for paths from the cluster's folder. */
  excludes: string[];
}

export interface Library extends Location {
  name: string;
  prefix: string;
  renames: [from: string, to: string][];
}

export interface Target {
  name: string;
  /** The name of its node. */
  node: string;
  /** Without a location, it lies in the same file. */
  base?: { name?: string; location?: Location };
  clusters: Cluster[];
  libraries: Library[];
  mappings: [alias: string, name: string][];
}

export interface EcfScope {
  system?: string;
  libraryTarget?: string;
  redirection?: Location;
  targets: Target[];
}

/** What an import in an ECF names: a library by its path, a base target, or a root class. Users see it where it fails. */
export const ecfSpecifier = {
  write: (kind: 'library' | 'base' | 'root', which: string, target: string): string =>
    `${kind} ${which} in target ${target}`,
  read: (specifier: string): string[] => /^(\w+) (.*) in target (.*)$/s.exec(specifier)!.slice(1),
};

/** The marks by which an ECF is found. */
export const ecfMark = {
  named: (fileName: string): string => `ecf named ${fileName.toLowerCase()}`,
  /** Without a folder: it has a cluster whose location is loose. */
  covers: (folder = ''): string => `ecf covers ${folder.toLowerCase()}`,
};
