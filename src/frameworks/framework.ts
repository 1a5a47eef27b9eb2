// What a framework is, and the questions that most of them ask of the linker.
import type { FileOutput } from '../link/file-output';
import type { Linker } from '../link/linker';
import type { CallSite, Plugin } from '../link/plugin';
import type { Place, SourceFile } from '../link/source-file';
import { argumentFor } from '../link/values/parameters';
import type { Lazy, LibraryCall, Option, Options } from '../link/values/value';
import type { Values } from '../link/values/values';
import type { ClassExpr, ExprId } from '../model/expressions';
import { FILE_NODE } from '../model/facts';
import type { GraphEdge, Unresolved } from '../model/graph';
import type { App, Claim, Endpoint, Target } from './claims';
import type { RequestReader } from './requests/reader';

export interface Framework extends Plugin<Claim> {
  /** The requests that a call of its library makes. They are followed through the project's wrappers. */
  requests?: RequestReader;
  /** Puts its own claims together, from all files. */
  assemble?(claims: readonly Claim[]): { endpoints: Endpoint[]; edges?: GraphEdge[]; unresolved?: Unresolved[] };
}

export type Output = FileOutput<Claim>;

export function libraryCalls(options: Options): LibraryCall[] {
  return options.flatMap(({ value }) => (value.kind === 'library' && value.call ? (value as LibraryCall) : []));
}

/** The library calls that a top-level variable is the result of. An alias of such a variable has none. */
export function initializersOf({ file, slot }: Place, { values }: Linker): LibraryCall[] {
  let expr = slot.value === undefined ? undefined : file.expr(slot.value);
  while (expr?.kind === 'local' && expr.value !== undefined) expr = file.expr(expr.value);
  const isMade = expr?.kind === 'call' || (expr?.kind === 'logical' && file.expr(expr.right).kind === 'call');
  return isMade ? libraryCalls(values.evaluate(file, slot.value!).filter(({ place }) => !place)) : [];
}

export function classOf({ file, slot }: Place): ClassExpr | undefined {
  const expr = slot.value === undefined ? undefined : file.expr(slot.value);
  return expr?.kind === 'class' ? expr : undefined;
}

/** The library decorators among `ids`, also those that a decorator of the project stands for. */
export function decoratorsOf({ values }: Linker, file: SourceFile, ids: readonly ExprId[] = []): LibraryCall[] {
  const opened = (options: Options): LibraryCall[] =>
    libraryCalls(options).flatMap((call) =>
      call.name === 'applyDecorators'
        ? values.tracker.step([], () => call.call.args.flatMap((part) => opened(values.of(part))))
        : call,
    );
  return ids.flatMap((id) => opened(values.evaluate(file, id)));
}

export function named(calls: readonly LibraryCall[], module: string | RegExp, name: string | RegExp): LibraryCall[] {
  const fits = (pattern: string | RegExp, text: string): boolean =>
    typeof pattern === 'string' ? pattern === text : pattern.test(text);
  return calls.filter((call) => fits(module, call.module) && fits(name, call.name));
}

/** The node that a value is: the declaration that named it, or the class that it is or is an instance of. */
export function nodeIdOf(linker: Linker, { value, place }: Option): string | undefined {
  if (value.kind === 'class' || value.kind === 'instance') return value.file.nodeId(value.expr.node);
  return place && linker.nodeOf(place).id;
}

export function targetsOf(out: Output, code: Lazy | undefined, source = out.source, isHelper?: boolean): Target[] {
  return out.linker.values.flatten(code).flatMap((option) => {
    const id = nodeIdOf(out.linker, option);
    return id === undefined ? [] : { id, source, isHelper };
  });
}

/** The app whose root stands in the file. */
export function appOf({ linker, file }: Output): App {
  return { id: file.path, folder: linker.project.packageOf(file.path) };
}

/** For routers of screens, of which a package has one. */
export function packageApp({ linker, file }: Output): App {
  const folder = linker.project.packageOf(file.path);
  return { id: folder, folder };
}

export function argument({ call }: LibraryCall, index: number): Lazy | undefined {
  return call.args[index];
}

/** In a language where an argument may be given by name. */
export function namedArgument({ call }: LibraryCall, name: string, index?: number): Lazy | undefined {
  return argumentFor(call.args, index, name);
}

/** For a top-level call such as `client.interceptors.request.use(…)`: its arguments belong to the constant that it configures. */
export function giveToReceiver(out: Output, { expr, argumentSites }: CallSite): void {
  let root = expr.callee;
  for (let part = out.file.expr(root); part.kind === 'member'; part = out.file.expr(root)) root = part.object;
  const meaning = expr.isEager && out.node === FILE_NODE ? out.linker.names.meaningOf(out.file, root) : undefined;
  if (meaning?.kind === 'place' && meaning.file === out.file) out.give(argumentSites, out.linker.nodeOf(meaning).id);
}

/** The known paths among some values: none if none is given, and undefined if one is given that is not known. */
export function pathsOf({ linker: { values } }: Output, paths: Lazy | undefined): string[] | undefined {
  const given = values.flatten(paths);
  const known = values.strings(given);
  return given.length > 0 && known.length === 0 ? undefined : known;
}

export function portOf(values: Values, options: Options): string | undefined {
  const numbers = options.flatMap(({ value }) =>
    value.kind === 'constant' && typeof value.value === 'number' ? String(value.value) : [],
  );
  return [...numbers, ...values.strings(options)].find((text) => /^\d+$/.test(text));
}
