// What the front end tells the rules of C#: the namespaces and `using`s around a name, and how names are spelled.
import { mark } from '../../model/offers';

export interface Using {
  /** Dotted. */
  target: string;
  alias?: string;
  isStatic?: boolean;
}

/** The file itself, which comes first, or a namespace declaration in it. */
export interface Block {
  namespace: string;
  outer?: number;
  usings: Using[];
}

export interface FileScope {
  blocks: Block[];
  globalUsings: Using[];
}

/** What a `.csproj` file or a `Directory.Build.props` says. Paths are relative to it. */
export interface ProjectFile {
  /** Paths of project files, and names of packages and assemblies. */
  references: string[];
  /** The starts of the paths of sources that it takes from elsewhere. */
  linked: string[];
  usings: Using[];
  /** Such as `Microsoft.NET.Sdk.Web`. */
  sdk?: string;
  hasImplicitUsings?: boolean;
}

/** Before a full name, it makes the name of a top-level type's slot. */
export const ROOT = 'global::';
/** All top-level types are published in one space, so that a name costs one look-up however many `using`s there are. */
export const TYPES = '*';
/** After the name of a member, it asks for a nested type alone. */
export const ONLY_TYPE = '$0';
/** Members that no code can spell: what `new()` calls, what `await` yields, and an indexer. */
export const NEW = 'new()';
export const AWAITED = 'await()';
export const INDEXER = 'this[]';

export const HAS_GLOBAL_USINGS = mark.space('csharp', 'global using');
/** Calls such as `MapControllerRoute`, which the controllers of a project have to find. */
export const CONVENTIONAL_ROUTES = mark.space('csharp', 'conventional routes');

/** The file declares this namespace, or one inside it. */
export function namespaceMark(namespace: string): string {
  return mark.inSpace('csharp', 'namespace', namespace);
}

/** `Result` and `Result<T>` are two types. */
export function withArity(name: string, arity: number): string {
  return arity > 0 ? `${name}$${arity}` : name;
}

export function qualify(namespace: string, name: string): string {
  return namespace ? `${namespace}.${name}` : name;
}

/** `A.B` gives `A.B` and `A`. */
export function namespacesUpFrom(namespace: string): string[] {
  const parts = namespace ? namespace.split('.') : [];
  return parts.map((_, index) => parts.slice(0, parts.length - index).join('.'));
}
