// Riverpod, Bloc and Provider: what holds state is a context, and whoever looks it up uses it.
import { call as callOf } from '../../link/values/built-ins';
import { each } from '../../link/values/options';
import { libraryExport } from '../../link/values/typed-values';
import { libraryResult, lineage, only, type Options, UNKNOWN_VALUE, type Value } from '../../link/values/value';
import type { Values } from '../../link/values/values';
import type { CallExpr, FunctionExpr, ParameterExpr } from '../../model/expressions';
import { argument, type Framework, initializersOf, type Output } from '../framework';
import { IN_DART, libraryBasesOf, namedClass, referToMethods } from './classes';

const RIVERPOD = 'dart:riverpod';
const PROVIDER = /^\w*Provider(\.autoDispose|\.family)*\(\)$/;
const READS_PROVIDER = /(\w*Ref\(\)|ProviderContainer\(\)|\(\)\.ref)\.(watch|read)\(\)$/;
const LOOKS_UP_BY_TYPE =
  /^(BuildContext\(\)\.(read|watch|select)|(Bloc|Repository)?Provider\.of|Bloc(Builder|Listener|Consumer|Selector)|Consumer\d?|Selector\d?)\(\)$|context\.(read|watch|select)\(\)$/;
const REF = only(libraryResult(libraryExport(RIVERPOD, 'Ref')));

/** What a provider's function makes. That of a notifier is known by its type alone. */
function provided(values: Values, provider: Value): Options {
  const steps = provider.kind === 'library' && provider.module === RIVERPOD ? lineage(provider) : [];
  const creation = steps.find(({ path }) => PROVIDER.test(path));
  const isPlain = /^(State)?Provider[^(]*(\(\))+$|^(Future)?Provider.*\(\)\.future$/.test(steps[0]?.path ?? '');
  return creation?.call && isPlain ? callOf(values, creation.call.args[0], [REF, UNKNOWN_VALUE]) : UNKNOWN_VALUE;
}

/** `context.select((CartBloc bloc) => …)` names the type in its callback. */
function soughtTypes({ file }: Output, { typeArguments, expected, args: [first] }: CallExpr): (number | undefined)[] {
  if (typeArguments || first === undefined || file.expr(first).kind !== 'function') return typeArguments ?? [expected];
  return (file.expr(first) as FunctionExpr).parameters.map((id) => (file.expr(id) as ParameterExpr).type);
}

export const state: Framework = {
  languages: IN_DART,

  classify(place, linker) {
    if (place.slot.traits?.includes('provider')) return { type: 'context', framework: 'riverpod' };
    if (initializersOf(place, linker).some(({ module, path }) => module === RIVERPOD && PROVIDER.test(path)))
      return { type: 'context', framework: 'riverpod' };
    const bases = libraryBasesOf(linker, place);
    if (bases.some(({ module, name = '' }) => module === 'dart:bloc' && /(Bloc|Cubit|Base)$/.test(name)))
      return { type: 'context', framework: 'bloc' };
    return bases.some(({ name }) => name === 'ChangeNotifier' || name === 'ValueNotifier')
      ? { type: 'context', framework: 'flutter' }
      : undefined;
  },

  declaration(place, out) {
    if (libraryBasesOf(out.linker, place).some(({ module, name }) => module === RIVERPOD && name?.endsWith('Notifier')))
      referToMethods(out, place, /^build$/);
  },

  evaluate(call, { values }) {
    // What is looked up by its type is known by that type.
    if (LOOKS_UP_BY_TYPE.test(call.path) && /^[a-z]/.test(call.name)) return UNKNOWN_VALUE;
    if (!READS_PROVIDER.test(call.path)) return undefined;
    return each(values.of(argument(call, 0)), (provider) => provided(values, provider));
  },

  supply: ({ module, path }) => (module === RIVERPOD && PROVIDER.test(path) ? REF : undefined),

  call({ path, call }, out) {
    if (!call.expr.typeArguments && call.expr.expected === undefined && !path.endsWith('select()')) return;
    for (const type of LOOKS_UP_BY_TYPE.test(path) ? soughtTypes(out, call.expr) : []) {
      const node = namedClass(out.linker, call.file, type);
      if (node?.type === 'context') out.edge('uses', node.id);
    }
  },
};
