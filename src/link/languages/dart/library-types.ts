// What Dart's runtime, Flutter and their common packages hand back of what they are given.
// An alias hides that a type is a library's, so that a parameter of it stays open to the function's callers.

/** Members of the table's types that are extensions in Dart, or only TypeScript's. One of the project's comes first. */
export const NO_REAL_MEMBER =
  /^(go\w*|push\w*|read|watch|select|\w+OrNull|\w*[iI]ndexed|nonNulls|toIList|byName|whereNot|sorted\w*|slices|groupListsBy|getOrElse|filter|find\w*|flat\w*|some|includes|slice|concat|reverse|at|pop|shift|to(Sorted|Reversed))$/;

const CORE = `
interface $String {
  trim(): string; toLowerCase(): string; toUpperCase(): string; substring(): string; replaceAll(): string;
  replaceFirst(): string; padLeft(): string; padRight(): string; split(): List<string>; length: int; 'operator[]'(): string;
}
interface $num { toInt(): int; round(): int; floor(): int; ceil(): int; toDouble(): double; toStringAsFixed(): string }
interface $int extends $num {} interface $double extends $num {} interface $Uri { path: string; replace(): Uri }
type num = $num; type int = $int; type double = $double; type Uri = $Uri;
declare const Uri: { (): Uri; parse(): Uri; tryParse(): Uri; http(): Uri; https(): Uri };
declare class Enum { name: string; index: int; toString(): string }
declare class Duration { inSeconds: int; inMinutes: int; inMilliseconds: int }
declare class DateTime {
  static now(): DateTime; static parse(): DateTime; static tryParse(): DateTime; static fromMillisecondsSinceEpoch(): DateTime;
  toLocal(): DateTime; toUtc(): DateTime; add(): DateTime; subtract(): DateTime; difference(): Duration;
}
declare class Response {}
declare class Client { ${['get', 'post', 'put', 'patch', 'delete', 'head', 'request'].join('(): Promise<Response>; ')}(): Promise<Response> }
${'BaseClient Dio DioMixin DioForNative'.replace(/\w+/g, 'declare class $& extends Client {}')}
declare function jsonDecode(): any;
interface Iterable<T> extends Array<T> {
  first: T; last: T; single: T; firstOrNull: T; lastOrNull: T; singleOrNull: T; length: int; iterator: Iterator<T>;
  reversed: List<T>; nonNulls: List<T>; indexed: List<{ $1: int; $2: T }>;
  'operator[]'(): T; elementAt(): T; elementAtOrNull(): T; removeAt(): T; removeLast(): T; removeFirst(): T; byName(): T;
  toList(): List<T>; toIList(): List<T>; toSet(): Set<T>; take(): List<T>; skip(): List<T>; sublist(): List<T>; followedBy(): List<T>;
  difference(): Set<T>; union(): Set<T>; intersection(): Set<T>; getRange(): List<T>; slices(): List<List<T>>;
  groupListsBy<K>(key: (item: T) => K): Map<K, List<T>>; forEachIndexed(visit: (index: int, item: T) => any): void;
  asMap(): Map<int, T>; join(): string; cast<U>(): List<U>; whereType<U>(): List<U>;
  add(item: T): void; contains(item: T): boolean;
  where(test: Test<T>): List<T>; whereNot(test: Test<T>): List<T>; takeWhile(test: Test<T>): List<T>; skipWhile(test: Test<T>): List<T>;
  firstWhere(test: Test<T>): T; lastWhere(test: Test<T>): T; singleWhere(test: Test<T>): T;
  firstWhereOrNull(test: Test<T>): T; lastWhereOrNull(test: Test<T>): T; singleWhereOrNull(test: Test<T>): T;
  any(test: Test<T>): boolean; every(test: Test<T>): boolean; forEach(visit: Test<T>): void;
  indexWhere(test: Test<T>): int; lastIndexWhere(test: Test<T>): int; removeWhere(test: Test<T>): void; retainWhere(test: Test<T>): void;
  map<U>(visit: (item: T) => U): List<U>; expand<U>(visit: (item: T) => U[]): List<U>;
  mapIndexed<U>(visit: (index: int, item: T) => U): List<U>; sortedBy(key: Test<T>): List<T>;
  sort(compare: (a: T, b: T) => int): void; sorted(compare: (a: T, b: T) => int): List<T>;
  reduce(step: (a: T, b: T) => T): T; fold<U>(start: U, step: (sum: U, item: T) => U): U;
}
declare function groupBy<T, K>(items: T[], key: (item: T) => K): Map<K, List<T>>;
interface Either<L, R> {
  fold<U>(left: (value: L) => U, right: (value: R) => U): U; match<U>(left: (value: L) => U, right: (value: R) => U): U;
  map<U>(visit: (value: R) => U): Either<L, U>; getOrElse(): R;
}
type Test<T> = (item: T) => any;
interface Iterator<T> { current: T }
interface List<T> extends Iterable<T> {} interface Set<T> extends Iterable<T> {} interface Queue<T> extends Iterable<T> {}
${'IList ISet BuiltList UnmodifiableListView'.replace(/\w+/g, 'interface $&<T> extends Iterable<T> {}')}
interface Makes {
  <T>(): List<T>; from<T>(items: T[]): List<T>; of<T>(items: T[]): List<T>; unmodifiable<T>(items: T[]): List<T>;
  generate<T>(count: int, make: (index: int) => T): List<T>; filled<T>(count: int, item: T): List<T>; empty<T>(): List<T>;
}
declare const List: Makes; declare const Set: Makes; declare const Queue: Makes;
declare class MapEntry<K, V> { constructor(key: K, value: V); key: K; value: V }
declare class Map<K, V> {
  static from<K, V>(other: Map<K, V>): Map<K, V>; static of<K, V>(other: Map<K, V>): Map<K, V>;
  static fromEntries<K, V>(entries: MapEntry<K, V>[]): Map<K, V>;
  'operator[]'(): V; remove(): V; putIfAbsent(): V; update(key: K, change: (value: V) => V): V;
  keys: List<K>; values: List<V>; entries: List<MapEntry<K, V>>;
  forEach(visit: (key: K, value: V) => void): void; removeWhere(test: (key: K, value: V) => any): void;
  map<A, B>(visit: (key: K, value: V) => MapEntry<A, B>): Map<A, B>;
}
declare class IMap<K, V> extends Map<K, V> { get(): V }
declare class HashMap<K, V> extends Map<K, V> {} declare class LinkedHashMap<K, V> extends Map<K, V> {}
type Future<T> = Promise<T>; type FutureOr<T> = Promise<T>;
interface $Future<T> {
  then<U>(next: (value: T) => U): Promise<Awaited<U>>; catchError(): Promise<T>; whenComplete(): Promise<T>; timeout(): Promise<T>;
}
declare const Future: {
  <T>(make: () => T): Promise<Awaited<T>>; value<T>(value: T): Promise<Awaited<T>>; wait<T>(all: T[]): Promise<List<Awaited<T>>>;
};
declare class Completer<T> { future: Promise<T> }
interface Stream<T> extends Array<T> {
  first: Promise<T>; last: Promise<T>; toList(): Promise<List<T>>; listen(visit: Test<T>): StreamSubscription; forEach(visit: Test<T>): void;
  where(test: Test<T>): Stream<T>; distinct(): Stream<T>; asBroadcastStream(): Stream<T>; firstWhere(test: Test<T>): Promise<T>;
  map<U>(visit: (item: T) => U): Stream<U>; asyncMap<U>(visit: (item: T) => U): Stream<Awaited<U>>;
}
interface BehaviorSubject<T> extends Stream<T> { value: T; stream: Stream<T>; add(item: T): void }
declare const BehaviorSubject: { <T>(): BehaviorSubject<T>; seeded<T>(value: T): BehaviorSubject<T> };
declare class StreamSubscription { cancel(): void }
declare class StreamController<T> { static broadcast<T>(): StreamController<T>; stream: Stream<T>; add(item: T): void; close(): void }
`;

