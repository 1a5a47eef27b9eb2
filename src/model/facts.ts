// What one file says, as plain data. Facts look at no other file.
import type { Expr, ExprId, Slot } from './expressions';
import type { Contracts, DETAIL_NODE_TYPES } from './graph';

/** In place of a declaration's index: the file itself. */
export const FILE_NODE = -1;

/** The export that `module.exports = …` and `export =` make. */
export const WHOLE_EXPORT = 'export=';

/** The name by which a file that does not declare it reaches its own exports. */
export const OWN_EXPORTS = 'exports';

export interface Declaration {
  /** With its owners: `Orders.list`. */
  name: string;
  kind: (typeof DETAIL_NODE_TYPES)[number];
  owner: number;
  line: number;
  endLine: number;
  /** The lines of its overloads that stand apart from the first. */
  apart?: [line: number, endLine: number][];
  /** Present if it contains markup: the fingerprint of that markup, or empty where there is too little for one. */
  markup?: string;
  contracts?: Contracts;
  /** It is a test or serves one, in a file that may hold other code too. */
  isTest?: true;
}

/**
 * `test` checks at run time what `type` states for the compiler; `fill` writes a literal for an annotated type; `declare`
 * is a line of a prototype.
 */
export type SiteUse = 'call' | 'read' | 'type' | 'test' | 'fill' | 'inherit' | 'declare';

/** A place where the code of declaration `owner` refers to something. */
export type Site = readonly [use: SiteUse, expr: ExprId, line: number, owner: number];

export interface ImportFact {
  specifier: string;
  /** Only this member of the module is imported, and only if it is a module itself. */
  member?: string;
  line: number;
  typeOnly?: true;
  /** It is there for the names that it brings, and not to run the module. */
  bindsNames?: true;
}

export interface Facts {
  exprs: Expr[];
  declarations: Declaration[];
  /** The top-level names. */
  slots: Slot[];
  exports: [name: string, expr: ExprId][];
  /** Modules whose exports it passes on. */
  stars: string[];
  imports: ImportFact[];
  sites: Site[];
  /** Expressions that other files find by a key, with no import to lead them here. */
  marks: [key: string, expr: ExprId][];
  /** The functions that have `forwards`. */
  forwarders: ExprId[];
  /** The content of a configuration file, or for a source file what decides the names that it sees. */
  config?: unknown;
}

export function emptyFacts(): Facts {
  return {
    exprs: [{ kind: 'unknown' }],
    declarations: [],
    slots: [],
    exports: [],
    stars: [],
    imports: [],
    sites: [],
    marks: [],
    forwarders: [],
  };
}
