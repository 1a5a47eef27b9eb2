// What a framework is to the linker. A plugin matches resolved identities, never spellings, and does no I/O.
import type { CallExpr, SiteRange, Slot } from '../model/expressions';
import type { NodeType } from '../model/graph';
import type { Language } from '../model/languages';
import type { FileOutput } from './file-output';
import type { Linker } from './linker';
import type { Config } from './project';
import type { Place } from './source-file';
import type { LibraryCall, Options } from './values/value';

export interface Classification {
  type: NodeType;
  framework?: string;
  /** Properties inside the declaration that are its members, such as a store's actions. */
  members?: readonly Slot[];
  /** Further names, such as `endpoints.list`, by which the library offers those members. */
  aliases?: ReadonlyMap<string, Slot>;
}

export interface CallSite {
  expr: CallExpr;
  /** The functions of libraries that it may reach directly. */
  readonly library: readonly LibraryCall[];
  argumentSites: SiteRange;
}

/** A `Claim` is a finding that makes sense only together with those of other files, such as a route or a request. */
export interface Plugin<Claim = never> {
  /** Those whose files it is shown. Without it, TypeScript's. */
  languages?: readonly Language[];
  /** What a call of a library's function yields. */
  evaluate?(call: LibraryCall, linker: Linker): Options | undefined;
  /** What a library's method passes to the callback that is its first argument, or the `property` of that. */
  supply?(call: LibraryCall, linker: Linker, property?: string): Options | undefined;
  /** What a top-level declaration is. The first plugin with an answer decides. */
  classify?(place: Place, linker: Linker): Classification | undefined;
  /** Once for each `throughline.json`. */
  settings?(settings: Config, out: FileOutput<Claim>): void;
  /** Once for each source file. */
  file?(out: FileOutput<Claim>): void;
  /** For each top-level declaration. */
  declaration?(place: Place, out: FileOutput<Claim>): void;
  /** For each call, before any edge is drawn, so that code can be given to an endpoint. */
  register?(site: CallSite, out: FileOutput<Claim>): void;
  /** For each call of a library. */
  call?(call: LibraryCall, out: FileOutput<Claim>): void;
  /** For each call of anything. */
  site?(call: CallExpr, out: FileOutput<Claim>): void;
  /** Once for each source file, when all its sites have their edges and claims. */
  end?(out: FileOutput<Claim>): void;
}

export function languagesOf({ languages = ['script'] }: Pick<Plugin, 'languages'>): readonly Language[] {
  return languages;
}

export function pluginsFor<Some extends Pick<Plugin, 'languages'>>(
  language: Language,
  plugins: readonly Some[],
): Some[] {
  return plugins.filter((plugin) => languagesOf(plugin).includes(language));
}