/** So that the project's extensions on `Widget` are known to apply. */
const WIDGETS = `StatelessWidget StatefulWidget ConsumerWidget ConsumerStatefulWidget HookWidget HookConsumerWidget Text Icon Row
  Column Stack Wrap Container SizedBox Padding Center Align Expanded Card ListTile Divider InkWell GestureDetector Scaffold
  TextField TextButton IconButton ElevatedButton SingleChildScrollView`;

const TEXT_STYLES = ['display', 'headline', 'title', 'body', 'label'].flatMap((role) =>
  ['Large', 'Medium', 'Small'].map((size) => role + size),
);
const CHOOSERS = 'DropdownButtonFormField DropdownMenu PopupMenuButton Radio RadioListTile RadioGroup';

/** The frameworks know a context and a `ref` by their library, which an import keeps. */
const FLUTTER = `
import { BuildContext as Context } from 'dart:flutter';
import { Ref as AnyRef } from 'dart:riverpod';
declare class Widget { build(context: Context, ref: AnyRef): Widget }
${WIDGETS.replace(/\w+/g, 'declare class $& extends Widget {}')}
declare class BuildContext {
  read<T>(): T; watch<T>(): T; select<T, R>(pick: (value: T) => R): R;
  dependOnInheritedWidgetOfExactType<T>(): T; getInheritedWidgetOfExactType<T>(): T;
  go(): void; goNamed(): void; push<T>(): Promise<T>; pushNamed<T>(): Promise<T>; pushReplacement(): void;
  findAncestorStateOfType<T>(): T; findAncestorWidgetOfExactType<T>(): T;
}
declare class State<T> { widget: T; context: Context; build(context: Context): Widget; didUpdateWidget(old: T): void }
declare class Navigator { static of(): NavigatorState; static push<T>(): Promise<T> }
declare class NavigatorState { pop(): void; push<T>(): Promise<T>; pushNamed<T>(): Promise<T> }
declare class Theme { static of(): ThemeData } declare class Color {} declare class TextStyle { copyWith(): TextStyle }
declare class ColorScheme { primary: Color; secondary: Color; surface: Color; onSurface: Color; error: Color }
declare class TextTheme { ${TEXT_STYLES.join(': TextStyle; ')}: TextStyle }
declare class ThemeData { colorScheme: ColorScheme; textTheme: TextTheme; extension<T>(): T }
declare class TextEditingController { text: string }
declare class DropdownButton<T> extends Widget { constructor(value: T, groupValue: T, onChanged: Test<T>, onSelected: Test<T>) }
${CHOOSERS.replace(/\w+/g, 'declare class $&<T> extends DropdownButton<T> {}')}
declare class GlobalKey<T> { currentState: T; currentContext: Context }
declare class ValueListenable<T> { value: T }
declare class ValueNotifier<T> extends ValueListenable<T> { constructor(value: T) }
declare class AsyncSnapshot<T> { data: T; requireData: T }
type Builds<T> = (context: Context, value: T) => any;
type ValueChanged<T> = (value: T) => void; type ValueSetter<T> = (value: T) => void; type ValueGetter<T> = () => T;
declare class FutureBuilder<T> extends Widget { constructor(future: Promise<T>, builder: Builds<AsyncSnapshot<T>>) }
declare class StreamBuilder<T> extends Widget { constructor(stream: Stream<T>, builder: Builds<AsyncSnapshot<T>>) }
declare class ValueListenableBuilder<T> extends Widget { constructor(valueListenable: ValueListenable<T>, builder: Builds<T>) }
declare function showDialog<T>(builder: Builds<void>): Promise<T>;
declare function showModalBottomSheet<T>(builder: Builds<void>): Promise<T>;
declare function useState<T>(value: T): ValueNotifier<T>; declare function useRef<T>(value: T): ValueNotifier<T>;
declare function useMemoized<T>(make: Made<T>): T; declare function useCallback<T>(callback: T): T;
declare function useTextEditingController(): TextEditingController; declare function useContext(): Context;
`;

