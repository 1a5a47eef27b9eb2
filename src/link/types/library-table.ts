// What the runtime and common libraries hand back of the values that they are given, written as declarations.
// A member that is left out here is simply the library's. A namespace holds the exports of the modules listed for it.

export const NAMESPACE_OF_MODULE: Record<string, string> = {
  react: 'react',
  'preact/hooks': 'react',
  'preact/compat': 'react',
  '@angular/core': 'angular',
  '@angular/core/testing': 'angular',
  '@angular/material/dialog': 'angular',
  '@trpc/server': 'trpc',
  '@temporalio/workflow': 'temporal',
  '@nestjs/core': 'nest',
  '@nestjs/common': 'nest',
  '@nestjs/testing': 'nest',
  rxjs: 'rxjs',
  typeorm: 'typeorm',
  zustand: 'zustand',
  'zustand/vanilla': 'zustand',
  'zustand/middleware': 'zustand',
  'zustand/react/shallow': 'zustand',
  '@reduxjs/toolkit': 'redux',
  jotai: 'jotai',
  vue: 'vue',
  pinia: 'pinia',
  '#app': 'nuxt',
  svelte: 'svelte',
  'svelte/reactivity': 'svelte',
  'svelte/store': 'svelte',
  lodash: 'lodash',
  'lodash-es': 'lodash',
  vitest: 'mocks',
  '@jest/globals': 'mocks',
};

const ARRAY = `
interface Array<T> {
  [index: number]: T;
  at(): T; pop(): T; shift(): T;
  slice(): T[]; splice(): T[]; concat(): T[]; reverse(): T[]; toReversed(): T[]; toSpliced(): T[]; fill(): T[];
  flat(): Flat<T>[]; values(): T[]; keys(): number[]; entries(): [number, T][];
  push(...items: T[]): number; join(): string;
  find(test: Visit<T, any>): T; findLast(test: Visit<T, any>): T;
  findIndex(test: Visit<T, any>): number; findLastIndex(test: Visit<T, any>): number;
  some(test: Visit<T, any>): boolean; every(test: Visit<T, any>): boolean;
  filter(test: Visit<T, any>): T[]; forEach(visit: Visit<T, any>): void;
  map<U>(visit: Visit<T, U>): U[]; flatMap<U>(visit: Visit<T, U>): Flat<U>[];
  sort(compare: (a: T, b: T) => number): T[]; toSorted(compare: (a: T, b: T) => number): T[];
  reduce(step: (sum: T, item: T) => T): T; reduce<U>(step: (sum: U, item: T) => U, start: U): U;
  reduceRight<U>(step: (sum: U, item: T) => U, start: U): U;
}
type Visit<T, U> = (item: T, index: number, all: T[]) => U;
type Flat<T> = T extends (infer U)[] ? U : T;
type ReadonlyArray<T> = T[]; type ArrayLike<T> = T[]; type Iterable<T> = T[]; type IterableIterator<T> = T[];
type AsyncIterable<T> = T[]; type Generator<T> = T[]; type AsyncGenerator<T> = T[];
declare const Array: {
  new <T>(): T[]; <T>(): T[];
  from<T>(items: T[]): T[]; from<T, U>(items: T[], visit: Visit<T, U>): U[];
};`;

