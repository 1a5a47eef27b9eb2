// Types as the linker knows them: just enough to tell which declaration a member belongs to. They are immutable.
import type {
  ClassExpr,
  Expr,
  ExprId,
  ExprOf,
  FunctionExpr,
  ObjectExpr,
  ShapeExpr,
  Slot,
} from '../../model/expressions';
import { GLOBAL, type ModuleMeaning } from '../names';
import type { SourceFile } from '../source-file';

/** What type parameters stand for. The key of `this` is its class or interface. */
export type Bindings = { readonly key: Expr; readonly type: Type; readonly next: Bindings } | undefined;

interface Declared<Kind, Of> {
  kind: Kind;
  file: SourceFile;
  expr: Of;
  bindings: Bindings;
  /** It lies at the top of a file, so it mentions no type parameters but its own. */
  isClosed: boolean;
}

/** An instance of a class, an interface or an object. */
export type Structure = Declared<'structure', ClassExpr | ShapeExpr | ObjectExpr>;
export type Signature = Declared<'function', FunctionExpr>;
export type Constructor = Declared<'class', ClassExpr>;
/** An alias or a type operator, worked out when someone looks inside. */
export type Deferred = Declared<'deferred', Expr>;

/** Something of a library. `name` is set where it is one of its exports, or an instance of one. */
export interface LibraryType {
  kind: 'library';
  module: string;
  name?: string;
  args?: Type[];
  /** What the table of library types says of it. */
  model?: Type;
  /** The library was handed something of the project, and may be handing it back. */
  mayBeOurs?: boolean;
}

export type Type =
  | { kind: 'unknown' }
  /** `null`, `undefined`, `void` and `never`. */
  | { kind: 'nothing' }
  /** A `value` that is not `isStated` in an annotation is only the one that something started with. */
  | { kind: 'primitive'; name: 'string' | 'other'; value?: string | number | boolean; isStated?: boolean }
  | ModuleMeaning
  | { kind: 'attached'; file: SourceFile; slots: Slot[] }
  | { kind: 'union' | 'intersection' | 'tuple'; parts: Type[] }
  | { kind: 'omitted'; of: Type; keys: Type }
  /** With `each`, a list of promises. */
  | { kind: 'awaited'; of: Type; each?: true }
  | { kind: 'parameter'; file: SourceFile; expr: ExprOf<'typeParameter'> | ClassExpr | ShapeExpr }
  | Declared<'mapped', ExprOf<'mapped'>>
  | Constructor
  | Deferred
  | LibraryType
  | Signature
  | Structure;

export const UNKNOWN: Type = { kind: 'unknown' };
export const NOTHING: Type = { kind: 'nothing' };
export const STRING: Type = { kind: 'primitive', name: 'string' };
export const OTHER: Type = { kind: 'primitive', name: 'other' };
/** Something of the runtime. */
export const LIBRARY = libraryType(GLOBAL);

const MOST_PARTS = 64;
const DEEPEST_ARGUMENT = 6;

export function libraryType(
  module: string,
  mayBeOurs?: boolean,
  name?: string,
  args?: Type[],
  model?: Type,
): LibraryType {
  return { kind: 'library', module, mayBeOurs, name, args, model };
}

/** All such types have one shape, which V8 reads fastest. */
export function declaredType<Kind extends string, Of>(
  kind: Kind,
  file: SourceFile,
  expr: Of,
  bindings?: Bindings,
  isClosed = false,
): Declared<Kind, Of> {
  return { kind, file, expr, bindings, isClosed };
}

export function literalType(value: string | number | boolean | null, isStated = false): Type {
  return value === null
    ? NOTHING
    : { kind: 'primitive', name: typeof value === 'string' ? 'string' : 'other', value, isStated };
}

