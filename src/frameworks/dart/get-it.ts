// get_it: a type is looked up, and yields what the app has registered under it.
import { dartMark } from '../../languages/dart/scope';
import type { Linker } from '../../link/linker';
import { nearestTo } from '../../link/project';
import type { SourceFile } from '../../link/source-file';
import { call as callOf } from '../../link/values/built-ins';
import { libraryCallsOf } from '../../link/values/calls';
import { distinct, each } from '../../link/values/options';
import { type LibraryCall, only, type Options, UNKNOWN_VALUE } from '../../link/values/value';
import type { ExprId } from '../../model/expressions';
import type { CallExpr } from '../../model/expressions';
import { argument, type Framework, namedArgument, nodeIdOf } from '../framework';
import { IN_DART, namedClass } from './classes';

const GET_IT = 'dart:get_it';
const LOOKS_UP = /^GetIt(\.instance|\.I|\.asNewInstance\(\)|\(\))(\.(get|call|getAsync))?\(\)$/;

interface Token {
  name: string;
  /** A class's node, or a library's module. */
  home: string;
}

function tokenOfType(linker: Linker, file: SourceFile, id: ExprId | undefined): Token | undefined {
  const node = namedClass(linker, file, id);
  if (node) return { name: node.id.slice(node.id.lastIndexOf('#') + 1), home: node.id };
  const type = id === undefined ? undefined : linker.types.annotations.evaluate(file, id);
  return type?.kind === 'library' && type.name ? { name: type.name, home: type.module } : undefined;
}

function instanceNameOf({ values }: Linker, call: LibraryCall): string {
  return values.strings(namedArgument(call, 'instanceName')).join();
}

/** What is registered for a look-up, outside tests. One without a type argument counts if it makes that very type. */
function registered(linker: Linker, lookUp: LibraryCall): Options {
  const { values, project, tracker } = linker;
  const { file, expr } = lookUp.call;
  const token = tokenOfType(linker, file, expr.typeArguments?.[0]);
  if (!token) return [];
  const isOurs = token.home.includes('#');
  const marked = [token.name, ...(isOurs ? [] : [''])].flatMap((name) => project.marked(dartMark.registers(name)));
  const candidates = marked.filter((one) => !one.file.isTest);
  const options = nearestTo(file.path, candidates, (one) => one.file.path).flatMap(({ file: home, id }) =>
    tracker.metered(() => {
      const written = home.expr(id) as CallExpr;
      const [call] = libraryCallsOf(values, home, written);
      const isLocator = call?.module === GET_IT || call?.path.startsWith('GetItHelper');
      if (!call || !isLocator || instanceNameOf(linker, call) !== instanceNameOf(linker, lookUp)) return [];
      if (written.typeArguments && tokenOfType(linker, home, written.typeArguments[0])?.home !== token.home) return [];
      const made = each(values.of(argument(call, 0)), (value) =>
        value.kind === 'function' ? callOf(values, only(value), []) : only(value),
      );
      return made.filter(
        ({ value }) => written.typeArguments ?? (value.kind === 'library' && value.name === token.name),
      );
    }),
  );
  return distinct(options);
}

export const getIt: Framework = {
  languages: IN_DART,

  evaluate(call, linker) {
    if (call.module !== GET_IT || !LOOKS_UP.test(call.path)) return undefined;
    // Only a library's object, such as a client, is known better by how it was made than by its type.
    const isOurs = namedClass(linker, call.call.file, call.call.expr.typeArguments?.[0]);
    const options = isOurs ? [] : registered(linker, call);
    return options.length > 0 ? options : UNKNOWN_VALUE;
  },

  call(call, out) {
    const { linker } = out;
    const isLookUp = call.module === GET_IT && LOOKS_UP.test(call.path);
    const sought = isLookUp ? namedClass(linker, call.call.file, call.call.expr.typeArguments?.[0]) : undefined;
    if (!sought) return;
    const bound = registered(linker, call).flatMap((option) =>
      option.value.kind === 'instance' || option.value.kind === 'class' ? nodeIdOf(linker, option)! : [],
    );
    for (const id of bound.length > 0 ? bound : [sought.id])
      out.edge(id === sought.id && sought.type === 'context' ? 'uses' : 'injects', id);
  },
};
