// The runtime's own ways to make a request or to leave the page.
import { GLOBAL } from '../../link/names';
import { each } from '../../link/values/options';
import { type LibraryCall, literalValue, only } from '../../link/values/value';
import { MARKUP } from '../../link/values/values';
import { argument, type Framework, libraryCalls } from '../framework';
import { firstGiven, found, type Found, type Reading } from './reader';

const FETCH_MODULES =
  /^(node-fetch|cross-fetch|isomorphic-(un)?fetch|unfetch|undici|expo\/fetch|@microsoft\/fetch-event-source)$/;
const LEAVES_PAGE = /^(open|(document\.)?location\.(assign|replace))\(\)$/;

function isFetch({ module, path }: LibraryCall): boolean {
  return module === GLOBAL
    ? path === 'fetch()'
    : FETCH_MODULES.test(module) && /^(fetch|request|fetchEventSource)?\(\)$/.test(path);
}

function readFetch(call: LibraryCall, { linker: { values } }: Reading): Found[] {
  const input = values.of(argument(call, 0));
  const wrapped = libraryCalls(input).find(({ path }) => path === 'Request()');
  const urls = each(input, (value) =>
    wrapped && value.kind === 'library' ? values.of(argument(wrapped, 0)) : only(value),
  );
  const inits = wrapped ? [call, wrapped] : [call];
  return found('http', urls, firstGiven(inits.map((init) => values.member(argument(init, 1), 'method'))));
}

export const fetchApi: Framework = {
  requests(call, reading) {
    const { module, path } = call;
    const { values } = reading.linker;
    const first = argument(call, 0);
    if (isFetch(call)) return readFetch(call, reading);
    if (module === MARKUP && call.name !== 'a')
      return found('link', values.member(first, 'action'), values.member(first, 'method'));
    if (module !== GLOBAL) return undefined;
    if (path === 'EventSource()') return found('http', values.of(first));
    if (path === 'navigator.sendBeacon()') return found('http', values.of(first), literalValue('POST'));
    if (path === 'XMLHttpRequest().open()') return found('http', values.of(argument(call, 1)), values.of(first));
    return LEAVES_PAGE.test(path) ? found('link', values.of(first)) : undefined;
  },
};