function isSame(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind === 'library' && b.kind === 'library')
    return (
      a.module === b.module &&
      a.name === b.name &&
      a.mayBeOurs === b.mayBeOurs &&
      a.args === b.args &&
      a.model === b.model
    );
  if (a.kind === 'primitive' && b.kind === 'primitive') return a.name === b.name && a.value === b.value;
  return a.kind === b.kind && 'bindings' in a && 'bindings' in b && a.expr === b.expr && !a.bindings && !b.bindings;
}

/** Absence adds no members, so it is left out. */
export function union(types: readonly Type[]): Type {
  if (types.length === 1) return types[0]!;
  const parts: Type[] = [];
  for (const type of types) {
    for (const part of type.kind === 'union' ? type.parts : [type]) {
      if (part.kind === 'nothing' || parts.some((other) => isSame(part, other))) continue;
      if (parts.length < MOST_PARTS) parts.push(part);
      else return { kind: 'union', parts: [...parts, part.kind === 'primitive' ? STRING : UNKNOWN] };
    }
  }
  return parts.length > 1 ? { kind: 'union', parts } : (parts[0] ?? NOTHING);
}

export function intersection(parts: Type[]): Type {
  return parts.length > 1 ? { kind: 'intersection', parts } : (parts[0] ?? UNKNOWN);
}

export function bind(key: Expr, type: Type, next: Bindings): Bindings {
  return { key, type, next };
}

export function boundTo(bindings: Bindings, key: Expr): Type | undefined {
  for (let binding = bindings; binding; binding = binding.next) if (binding.key === key) return binding.type;
  return undefined;
}

/** The arguments of a generic class or interface, in order. */
export function argumentsOf({ file, expr, bindings }: Structure): Type[] {
  const parameters: ExprId[] = (expr.kind !== 'object' && expr.typeParameters) || [];
  return parameters.map((id) => boundTo(bindings, file.expr(id)) ?? UNKNOWN);
}

function compose(inner: Bindings, outer: Bindings, isClosed: boolean, depth: number): Bindings {
  let composed: Bindings;
  for (let binding = inner; binding; binding = binding.next) {
    if (!boundTo(composed, binding.key))
      composed = bind(binding.key, instantiate(binding.type, outer, depth + 1), composed);
  }
  for (let binding = isClosed ? undefined : outer; binding; binding = binding.next) {
    if (!boundTo(composed, binding.key)) composed = bind(binding.key, binding.type, composed);
  }
  return composed;
}

/** The type with its parameters replaced. */
export function instantiate(type: Type, bindings: Bindings, depth = 0): Type {
  if (!bindings) return type;
  if (depth > DEEPEST_ARGUMENT) return UNKNOWN;
  switch (type.kind) {
    case 'parameter':
      return boundTo(bindings, type.expr) ?? type;
    case 'union':
      return union(instantiateAll(type.parts, bindings, depth));
    case 'intersection':
    case 'tuple':
      return { kind: type.kind, parts: instantiateAll(type.parts, bindings, depth) };
    case 'omitted': {
      const [of, keys] = instantiateAll([type.of, type.keys], bindings, depth) as [Type, Type];
      return { kind: 'omitted', of, keys };
    }
    case 'awaited':
      return { kind: 'awaited', of: instantiate(type.of, bindings, depth + 1), each: type.each };
    case 'library': {
      if (!type.args) return type;
      const model = type.model && instantiate(type.model, bindings, depth + 1);
      return libraryType(type.module, type.mayBeOurs, type.name, instantiateAll(type.args, bindings, depth), model);
    }
    case 'structure':
    case 'function':
    case 'class':
    case 'deferred':
    case 'mapped': {
      const { kind, file, expr, isClosed } = type;
      if (isClosed && !type.bindings) return type;
      return declaredType(kind, file, expr, compose(type.bindings, bindings, isClosed, depth), isClosed) as Type;
    }
    default:
      return type;
  }
}

function instantiateAll(types: readonly Type[], bindings: Bindings, depth: number): Type[] {
  return types.map((type) => instantiate(type, bindings, depth + 1));
}