const STATE = `
declare class BlocBase<S> { constructor(state: S); state: S; stream: Stream<S>; emit(state: S): void }
declare class Cubit<S> extends BlocBase<S> {} declare class HydratedCubit<S> extends BlocBase<S> {}
declare class Bloc<E, S> extends BlocBase<S> { on<T>(handle: (event: T, emit: Emitter<S>) => any): void; add(event: E): void }
declare class HydratedBloc<E, S> extends Bloc<E, S> {} interface Emitter<S> { (state: S): void; call(state: S): void }
declare class BlocBuilder<B, S> extends Widget {
  constructor(builder: Builds<S>, listener: Builds<S>, buildWhen: (a: S, b: S) => any, listenWhen: (a: S, b: S) => any);
}
declare class BlocListener<B, S> extends BlocBuilder<B, S> {} declare class BlocConsumer<B, S> extends BlocBuilder<B, S> {}
declare class BlocSelector<B, S, T> extends Widget { constructor(selector: (state: S) => T, builder: Builds<T>) }
interface Offers { <T>(create: (context: Context) => T, dispose: (value: T) => void): Widget; of<T>(): T }
declare const BlocProvider: Offers; declare const RepositoryProvider: Offers;
declare class Selector<A, S> extends Widget { constructor(selector: (context: Context, value: A) => S, builder: Builds<S>) }
declare class Consumer<T = AnyRef> extends Widget { constructor(builder: Builds<T>) }
declare class HookConsumer extends Widget { constructor(builder: Builds<AnyRef>) }
declare class Consumer2<A, B> extends Widget { constructor(builder: (context: Context, a: A, b: B) => any) }
declare class ProxyProvider<A, T> extends Widget { constructor(update: (context: Context, a: A, before: T) => T) }
declare class ChangeNotifierProxyProvider<A, T> extends ProxyProvider<A, T> {}
interface GetIt { <T>(): T; get<T>(): T; call<T>(): T; getAsync<T>(): Promise<T> }
declare const GetIt: { instance: GetIt; I: GetIt; asNewInstance(): GetIt };

interface ProviderListenable<T> { select<R>(pick: (value: T) => R): ProviderListenable<R>; overrideWith(make: (ref: AnyRef) => any): void }
interface Provides<N, T> extends ProviderListenable<T> { (): Provides<N, T>; notifier: ProviderListenable<N> }
interface ProvidesLater<N, T> extends ProviderListenable<AsyncValue<T>> {
  (): ProvidesLater<N, T>; notifier: ProviderListenable<N>; future: ProviderListenable<Promise<T>>;
}
declare class AsyncValue<T> {
  value: T; valueOrNull: T; requireValue: T; asData: AsyncValue<T>; whenData<R>(visit: (value: T) => R): AsyncValue<R>;
  when<R>(data: (value: T) => R): R; maybeWhen<R>(data: (value: T) => R): R; whenOrNull<R>(data: (value: T) => R): R;
}
declare class AsyncData<T> extends AsyncValue<T> {}
declare class Ref {
  watch<T>(provider: ProviderListenable<T>): T; read<T>(provider: ProviderListenable<T>): T; refresh<T>(provider: ProviderListenable<T>): T;
  listen<T>(provider: ProviderListenable<T>, listener: (before: T, now: T) => void): void;
}
declare class WidgetRef extends Ref {} declare class ProviderContainer extends Ref {}
declare class ConsumerState<T> extends State<T> { ref: AnyRef }
type Made<T> = ((ref: AnyRef) => T) | (new () => T);
declare class Holds<T> {}
declare class StateNotifier<T> extends Holds<T> { state: T }
declare class Notifier<T> extends Holds<T> { state: T; ref: AnyRef }
declare class AsyncNotifier<T> extends Holds<T> { state: AsyncValue<T>; ref: AnyRef; future: Promise<T> }
declare class StreamNotifier<T> extends AsyncNotifier<T> {}
type NotifierProvider<N, T> = Provides<N, T>; type StateNotifierProvider<N, T> = Provides<N, T>;
type AsyncNotifierProvider<N, T> = ProvidesLater<N, T>; type FutureProvider<T> = ProvidesLater<any, T>;
type Provider<T> = Provides<any, T>; type StateProvider<T> = Provides<StateNotifier<T>, T>;
${[
  ['Provider', '<T>(make: (ref: AnyRef) => T, create: Builds<any>): Provides<any, T>; of<T>(): T'],
  ['StateProvider', '<T>(make: (ref: AnyRef) => T): Provides<StateNotifier<T>, T>'],
  [
    'ChangeNotifierProvider',
    '<T>(make: (ref: AnyRef) => T, create: Builds<any>, builder: Builds<any>): Provides<T, T>',
  ],
  ['FutureProvider', '<T>(make: (ref: AnyRef) => T): ProvidesLater<any, Awaited<T>>'],
  ['StreamProvider', '<T>(make: (ref: AnyRef) => Stream<T>): ProvidesLater<any, T>'],
  ['StateNotifierProvider', '<N, T>(make: ((ref: AnyRef) => N) & Made<Holds<T>>): Provides<N, T>'],
  ['NotifierProvider', '<N, T>(make: Made<N> & Made<Holds<T>>): Provides<N, T>'],
  ['AsyncNotifierProvider', '<N, T>(make: Made<N> & Made<Holds<T>>): ProvidesLater<N, T>'],
  ['StreamNotifierProvider', '<N, T>(make: Made<N> & Made<Holds<T>>): ProvidesLater<N, T>'],
]
  .map(
    ([name, call]) => `interface $${name} { ${call}; autoDispose: $${name}; family: $${name} }
declare const ${name}: $${name};`,
  )
  .join('\n')}
`;

/** Tests often have extensions on the tester and on `find`. */
const TESTS = `
declare class WidgetController { widget<T>(): T; state<T>(): T; firstWidget<T>(): T; widgetList<T>(): List<T>; element(): Context }
declare class WidgetTester extends WidgetController {}
declare function testWidgets(name: string, test: (tester: WidgetTester) => any): void;
declare class CommonFinders {} declare const find: CommonFinders;
interface TypeMatcher<T> { having(feature: Test<T>): TypeMatcher<T> } declare function isA<T>(): TypeMatcher<T>;
interface When<T> { thenReturn(value: T): void; thenAnswer(answer: () => T): void; thenThrow(): void }
declare function when<T>(call: () => T): When<T>; declare function verify(): { called(): void };
declare function blocTest<B, S>(
  name: string, build: () => B, act: Test<B>, verify: Test<B>, seed: () => S, expect: () => S[]
): void;
`;

export const LIBRARY_TYPES = CORE + FLUTTER + STATE + TESTS;
