// What the JDK and Guava hand back of what they are given.
import { each, FRAMEWORK_TYPES } from './framework-types';

const LANGUAGE = `
type String = string; type Serializable = Marker; type Cloneable = Marker; type Enum = Marker;
interface Marker {}
interface JavaArray<T> extends Array<T> { clone(): T[] }
interface Class<T> {
  cast(): T; newInstance(): T; getEnumConstants(): T[]; getConstructor(): Constructor<T>; getDeclaredConstructor(): Constructor<T>;
  getName(): string; getSimpleName(): string; ${each('getPackage getClassLoader getResource getResourceAsStream', '$&(): Marker;')}
}
interface Constructor<T> { newInstance(): T }
declare class StringBuilder { append(): StringBuilder; toString(): string }
declare class Reference<T> { constructor(value: T); get(): T }
declare class WeakReference<T> extends Reference<T> {} declare class SoftReference<T> extends Reference<T> {}
declare class ThreadLocal<T> extends Reference<T> {}
declare class AtomicReference<T> extends Reference<T> { getAndSet(): T; updateAndGet(change: (old: T) => T): T }
declare const Objects: { requireNonNull<T>(value: T): T; requireNonNullElse<T>(value: T): T }
declare const Preconditions: { checkNotNull<T>(value: T): T }
`;

const FUNCTIONS = `
interface Function<A, R> { (a: A): R; apply(): R; andThen<S>(next: (result: R) => S): Function<A, S> }
interface BiFunction<A, B, R> { (a: A, b: B): R; apply(): R }
interface UnaryOperator<T> extends Function<T, T> {} interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Consumer<T> { (a: T): void } interface BiConsumer<A, B> { (a: A, b: B): void }
interface Predicate<T> { (a: T): boolean; and(other: Predicate<T>): Predicate<T>; or(other: Predicate<T>): Predicate<T> }
interface BiPredicate<A, B> extends BiConsumer<A, B> {} interface ToIntFunction<T> extends Consumer<T> {}
interface ToLongFunction<T> extends Consumer<T> {} interface ToDoubleFunction<T> extends Consumer<T> {}
interface Supplier<T> { (): T; get(): T } interface Callable<T> { (): T; call(): T } interface Provider<T> { get(): T }
interface Comparator<T> {
  (a: T, b: T): number; item: T; reversed(): Comparator<T>; thenComparing(key: Visit<T>): Comparator<T>;
  comparing<U>(key: Visit<U>): Comparator<U>; comparingInt<U>(key: Visit<U>): Comparator<U>;
  comparingLong<U>(key: Visit<U>): Comparator<U>; comparingDouble<U>(key: Visit<U>): Comparator<U>;
}
declare const Comparator: Comparator<any>;
type Visit<T> = (item: T) => any;
`;

/** Classes that add nothing to their base. */
function heirsOf(base: string, names: string): string {
  return each(names, `declare class $&${base.slice(base.indexOf('<'))} extends ${base} {}`);
}