const COLLECTIONS = `
declare class Map<K, V> {
  constructor(entries?: [K, V][]);
  get(): V; set(key: K, value: V): this; keys(): K[]; values(): V[]; entries(): [K, V][];
  forEach(visit: (value: V, key: K) => void): void;
}
declare class WeakMap<K, V> extends Map<K, V> {}
declare class Set<T> {
  constructor(items?: T[]);
  add(item: T): this; keys(): T[]; values(): T[]; forEach(visit: (item: T) => void): void;
}
declare class WeakRef<T> { constructor(target: T); deref(): T }
type ReadonlyMap<K, V> = Map<K, V>; type ReadonlySet<T> = Set<T>;
declare class Promise<T> {
  constructor(start: (resolve: (value: T) => void, reject: () => void) => void);
  then<U>(next: (value: T) => U): Promise<Awaited<U>>; catch(): Promise<T>; finally(): Promise<T>;
  static resolve<T>(value: T): Promise<Awaited<T>>; static reject(): Promise<never>;
  static all<T>(items: T): Promise<AwaitedEach<T>>; static race<T>(items: T[]): Promise<Awaited<T>>;
}
type PromiseLike<T> = Promise<T>;
declare const Object: {
  assign<A, B = {}, C = {}, D = {}>(a: A, b?: B, c?: C, d?: D): A & B & C & D;
  freeze<T>(value: T): T; seal<T>(value: T): T; create(): any;
  keys(): string[]; values<T>(value: T): T[keyof T][]; entries<T>(value: T): [string, T[keyof T]][];
  fromEntries<V>(entries: [any, V][]): Record<string, V>;
};
declare const Proxy: { new <T>(target: T): T };
declare const JSON: { parse(): any };
declare function structuredClone<T>(value: T): T;`;

const OPERATORS = `
type Partial<T> = T; type Required<T> = T; type Readonly<T> = T; type NonNullable<T> = T; type NoInfer<T> = T;
type Pick<T, K> = T; type Exclude<T, U> = T extends U ? never : T; type Extract<T, U> = T extends U ? T : never;
type Record<K, V> = { [key: string]: V };
type ReturnType<F> = F extends (...args: any) => infer R ? R : any;
type Parameters<F> = F extends (...args: infer P) => any ? P : any;
type InstanceType<C> = C extends new (...args: any) => infer I ? I : any;`;

