// A `Uri` is held as its text, and what the build's environment supplies is marked as such.
import { joined, resolvedUrl } from '../../link/values/built-ins';
import { itemsOf } from '../../link/values/calls';
import { concatenate } from '../../link/values/text';
import { each } from '../../link/values/options';
import {
  type Lazy,
  type LibraryCall,
  literalValue,
  only,
  type Options,
  partsOf,
  unknownValue,
} from '../../link/values/value';
import type { Values } from '../../link/values/values';
import { argument, type Framework, namedArgument } from '../framework';
import { IN_DART } from './classes';

const ENVIRONMENT = only(unknownValue('environment'));

/** A path or a route's name may be written without its first slash. */
export function rooted(paths: Options): Options {
  return each(paths, (path) => {
    const [start] = partsOf(path);
    const isBare = path.kind === 'text' && typeof start === 'string' && !start.startsWith('/');
    return isBare ? concatenate([() => literalValue('/'), () => only(path)]) : only(path);
  });
}

export function urlOf(values: Values, pieces: (Lazy | string)[], path: Lazy | undefined): Options {
  const origin = pieces.map((piece) => (typeof piece === 'string' ? literalValue(piece) : values.of(piece)));
  return concatenate([...origin, path ? rooted(values.of(path)) : literalValue('/')].map((part) => () => part));
}

function pathIn(values: Values, call: LibraryCall): Lazy | undefined {
  const segments = namedArgument(call, 'pathSegments');
  return segments ? joined(values, itemsOf(values, segments), literalValue('/')) : namedArgument(call, 'path');
}

/** `base.resolve(path)` and `base.replace(path: …)`. The front end gives the receiver and the written call first. */
function withPath(values: Values, call: LibraryCall): Options {
  const [bases, written, first] = call.call.args;
  const given = call.name === '$resolve' ? first : pathIn(values, call);
  return each(values.of(bases), (base) => {
    if (base.kind === 'instance') return values.of(written);
    if (namedArgument(call, 'host')) return fromParts(values, call);
    if (!given) return only(base);
    return resolvedUrl(values, given === first ? given : rooted(values.of(given)), only(base));
  });
}

function fromParts(values: Values, call: LibraryCall): Options {
  const [scheme, host, port] = ['scheme', 'host', 'port'].map((name) => namedArgument(call, name));
  const path = pathIn(values, call);
  if (!host) return path && !scheme ? values.of(path) : only(unknownValue());
  return urlOf(values, [scheme ?? 'https', '://', host, ...(port ? [':', port] : [])], path);
}

export const uris: Framework = {
  languages: IN_DART,

  evaluate(call, { values }) {
    const first = argument(call, 0);
    switch (call.path) {
      case 'Uri.parse()':
      case 'Uri.tryParse()':
      case 'Uri.encodeComponent()':
      case 'Uri.encodeFull()':
        return values.of(first);
      case 'Uri.http()':
      case 'Uri.https()':
        return first && urlOf(values, [`${call.name}://`, first], argument(call, 1));
      case 'Uri()':
        return fromParts(values, call);
      case '$resolve()':
      case '$replace()':
        return withPath(values, call);
      case 'String.fromEnvironment()':
      case 'dotenv.get()':
      case 'dotenv.maybeGet()':
        return ENVIRONMENT;
      default:
        return undefined;
    }
  },
};