const COLLECTIONS = `
interface Listed<T> extends Array<T> {}
declare const Listed: new <T>() => Listed<T>;
declare class Iterable<T> extends Listed<T> { iterator(): Iterator<T>; forEach(visit: Visit<T>): void }
interface Iterator<T> { next(): T; previous(): T; forEachRemaining(visit: Visit<T>): void }
interface ListIterator<T> extends Iterator<T> {} interface Enumeration<T> { nextElement(): T }
declare class Collection<T> extends Iterable<T> {
  constructor(items: T[]);
  add(...items: T[]): boolean; addAll(): boolean; contains(): boolean; isEmpty(): boolean; clear(): void;
  get(): T; set(): T; remove(): T; getFirst(): T; getLast(): T; removeFirst(): T; removeLast(): T; first(): T; last(): T;
  peek(): T; peekFirst(): T; peekLast(): T; poll(): T; pollFirst(): T; pollLast(): T; pop(): T; take(): T; element(): T;
  size(): number; subList(): List<T>; reversed(): List<T>; toArray(): T[]; listIterator(): Iterator<T>; descendingIterator(): Iterator<T>;
  stream(): Stream<T>; parallelStream(): Stream<T>; removeIf(test: Visit<T>): boolean; replaceAll(change: Visit<T>): void;
  sort(order: Comparator<T>): void; static of<U>(...items: U[]): List<U>; static copyOf<U>(items: U[]): List<U>; static allOf<U>(type: Class<U>): List<U>;
}
${heirsOf('Collection<T>', 'List Set Queue AbstractCollection')}
${heirsOf('List<T>', 'ArrayList LinkedList Vector Stack CopyOnWriteArrayList AbstractList ImmutableList')}
${heirsOf('Set<T>', 'HashSet LinkedHashSet TreeSet SortedSet NavigableSet EnumSet AbstractSet CopyOnWriteArraySet ImmutableSet')}
${heirsOf('Queue<T>', 'Deque ArrayDeque PriorityQueue BlockingQueue LinkedBlockingQueue ArrayBlockingQueue ConcurrentLinkedQueue ConcurrentLinkedDeque DelayQueue')}
interface Entry<K, V> { getKey(): K; getValue(): V }
declare class Map<K, V> {
  constructor(other: Map<K, V>);
  get(): V; getOrDefault(): V; put(key: K, value: V): V; putIfAbsent(): V; putAll(): void; remove(): V; size(): number;
  computeIfAbsent(key: K, make: Visit<K>): V; compute(key: K, make: (key: K, old: V) => V): V;
  computeIfPresent(key: K, make: (key: K, old: V) => V): V; merge(key: K, value: V, join: (a: V, b: V) => V): V;
  keySet(): Set<K>; values(): Collection<V>; entrySet(): Set<Entry<K, V>>; forEach(visit: (key: K, value: V) => any): void;
  ${each('headMap tailMap subMap descendingMap', '$&(): Map<K, V>;')}
  firstKey(): K; lastKey(): K; firstEntry(): Entry<K, V>; lastEntry(): Entry<K, V>; floorEntry(): Entry<K, V>; ceilingEntry(): Entry<K, V>;
  static of<A, B>(key: A, value: B): Map<A, B>; static copyOf<A, B>(other: Map<A, B>): Map<A, B>;
}
${heirsOf('Map<K, V>', 'HashMap LinkedHashMap TreeMap SortedMap NavigableMap EnumMap IdentityHashMap WeakHashMap')}
${heirsOf('Map<K, V>', 'AbstractMap ConcurrentMap ConcurrentHashMap ConcurrentSkipListMap ConcurrentNavigableMap Hashtable ImmutableMap')}
declare const Lists: { newArrayList<T>(items: T[]): List<T>; newArrayList<T>(...items: T[]): List<T>; partition<T>(items: T[]): List<List<T>> }
declare const Arrays: {
  asList<T>(items: T[]): List<T>; asList<T>(...items: T[]): List<T>; stream<T>(items: T[]): Stream<T>; copyOf<T>(items: T): T;
  sort<T>(items: T[], order: Comparator<T>): void;
}
declare const Collections: {
  singletonList<T>(item: T): List<T>; singleton<T>(item: T): Set<T>; unmodifiableList<T>(items: T): T; unmodifiableSet<T>(items: T): T;
  unmodifiableMap<T>(items: T): T; sort<T>(items: T[], order: Comparator<T>): void;
  max<T>(items: T[], order: Comparator<T>): T; min<T>(items: T[], order: Comparator<T>): T;
}
`;

