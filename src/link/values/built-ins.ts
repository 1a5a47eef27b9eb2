// The runtime's own functions, as far as paths and wrappers pass through them. A promise stands for its value.
import { GLOBAL } from '../names';
import { itemsOf, resultOf } from './calls';
import { entriesOf } from './members';
import { each } from './options';
import { callOnText, concatenate, testPattern } from './text';
import {
  isAbsent,
  type Lazy,
  type LibraryCall,
  literalValue,
  only,
  type Option,
  type Options,
  partsOf,
  textValue,
  UNKNOWN_VALUE,
  type Value,
} from './value';
import type { Values } from './values';

const UNCHANGED =
  /^(String|encodeURI|encodeURIComponent|decodeURI|decodeURIComponent|structuredClone|Object\.freeze|Promise\.resolve|Array\.from|Proxy)\(\)$/;
const TEXT_METHODS =
  /^(toString|normalize|trim|to(Lower|Upper)Case|concat|(starts|ends)With|includes|slice|substring|split|replace(All)?)$/;
const MOST_MAPPED_ITEMS = 300;

export function call(values: Values, callee: Lazy | undefined, args?: Lazy[]): Options {
  return callee ? each(values.of(callee), (value) => resultOf(values, value, args)) : UNKNOWN_VALUE;
}

export function joined(values: Values, items: readonly Lazy[], separator: Lazy): Options {
  return concatenate(
    items.flatMap((item, index) => (index === 0 ? [item] : [separator, item])).map((piece) => () => values.of(piece)),
  );
}

/** `new URL(path, base)`. */
export function resolvedUrl(values: Values, path: Lazy, base: Lazy | undefined): Options {
  return each(values.of(path), (relative) => {
    const [start] = partsOf(relative);
    if (!base || (typeof start === 'string' && /^\w+:/.test(start))) return only(textValue(partsOf(relative)));
    return each(values.of(base), (absolute) => {
      const isOwnFile = absolute.kind === 'library' && absolute.path === 'import.meta.url' && typeof start === 'string';
      if (isOwnFile) return only(textValue(['file:///', ...partsOf(relative)]));
      const [root = '', ...rest] = partsOf(absolute);
      const origin = typeof root === 'string' ? (/^\w+:\/\/[^/]+/.exec(root)?.[0] ?? '') : root;
      const isFromRoot = typeof start === 'string' && start.startsWith('/');
      return only(textValue(isFromRoot ? [origin, ...partsOf(relative)] : [root, ...rest, '/', ...partsOf(relative)]));
    });
  });
}

export function callBuiltInFunction(
  values: Values,
  { module, path, call: { args } }: LibraryCall,
): Options | undefined {
  const first = args[0];
  if (!first) return undefined;
  if (
    module === 'url-join' ||
    (module === 'ufo' && path === 'joinURL()') ||
    (module === 'path' && /^(posix\.)?join\(\)$/.test(path))
  )
    return joined(values, args, literalValue('/'));
  if (module !== GLOBAL && !(module === 'url' && path === 'URL()')) return undefined;
  if (UNCHANGED.test(path)) return values.of(first);
  if (path === 'URL()') return resolvedUrl(values, first, args[1]);
  if (path === 'Object.assign()') {
    // `Object.assign(Component, { … })` is still that function.
    return each(values.of(first), (target) =>
      only(
        target.kind === 'function' || target.kind === 'library'
          ? target
          : { kind: 'record', fields: new Map(), sources: args },
      ),
    );
  }
  const listed = /^Object\.(keys|values|entries)\(\)$/.exec(path)?.[1];
  if (!listed) return undefined;
  return each(values.of(first), (object) => {
    const items = entriesOf(values, object).map(({ name, value }) => {
      return listed === 'values'
        ? value
        : listed === 'keys'
          ? literalValue(name)
          : only({ kind: 'array', items: [literalValue(name), value] });
    });
    return items.length > 0 ? only({ kind: 'array', items }) : UNKNOWN_VALUE;
  });
}

function callOnArray(values: Values, items: Lazy[], method: string, args: Lazy[]): Options {
  const list = (of: Lazy[]): Options => only({ kind: 'array', items: of });
  const flat = (of: Lazy[]): Lazy[] =>
    of.flatMap((item) =>
      values.of(item).some(({ value }) => value.kind === 'array') ? itemsOf(values, item) : [item],
    );
  const first = (of: Lazy[]): Lazy[] => values.tracker.upTo(MOST_MAPPED_ITEMS, 'list items', of);
  const mapped = (): Lazy[] => first(items).map((item) => call(values, args[0], [item, UNKNOWN_VALUE]));
  const isPresent = (item: Lazy): boolean =>
    values.of(item).some(({ value }) => !isAbsent(value) && !(value.kind === 'text' && value.parts.length === 0));
  switch (method) {
    case 'join':
      return joined(values, first(items), args[0] ?? literalValue(','));
    case 'map':
      return list(mapped());
    case 'flatMap':
      return list(flat(mapped()));
    case 'flat':
      return list(flat(items));
    case 'concat':
      return list(first([...items, ...flat(args)]));
    case 'filter':
      return list(first(items).filter(isPresent));
    case 'sort':
    case 'toSorted':
      return list(items);
    default:
      return UNKNOWN_VALUE;
  }
}

/** Undefined if it is no method of the runtime. */
export function callBuiltInMethod(
  values: Values,
  { value: receiver, place }: Option,
  method: string,
  argumentsOf: () => Lazy[],
): Options | undefined {
  if (receiver.kind === 'library') return method === 'bind' ? only(receiver, place) : undefined;
  if (method === 'then') return call(values, argumentsOf()[0], [only(receiver, place)]);
  if (method === 'catch' || method === 'finally') return only(receiver, place);
  if (method === 'bind' && receiver.kind === 'function')
    return only({ ...receiver, args: [...(receiver.args ?? []), ...argumentsOf().slice(1)] }, place);
  if (receiver.kind === 'array') return callOnArray(values, receiver.items, method, argumentsOf());
  if (receiver.kind === 'pattern')
    return method === 'test'
      ? each(values.of(argumentsOf()[0] ?? UNKNOWN_VALUE), (subject) => testPattern(receiver, subject))
      : UNKNOWN_VALUE;
  if (receiver.kind !== 'text' && !(receiver.kind === 'unknown' && receiver.origin && TEXT_METHODS.test(method)))
    return undefined;
  if (!TEXT_METHODS.test(method)) return UNKNOWN_VALUE;
  const withArguments = ([next, ...rest]: Lazy[], known: Value[]): Options =>
    next
      ? each(values.of(next), (value) => withArguments(rest, [...known, value]))
      : (callOnText(partsOf(receiver), method, known) ?? UNKNOWN_VALUE);
  return withArguments(argumentsOf().slice(0, 2), []);
}