const LIBRARIES = `
declare namespace react {
  interface RefObject<T> { current: T }
  type MutableRefObject<T> = RefObject<T>;
  interface Context<T> { Provider: (props: { value: T }) => any; Consumer: (props: { children: (value: T) => any }) => any }
  type FC<P> = (props: P) => any; type FunctionComponent<P> = FC<P>; type ComponentType<P> = FC<P>;
  type PropsWithChildren<P> = P; type ComponentProps<C> = C extends (props: infer P) => any ? P : any;
  class Component<P, S> { constructor(props: P); props: P; state: S; setState(next: (state: S, props: P) => any): void }
  class PureComponent<P, S> extends Component<P, S> {}
  function useRef<T>(value: T): RefObject<T>; function createRef<T>(): RefObject<T>;
  function useState<T>(value: T | (() => T)): [T, (next: (state: T) => T) => void];
  function useReducer<T>(reduce: (state: T) => T): [T, () => void];
  function useMemo<T>(make: () => T): T; function useCallback<T>(callback: T): T; function useDeferredValue<T>(value: T): T;
  function useSyncExternalStore<T>(subscribe: any, read: () => T): T;
  function createContext<T>(value: T): Context<T>; function useContext<T>(context: Context<T>): T;
  function use<T>(source: Context<T> | Promise<T>): T; function cache<T>(callback: T): T;
  function memo<P>(component: FC<P>): FC<P>;
  function forwardRef<T, P>(render: (props: P, ref: RefObject<T>) => any): FC<P>;
}
type Token<T> = new (...args: any) => T;
declare namespace angular {
  interface Signal<T> { (): T; update(next: (value: T) => T): void; asReadonly(): Signal<T> }
  type WritableSignal<T> = Signal<T>;
  class InjectionToken<T> {}
  function inject<T>(token: Token<T> | InjectionToken<T>): T;
  function signal<T>(value: T): Signal<T>; function computed<T>(make: () => T): Signal<T>;
  const input: { <T>(value: T): Signal<T>; required<T>(): Signal<T> };
  const viewChild: { <T>(token: Token<T>): Signal<T>; required<T>(token: Token<T>): Signal<T> };
  class Injector { get<T>(token: Token<T>): T }
  class ComponentFixture<T> { componentInstance: T }
  class MatDialog { open<T>(component: Token<T>): ComponentFixture<T> }
  const TestBed: { inject<T>(token: Token<T>): T; createComponent<T>(token: Token<T>): ComponentFixture<T> };
}
declare namespace nest {
  class ModuleRef { get<T>(token: Token<T>): T; resolve<T>(token: Token<T>): Promise<T> }
  type INestApplication = ModuleRef; type INestApplicationContext = ModuleRef; type TestingModule = ModuleRef;
  type Type<T> = Token<T>;
  const NestFactory: { create(): Promise<ModuleRef>; createApplicationContext(): Promise<ModuleRef> };
  interface Builder { compile(): Promise<ModuleRef>; [step: string]: any }
  const Test: { createTestingModule(): Builder };
}
declare namespace rxjs {
  class Observable<T> { subscribe(next: (value: T) => void): void; asObservable(): Observable<T> }
  class Subject<T> extends Observable<T> {}
  class BehaviorSubject<T> extends Observable<T> { constructor(value: T); value: T; getValue(): T }
  function firstValueFrom<T>(source: Observable<T>): Promise<T>; function lastValueFrom<T>(source: Observable<T>): Promise<T>;
}
declare namespace typeorm {
  class Repository<T> {
    create(): T; save(): Promise<T>; find(): Promise<T[]>; findBy(): Promise<T[]>; findAndCount(): Promise<[T[], number]>;
    findOne(): Promise<T>; findOneBy(): Promise<T>; findOneOrFail(): Promise<T>; findOneByOrFail(): Promise<T>;
  }
}
declare namespace zustand {
  type StateCreator<T, A = any, B = any, U = T> = (set: (next: (state: T) => any) => void, get: () => T) => U;
  interface StoreApi<T> { (): T; <U>(select: (state: T) => U): U; getState(): T; setState(next: (state: T) => any): void }
  function create<T>(): <U = {}>(make: StateCreator<T, any, any, U>) => StoreApi<T & U>;
  function create<T, U = {}>(make: StateCreator<T, any, any, U>): StoreApi<T & U>;
  const createStore: typeof create;
  function useStore<T>(store: StoreApi<T>): T; function useStore<T, U>(store: StoreApi<T>, select: (state: T) => U): U;
  function persist<T>(make: T): T; function devtools<T>(make: T): T; function useShallow<T>(select: T): T;
}
declare namespace redux {
  function createSlice<State, R, S>(options: { initialState: State; reducers: R; selectors: S }): Slice<R, S>;
  interface Slice<R, S> { actions: R; caseReducers: R; selectors: S }
}
declare namespace jotai {
  interface Atom<T> {}
  function atom<T>(value: T | (() => T)): Atom<T>;
  function useAtomValue<T>(atom: Atom<T>): T; function useAtom<T>(atom: Atom<T>): [T, (next: (state: T) => T) => void];
}
declare namespace trpc {
  interface Builder<C> {
    context<N>(): Builder<Awaited<N extends (...args: any) => infer R ? R : N>>; meta(): Builder<C>; create(): Root<C>;
  }
  interface Root<C> { procedure: Procedure<C>; middleware<X = {}>(run: Middleware<C, X>): Middleware<C, X> }
  interface Step<X> { added: X }
  interface Call<C> { ctx: C; next<X = {}>(options?: { ctx: X }): Promise<Step<X>> }
  type Middleware<C, X> = (call: Call<C>) => Promise<Step<X>>;
  interface Procedure<C> {
    input(): Procedure<C>; output(): Procedure<C>; meta(): Procedure<C>; use<X = {}>(run: Middleware<C, X>): Procedure<X & C>;
    query(run: (call: Call<C>) => any): Root<C>; mutation(run: (call: Call<C>) => any): Root<C>;
    subscription(run: (call: Call<C>) => any): Root<C>;
  }
  const initTRPC: Builder<{}>;
}
declare namespace temporal {
  function proxyActivities<T>(): T;
}
declare namespace vue {
  // A template, a store and a reactive object unwrap a ref, so it has the members of its value too.
  interface Ref<T> extends T { value: T }
  type ComputedRef<T> = Ref<T>; type ShallowRef<T> = Ref<T>;
  function ref<T>(value: T): Ref<T>; function shallowRef<T>(value: T): Ref<T>;
  function computed<T>(make: (() => T) | { get(): T }): Ref<T>;
  function reactive<T>(value: T): T; function shallowReactive<T>(value: T): T; function readonly<T>(value: T): T;
  function markRaw<T>(value: T): T; function toRaw<T>(value: T): T;
  type MaybeRef<T> = Ref<T>; type MaybeRefOrGetter<T> = Ref<T>; type WritableComputedRef<T> = Ref<T>;
  function unref<T>(source: Ref<T>): T; function toValue<T>(source: Ref<T>): T;
  function toRef<T>(read: () => T): Ref<T>; function toRef<T, K>(source: T, key: K): Ref<T[K]>;
  function useTemplateRef<T>(): Ref<T>;
  interface InjectionKey<T> {}
  function inject<T>(key: InjectionKey<T>): T;
  function defineProps<T>(): T; function withDefaults<T>(props: T): T; function defineModel<T>(): Ref<T>;
  function toRefs<T>(source: T): { [K in string]: Ref<T[K]> };
  function watch<T>(source: Ref<T> | (() => T), run: (value: T, before: T) => void): () => void;
}
declare namespace pinia {
  function defineStore<T>(id: string, setup: () => T): () => T;
  function defineStore<S = {}, A = {}>(id: string, options: { state: () => S; actions: A }): () => S & A;
  function storeToRefs<T>(store: T): { [K in string]: T[K] extends { value: any } ? T[K] : vue.Ref<T[K]> };
}
declare namespace nuxt {
  // The app holds what the project's plugins provide.
  function useNuxtApp(): any;
  function useState<T>(key: string, make: () => T): vue.Ref<T>;
}
declare namespace svelte {
  // \`$store\` is read as the store, so that has the members of its value too.
  interface Readable<T> extends T { subscribe(run: (value: T) => void): () => void }
  interface Writable<T> extends T {
    subscribe(run: (value: T) => void): () => void; set(value: T): void; update(next: (value: T) => T): void;
  }
  function writable<T>(value: T): Writable<T>; function readable<T>(value: T): Readable<T>;
  function derived<S, T>(source: S, make: (value: S) => T): Readable<T>;
  function getContext<T>(): T; function createContext<T>(): [() => T, (value: T) => T];
  function untrack<T>(read: () => T): T;
  function get<T>(store: Readable<T> | Writable<T>): T; function fromStore<T>(store: Readable<T> | Writable<T>): { current: T };
  class SvelteMap<K, V> extends Map<K, V> {} class SvelteSet<T> extends Set<T> {}
  const $state: { <T>(value: T): T; raw<T>(value: T): T; snapshot<T>(value: T): T };
  const $derived: { <T>(value: T): T; by<T>(make: () => T): T };
}
declare namespace lodash {
  function cloneDeep<T>(value: T): T; function clone<T>(value: T): T; function omit<T>(value: T): T; function pick<T>(value: T): T;
  function debounce<T>(callback: T): T; function throttle<T>(callback: T): T; function memoize<T>(callback: T): T;
  function first<T>(items: T[]): T; function last<T>(items: T[]): T; function uniq<T>(items: T[]): T[];
  function sortBy<T>(items: T[], key: Visit<T, any>): T[]; function uniqBy<T>(items: T[], key: Visit<T, any>): T[];
}
declare namespace mocks {
  type Mocked<T> = T;
  const vi: { mocked<T>(value: T): T };
}`;

export const LIBRARY_TABLE = [ARRAY, COLLECTIONS, OPERATORS, LIBRARIES].join('\n');
