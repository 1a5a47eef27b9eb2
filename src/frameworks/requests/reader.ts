// How a framework says which requests a call of its library makes.
import type { Linker } from '../../link/linker';
import { bothGuards, each } from '../../link/values/options';
import { concatenate } from '../../link/values/text';
import {
  ABSENT,
  isAbsent,
  type Lazy,
  type LibraryCall,
  literalValue,
  only,
  type Options,
  partsOf,
  stringOf,
  type TextPart,
  textValue,
  type Unknown,
} from '../../link/values/value';
import type { Values } from '../../link/values/values';
import type { Channel } from '../claims';

/** A request as a library is asked for it. */
export interface Found {
  channel: Channel;
  method: string | undefined;
  url: TextPart[];
  /** What else the method could come from. */
  methodUnknowns?: Unknown[];
  /** How many wrappers lie between the call and the library. */
  depth?: number;
  refines?: string[];
}

export interface Reading {
  linker: Linker;
  /** The requests that a function makes of the arguments, for libraries that are handed one. */
  through(callee: Lazy, args: Lazy[], caller: LibraryCall): Found[];
}

/** Undefined for a call of something else. */
export type RequestReader = (call: LibraryCall, reading: Reading) => Found[] | undefined;

export const GET = literalValue('GET');
export const HTTP_METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];

/** The method that a member such as `post` names. */
export function methodNamed(name: string): string | undefined {
  return HTTP_METHODS.find((method) => method === name.toUpperCase());
}

/** Each URL, with the methods that can go with it. A method that is not given is GET. */
export function found(channel: Channel, urls: Options, methods: Options = GET): Found[] {
  const methodUnknowns = methods.flatMap(({ value }) => (value.kind === 'unknown' ? value : []));
  const always = methods.some(({ when }) => when?.length) ? undefined : methodsAmong(methods);
  const requests: Found[] = [];
  for (const url of urls) {
    if (url.value.kind === 'constant') continue;
    for (const method of always ?? methodsAmong(methods.filter(({ when }) => bothGuards(url.when, when))))
      requests.push({ channel, method, url: partsOf(url.value), methodUnknowns, depth: undefined, refines: undefined });
  }
  return requests;
}

function methodsAmong(options: Options): (string | undefined)[] {
  const known = options.flatMap(({ value }) => (isAbsent(value) ? 'GET' : (stringOf(value)?.toUpperCase() ?? [])));
  const isDefault = options.every(({ value }) => value.kind === 'unknown' && value.mayBeAbsent);
  return known.length > 0 ? [...new Set(known)] : [isDefault ? 'GET' : undefined];
}

/** A client's base URL before a path, unless that is absolute itself. */
export function withBase(bases: Options, urls: Options): Options {
  if (bases === ABSENT) return urls;
  return each(urls, (url) => {
    const [start] = partsOf(url);
    if (url.kind === 'constant' || (typeof start === 'string' && /^https?:\/\//.test(start))) return only(url);
    return each(bases, (base) => {
      if (base.kind === 'constant' || (base.kind === 'unknown' && base.mayBeAbsent && base.name === undefined))
        return only(url);
      const joined = concatenate([
        () => only(base),
        () => literalValue(typeof start === 'string' ? '/' : ''),
        () => only(url),
      ]);
      // A doubled slash at the start would read as a host.
      return each(joined, (text) =>
        only(
          textValue(
            partsOf(text).map((part, i) =>
              i === 0 && typeof part === 'string' && stringOf(base)?.startsWith('//') !== true
                ? part.replace(/^\/+/, '/')
                : part,
            ),
          ),
        ),
      );
    });
  });
}

/** The first of several settings that is given. */
export function firstGiven(settings: readonly Options[]): Options {
  const isGiven = (options: Options): boolean =>
    options.some(
      ({ value }) =>
        !isAbsent(value) &&
        !(
          value.kind === 'unknown' &&
          value.mayBeAbsent &&
          /^(baseUR?[Ll]|prefix(Url)?|method|url)?$/.test(value.name ?? '')
        ),
    );
  return (
    settings.find(isGiven) ??
    settings.find((options) => options.some(({ value }) => !isAbsent(value))) ??
    literalValue(null)
  );
}

/** A router's target, which is a path or an object with a `pathname`. */
export function foundNavigation(values: Values, targets: Options): Found[] {
  return found(
    'navigation',
    each(targets, (value) => (value.kind === 'object' ? values.member(only(value), 'pathname') : only(value))),
  );
}
