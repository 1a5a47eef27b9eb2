// SWR and React Query: a key is a URL only where the fetcher requests it.
import { call as callOf, joined } from '../../link/values/built-ins';
import { each } from '../../link/values/options';
import { isAbsent, type Lazy, type LibraryCall, literalValue, only, partsOf } from '../../link/values/value';
import { nearestTo } from '../../link/project';
import { mark } from '../../model/offers';
import { argument, type Framework } from '../framework';
import { propertiesOfElement } from '../react/elements';
import { found, type Found, type Reading } from './reader';

const SWR_HOOKS = /^(useSWR(Immutable|Infinite|Mutation)?|preload)?\(\)$/;
const QUERY_HOOKS = /^(use(Suspense)?(Infinite)?Query|(infiniteQ|q)ueryOptions)\(\)$/;

function readSwr(call: LibraryCall, reading: Reading): Found[] {
  const { values, project } = reading.linker;
  const keys = each(values.of(argument(call, 0)), (key) =>
    key.kind === 'function' ? callOf(values, only(key)) : only(key),
  ).filter(({ value }) => value.kind !== 'constant');
  const second = values.of(argument(call, 1));
  const given = second.some(({ value }) => value.kind === 'object') ? values.member(second, 'fetcher') : second;
  const configured = (): Lazy[] =>
    nearestTo(call.call.file.path, project.marked(mark.provides('SWRConfig')), ({ file }) => file.path).map((element) =>
      values.member(values.member(propertiesOfElement(values, values.of(element)), 'value'), 'fetcher'),
    );
  const fetchers = given.every(({ value }) => isAbsent(value)) ? configured() : [given];
  return keys.length === 0 ? [] : fetchers.flatMap((fetcher) => reading.through(fetcher, [keys], call));
}

function readQuery(call: LibraryCall, reading: Reading): Found[] {
  const { values } = reading.linker;
  const options = values.of(argument(call, 0)).filter(({ value }) => value.kind === 'object');
  const key = values.member(options, 'queryKey');
  const fetcher = values.member(options, 'queryFn');
  if (fetcher.some(({ value }) => value.kind === 'function' && value.expr.parameters.length > 0)) {
    return reading.through(
      fetcher,
      [only({ kind: 'record', fields: new Map([['queryKey', key]]), sources: [] })],
      call,
    );
  }
  if (!fetcher.every(({ value }) => isAbsent(value))) return [];
  // With no function of its own, a query is fetched by the client's default one, which can only go by the key.
  const urls = each(key, (list) => {
    const items =
      list.kind === 'array'
        ? list.items.filter((item) => values.of(item).some(({ value }) => value.kind !== 'object'))
        : [];
    return joined(values, items, literalValue('/'));
  });
  return found(
    'link',
    urls.filter(({ value }) => typeof partsOf(value)[0] === 'string'),
  );
}

export const queryCaches: Framework = {
  requests(call, reading) {
    if (/^swr(\/|$)/.test(call.module) && SWR_HOOKS.test(call.path)) return readSwr(call, reading);
    return /^(@tanstack\/\w+-query|react-query)$/.test(call.module) && QUERY_HOOKS.test(call.path)
      ? readQuery(call, reading)
      : undefined;
  },
};
