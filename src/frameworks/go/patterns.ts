// The paths and methods that a registration is given.
import type { Linker } from '../../link/linker';
import type { SourceFile } from '../../link/source-file';
import { partsOf } from '../../link/types/structure';
import { type Frame, type Lazy, stringOf } from '../../link/values/value';
import { type Expr, type ExprId, type FunctionExpr, type ParameterExpr, UNKNOWN_EXPR } from '../../model/expressions';
import { HANDLER_TYPE, ROUTER_TYPE, typeName } from './libraries';

/** An expression, inside one call of its function or in any. */
export interface Code {
  file: SourceFile;
  id: ExprId;
  frame?: Frame;
  /** In one row of a table: what the expressions stand for that depend on it. */
  row?: ReadonlyMap<Expr, Lazy>;
}

export function argumentAt(code: Code, args: readonly ExprId[], index: number): Code {
  return { ...code, id: args.at(index) ?? UNKNOWN_EXPR };
}

/** What a parameter is given in the call that `code` is seen in. */
export function givenTo({ file, frame }: Code, { function: owner, index }: ParameterExpr): Lazy | undefined {
  return frame?.function === file.expr(owner) ? frame.args?.[index] : undefined;
}

/** The expressions that one is put together from. */
export function inputsOf(expr: Expr): readonly ExprId[] {
  if (expr.kind === 'template') return expr.parts;
  if (expr.kind === 'call') return expr.args;
  if (expr.kind === 'local') return expr.states ?? [expr.value ?? UNKNOWN_EXPR];
  if (expr.kind === 'conditional') return [expr.then, expr.otherwise];
  if (expr.kind === 'member') return [expr.object];
  return expr.kind === 'item' || expr.kind === 'spread' ? [expr.of] : [];
}

/** A string, or a list, which may be a table of routes. */
function mayHoldPath(file: SourceFile, id: ExprId): boolean {
  const type = file.expr((file.expr(id) as ParameterExpr).type ?? UNKNOWN_EXPR);
  return type.kind === 'arrayOf' || (type.kind === 'primitive' && type.name === 'string');
}

/** Whether a function takes a path and a router or a handler, so that its callers may decide what it registers. */
export function isRegistrar(linker: Linker, file: SourceFile, { parameters }: FunctionExpr): boolean {
  if (parameters.length < 2 || !parameters.some((id) => mayHoldPath(file, id))) return false;
  return parameters.some((id) => {
    const type = linker.types.typeOf(file, id);
    const [part] = partsOf(linker.types, type);
    if (part?.kind !== 'function') return [ROUTER_TYPE, HANDLER_TYPE].some((is) => is.test(typeName(linker, type)));
    return part.expr.parameters.some((inner) => typeName(linker, linker.types.typeOf(part.file, inner)) !== '');
  });
}

/** Whether a text is made of a parameter that the callers of such a function fill in. */
export function isOpen(linker: Linker, code: Code): boolean {
  const { file } = code;
  const expr = file.expr(code.id);
  if (expr.kind !== 'parameter')
    return linker.tracker.step(false, () => inputsOf(expr).some((id) => isOpen(linker, { ...code, id })));
  const given = givenTo(code, expr);
  if (given) return 'id' in given && linker.tracker.step(false, () => isOpen(linker, given));
  return mayHoldPath(file, code.id) && isRegistrar(linker, file, file.expr(expr.function) as FunctionExpr);
}

/** An unknown start is taken for a base path that is configured, and is empty by default. None if more is unknown. */
export function textsOf({ values }: Linker, code: Code): string[] {
  return values.of(code).flatMap(({ value }) => {
    if (value.kind !== 'text') return [];
    const known = value.parts.filter((part) => typeof part === 'string');
    const [first = '', second] = known;
    const hasBase = typeof value.parts.at(-1) === 'string' && /^([A-Z]+ +)?\/[^/]*/.test(known.join(''));
    const isPlain = known.length === 1 || (known.length === 2 && /^[A-Z]+ +$/.test(first) && second!.startsWith('/'));
    return stringOf(value) ?? (hasBase && isPlain ? known.join('') : []);
  });
}

export function methodsOf({ values }: Linker, code: Code): string[] {
  return values.strings(values.flatten(code)).map((method) => method.toUpperCase());
}

/** In the spelling of `joinPaths`, which a pattern's regular expression could mislead. */
export function plainPath(path: string): string {
  return path.replace(/\{(\w+)\.\.\.\}/, ':$1*').replace(/\{(\w+)(?::(?:[^{}]|\{[^{}]*\})*)?\}/g, ':$1');
}

/** `[METHOD ][HOST]/PATH`. For net/http, a path that ends in a slash takes all that lies below it. */
export function parsePattern(pattern: string, framework: string): { method: string; path: string } {
  const [, method = 'ROUTE', path = ''] = /^(?:([A-Z]+)\s+)?[^/]*(.*)$/s.exec(pattern)!;
  const isSubtree = framework === 'net/http' && path.endsWith('/');
  return { method, path: isSubtree ? `${path}*` : path.replace('{$}', '') };
}
