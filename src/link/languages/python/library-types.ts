// What Python's runtime and `typing` hand back of what they are given.

export const LIBRARY_TYPES = `
type Optional<T> = T; type Annotated<T> = T; type Final<T> = T; type ClassVar<T> = T; type Mapped<T> = T;
type Required<T> = T; type NotRequired<T> = T; type Awaitable<T> = T; type Coroutine<Y, S, T> = T;
interface Items<T> extends Array<T> {
  __getitem__(): T; __enter__(): T; pop(): T; popleft(): T; copy(): list<T>; get(): T;
}
interface list<T> extends Items<T> {} interface set<T> extends Items<T> {} interface frozenset<T> extends Items<T> {}
interface deque<T> extends Items<T> {} interface Queue<T> extends Items<T> {}
type List<T> = list<T>; type Set<T> = list<T>; type FrozenSet<T> = list<T>; type Deque<T> = list<T>;
type Sequence<T> = list<T>; type MutableSequence<T> = list<T>; type Collection<T> = list<T>;
type Iterable<T> = list<T>; type Iterator<T> = list<T>; type Generator<T> = list<T>;
type AsyncIterable<T> = list<T>; type AsyncIterator<T> = list<T>; type AsyncGenerator<T> = list<T>;
type ContextManager<T> = list<T>; type AbstractContextManager<T> = list<T>;
interface dict<K, V> extends Items<K> {
  __getitem__(): V; get(): V; pop(): V; setdefault(): V; copy(): dict<K, V>;
  keys(): K[]; values(): V[]; items(): [K, V][];
}
type Dict<K, V> = dict<K, V>; type Mapping<K, V> = dict<K, V>; type MutableMapping<K, V> = dict<K, V>;
type defaultdict<K, V> = dict<K, V>; type DefaultDict<K, V> = dict<K, V>; type OrderedDict<K, V> = dict<K, V>;
declare function $dict<K, V>(key: K, value: V): dict<K, V>;
declare function list<T>(items: T[]): T[];
declare function set<T>(items: T[]): T[];
declare function tuple<T>(items: T[]): T[];
declare function iter<T>(items: T[]): T[];
declare function reversed<T>(items: T[]): T[];
declare function sorted<T>(items: T[], key?: (item: T) => any): T[];
declare function filter<T>(test: (item: T) => any, items: T[]): T[];
declare function enumerate<T>(items: T[]): [number, T][];
declare function zip<A, B>(a: A[], b: B[]): [A, B][];
declare function max<T>(items: T[], key?: (item: T) => any): T;
declare function min<T>(items: T[], key?: (item: T) => any): T;
declare function next<T>(items: T[]): T;
declare function deepcopy<T>(value: T): T;
declare function copy<T>(value: T): T;
declare function str(): string;
declare function repr(): string;
declare function len(): number;
declare function int(): number;
`;
