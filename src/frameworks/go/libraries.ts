// The types and functions of net/http, chi and gin, and the functions that paths are put together with.
import { joined } from '../../link/values/built-ins';
import { concatenate } from '../../link/values/text';
import type { SourceFile } from '../../link/source-file';
import { partsOf } from '../../link/types/structure';
import type { Type } from '../../link/types/type';
import type { Linker } from '../../link/linker';
import { type LibraryCall, literalValue, type Options, UNKNOWN_VALUE } from '../../link/values/value';
import type { CallExpr } from '../../model/expressions';

const SERVERS: [framework: string, module: RegExp][] = [
  ['net/http', /^go:net\/http$/],
  ['chi', /^go:github\.com\/go-chi\/chi(\/v\d+)?$/],
  ['gin', /^go:github\.com\/gin-gonic\/gin$/],
];

export const MAKES_ROUTER = /^(net\/http NewServeMux|chi New(Router|Mux)|gin (New|Default))$/;
export const ROUTER_TYPE = /^(net\/http ServeMux|chi (Router|Mux)|gin (Engine|RouterGroup|IRouter|IRoutes))$/;
export const HANDLER_TYPE = /^(net\/http Handler(Func)?|gin HandlerFunc)$/;

/** As `gin Engine`. Empty for all that is no export of these libraries. */
export function exportName({ module, name }: { module: string; name?: string }): string {
  const server = name === undefined ? undefined : SERVERS.find(([, pattern]) => pattern.test(module));
  return server ? `${server[0]} ${name}` : '';
}

export function typeName({ types }: Linker, type: Type): string {
  const [part] = partsOf(types, type);
  return part?.kind === 'library' ? exportName(part) : '';
}

export function calleeName({ names }: Linker, file: SourceFile, call: CallExpr): string {
  const meaning = names.meaningOf(file, call.callee);
  return meaning?.kind === 'library' ? exportName(meaning) : '';
}

export function evaluateText({ module, path, call: { args } }: LibraryCall, { values }: Linker): Options | undefined {
  if (module === 'go:path' && path === 'Join()') return joined(values, args, literalValue('/'));
  const [format] = module === 'go:fmt' && path === 'Sprintf()' ? values.strings(args[0]) : [];
  if (format === undefined) return undefined;
  const pieces = format
    .split(/%[svd]/)
    .flatMap((text, at) => [at > 0 ? (args[at] ?? UNKNOWN_VALUE) : literalValue(''), literalValue(text)]);
  return concatenate(pieces.map((piece) => () => values.of(piece)));
}