const STREAMS = `
declare class Optional<T> {
  get(): T; orElse(): T; orElseGet(): T; orElseThrow(): T; or(): Optional<T>; stream(): Stream<T>;
  filter(test: Visit<T>): Optional<T>; map<U>(change: (item: T) => U): Optional<U>; flatMap<U>(change: (item: T) => Optional<U>): Optional<U>;
  ifPresent(visit: Visit<T>): void; ifPresentOrElse(visit: Visit<T>): void; static of<U>(item: U): Optional<U>; static ofNullable<U>(item: U): Optional<U>;
}
declare class Stream<T> extends Listed<T> {
  filter(test: Visit<T>): Stream<T>; peek(visit: Visit<T>): Stream<T>; takeWhile(test: Visit<T>): Stream<T>; dropWhile(test: Visit<T>): Stream<T>;
  sorted(order: Comparator<T>): Stream<T>; distinct(): Stream<T>; limit(): Stream<T>; skip(): Stream<T>; parallel(): Stream<T>;
  map<U>(change: (item: T) => U): Stream<U>; flatMap<U>(change: (item: T) => U[]): Stream<U>;
  mapToInt(change: Visit<T>): IntStream; mapToLong(change: Visit<T>): IntStream; mapToDouble(change: Visit<T>): IntStream;
  forEach(visit: Visit<T>): void; forEachOrdered(visit: Visit<T>): void; iterator(): Iterator<T>; toList(): List<T>; toArray(): T[];
  anyMatch(test: Visit<T>): boolean; allMatch(test: Visit<T>): boolean; noneMatch(test: Visit<T>): boolean;
  findFirst(): Optional<T>; findAny(): Optional<T>; min(order: Comparator<T>): Optional<T>; max(order: Comparator<T>): Optional<T>;
  reduce(join: (a: T, b: T) => T): Optional<T>; reduce<U>(start: U, add: (sum: U, item: T) => U, join?: any): U;
  collect<R>(collector: Collector<T, R>): R;
  static of<U>(items: U[]): Stream<U>; static of<U>(...items: U[]): Stream<U>; static concat<U>(first: U): U;
}
declare class IntStream { static range(): IntStream; static rangeClosed(): IntStream; filter(): IntStream; mapToObj<U>(change: (item: number) => U): Stream<U> }
interface Collector<T, R> { item: T }
declare const Collectors: {
  toList<T>(): Collector<T, List<T>>; toSet<T>(): Collector<T, Set<T>>; toCollection<T>(): Collector<T, Collection<T>>;
  toUnmodifiableList<T>(): Collector<T, List<T>>; toUnmodifiableSet<T>(): Collector<T, Set<T>>;
  toMap<T, K, V = T>(key: (item: T) => K, value: (item: T) => V, join?: (a: V, b: V) => any): Collector<T, Map<K, V>>;
  groupingBy<T, K, V = List<T>>(key: (item: T) => K, rest?: Collector<T, V>): Collector<T, Map<K, V>>;
  partitioningBy<T, V = List<T>>(test: Visit<T>, rest?: Collector<T, V>): Collector<T, Map<boolean, V>>;
  mapping<T, U, R>(change: (item: T) => U, rest: Collector<U, R>): Collector<T, R>;
  summingInt<T>(amount: Visit<T>): Collector<T, number>; summingLong<T>(amount: Visit<T>): Collector<T, number>;
  summingDouble<T>(amount: Visit<T>): Collector<T, number>; counting<T>(): Collector<T, number>; joining<T>(): Collector<T, string>;
}
interface Future<T> { get(): T }
interface ExecutorService { submit<T>(task: () => T): Future<T> }
declare class CompletableFuture<T> {
  get(): T; join(): T; getNow(): T; exceptionally(): CompletableFuture<T>; toCompletableFuture(): CompletableFuture<T>;
  thenApply<U>(next: (item: T) => U): CompletableFuture<U>; thenApplyAsync<U>(next: (item: T) => U): CompletableFuture<U>;
  thenCompose<U>(next: (item: T) => U): U; thenAccept(next: Visit<T>): CompletableFuture<void>;
  whenComplete(next: Visit<T>): CompletableFuture<T>; handle<U>(next: (item: T) => U): CompletableFuture<U>;
  static supplyAsync<U>(make: () => U): CompletableFuture<U>; static completedFuture<U>(item: U): CompletableFuture<U>;
}
declare class CompletionStage<T> extends CompletableFuture<T> {}
`;

/** Parameters that carry no types are left out above, so a method that shows none takes any. */
export const LIBRARY_TYPES = [LANGUAGE, FUNCTIONS, COLLECTIONS, STREAMS, FRAMEWORK_TYPES]
  .join('')
  .replace(/(?<=[\w>])\(\):/g, '(...given: any[]):');
