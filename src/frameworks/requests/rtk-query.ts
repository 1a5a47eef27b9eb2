// RTK Query: each endpoint is a member of its API object, and requests what the base query makes of its `query`.
import type { Linker } from '../../link/linker';
import type { Place } from '../../link/source-file';
import { call as callOf } from '../../link/values/built-ins';
import { entriesOf } from '../../link/values/members';
import { each } from '../../link/values/options';
import { libraryExport } from '../../link/values/typed-values';
import { type LibraryCall, type LibraryValue, lineage, only } from '../../link/values/value';
import type { Slot } from '../../model/expressions';
import { argument, type Framework, initializersOf, libraryCalls, named } from '../framework';
import { found, withBase } from './reader';

const MODULE = /^@reduxjs\/toolkit\/query/;

function endpointsOf(place: Place, linker: Linker): Slot[] | undefined {
  const { values } = linker;
  const [api] = named(initializersOf(place, linker), MODULE, /^(createApi|injectEndpoints)$/);
  if (!api) return undefined;
  const built = callOf(values, values.member(argument(api, 0), 'endpoints'), [
    only(libraryExport(api.module, 'builder')),
  ]);
  const entries = built.flatMap(({ value }) => entriesOf(values, value));
  return entries.flatMap(({ file, slot }) =>
    file === place.file && slot?.span && slot.node === place.slot.node ? slot : [],
  );
}

function namesOf({ name }: Slot): string[] {
  const stem = name.charAt(0).toUpperCase() + name.slice(1);
  return [
    `endpoints.${name}`,
    `use${stem}Query`,
    `useLazy${stem}Query`,
    `use${stem}InfiniteQuery`,
    `use${stem}Mutation`,
  ];
}

/** The `createApi` call behind the builder that an `endpoints` function is given. */
function apiOf(builder: LibraryValue): LibraryCall | undefined {
  return lineage(builder).find((step) => step.call && step.name === 'createApi') as LibraryCall | undefined;
}

export const rtkQuery: Framework = {
  classify(place, linker) {
    const members = endpointsOf(place, linker);
    const aliases = new Map(members?.flatMap((slot) => namesOf(slot).map((name) => [name, slot] as const)));
    return members && { type: 'context', framework: 'redux', members, aliases };
  },

  evaluate(call, { values }) {
    return MODULE.test(call.module) && call.path === 'retry()' ? values.of(argument(call, 0)) : undefined;
  },

  supply(call, _linker, property) {
    return MODULE.test(call.module) && property === 'endpoints' ? only({ ...call, path: 'builder' }) : undefined;
  },

  requests(call, reading) {
    if (!MODULE.test(call.module)) return undefined;
    const { values } = reading.linker;
    const first = argument(call, 0);
    if (call.path === 'fetchBaseQuery()()') {
      const base = values.member(argument(libraryCalls(only(call.from))[0]!, 0), 'baseUrl');
      return values.of(first).flatMap((option) => {
        const isOptions = option.value.kind === 'object' || option.value.kind === 'record';
        const urls = each([option], (value) => (isOptions ? values.member(only(value), 'url') : only(value)));
        return found('http', withBase(base, urls), isOptions ? values.member([option], 'method') : undefined);
      });
    }
    const api = /^builder\.(query|infiniteQuery|mutation)\(\)$/.test(call.path) ? apiOf(call) : undefined;
    const query = values.member(first, 'query').filter(({ value }) => value.kind === 'function');
    return api && query.length > 0
      ? reading.through(values.member(argument(api, 0), 'baseQuery'), [callOf(values, query)], call)
      : undefined;
  },
};
