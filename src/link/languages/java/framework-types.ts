// What Spring, Reactor, the mappers of databases and the libraries for tests hand back of what they are given.

/** Repeats a declaration, in which `$&` stands for each of the names. */
export function each(names: string, declaration: string): string {
  return names.replace(/\w+/g, declaration);
}

const SPRING = `
interface CrudRepository<T> {
  save<S>(entity: S): S; saveAndFlush<S>(entity: S): S; insert<S>(entity: S): S; saveAll(): List<T>; findById(): Optional<T>; findOne(): Optional<T>;
  findAll(): Page<T>; findAllById(): List<T>; getById(): T; getOne(): T; getReferenceById(): T;
}
${each('ListCrudRepository PagingAndSortingRepository ListPagingAndSortingRepository JpaRepository JpaSpecificationExecutor MongoRepository ElasticsearchRepository', 'interface $&<T> extends CrudRepository<T> {}')}
interface ReactiveCrudRepository<T> { save<S>(entity: S): Mono<S>; saveAll(): Flux<T>; findById(): Mono<T>; findAll(): Flux<T> }
interface ReactiveMongoRepository<T> extends ReactiveCrudRepository<T> {} interface R2dbcRepository<T> extends ReactiveCrudRepository<T> {}
interface Page<T> extends List<T> { getContent(): List<T>; toList(): List<T>; map<U>(change: (item: T) => U): Page<U> }
interface Slice<T> extends Page<T> {}
interface ResponseEntity<T> { getBody(): T }
interface RestTemplate {
  getForEntity<T>(url: any, type: Class<T>): ResponseEntity<T>; postForEntity<T>(url: any, body: any, type: Class<T>): ResponseEntity<T>;
  exchange<T>(url: any, method: any, body: any, type: Class<T>): ResponseEntity<T>;
}
interface TestRestTemplate extends RestTemplate {}
interface ObjectProvider<T> { getObject(): T; getIfAvailable(): T; getIfUnique(): T; ifAvailable(visit: Visit<T>): void; ifUnique(visit: Visit<T>): void; stream(): Stream<T>; orderedStream(): Stream<T> }
interface ServerRequest { bodyToMono<T>(type: Class<T>): Mono<T>; bodyToFlux<T>(type: Class<T>): Mono<T> }
interface MongoTemplate {
  find<T>(query: any, type: Class<T>): List<T>; findAll<T>(type: Class<T>): List<T>; findById<T>(id: any, type: Class<T>): T; save<T>(entity: T): T;
}
interface EntityManager {
  find<T>(type: Class<T>): T; getReference<T>(type: Class<T>): T; merge<T>(entity: T): T;
  createQuery<T>(text: any, type: Class<T>): TypedQuery<T>; createNamedQuery<T>(name: any, type: Class<T>): TypedQuery<T>;
}
interface TypedQuery<T> {
  ${each('setParameter setFirstResult setMaxResults', '$&(): TypedQuery<T>;')}
  getSingleResult(): T; getResultList(): List<T>; getResultStream(): Stream<T>;
}
`;

/** A `Flux` carries its items as a `Mono` does. */
const REACTOR = `
declare class Mono<T> {
  ${each('switchIfEmpty defaultIfEmpty onErrorResume onErrorMap onErrorReturn doOnError doOnSubscribe doOnComplete doFinally', '$&(): Mono<T>;')}
  ${each('subscribeOn publishOn timeout retry retryWhen cache log contextWrite next single last take skip flux concatWith mergeWith', '$&(): Mono<T>;')}
  ${each('filter filterWhen doOnNext doOnSuccess delayUntil distinct takeWhile takeUntil expand any all subscribe', '$&(visit: Visit<T>): Mono<T>;')}
  ${each('map mapNotNull', '$&<U>(change: (item: T) => U): Mono<U>;')}
  ${each('flatMap flatMapMany concatMap switchMap flatMapSequential', '$&<U>(change: (item: T) => Mono<U>): Mono<U>;')}
  ${each('then thenMany', '$&<U>(next: Mono<U>): Mono<U>;')}
  ${each('cast ofType', '$&<U>(type: Class<U>): Mono<U>;')}
  ${each('block blockFirst blockLast', '$&(): T;')}
  flatMapIterable<U>(change: (item: T) => U[]): Mono<U>; thenReturn<U>(item: U): Mono<U>; sort(order: Comparator<T>): Mono<T>;
  zipWith<U>(other: Mono<U>): Mono<Tuple2<T, U>>; zipWith<U, R>(other: Mono<U>, join: (a: T, b: U) => R): Mono<R>;
  zipWhen<U>(other: (item: T) => Mono<U>): Mono<Tuple2<T, U>>;
  collectList(): Mono<List<T>>; collectMap<K, V = T>(key: (item: T) => K, value?: (item: T) => V): Mono<Map<K, V>>; blockOptional(): Optional<T>;
  static just<U>(item: U): Mono<U>; static justOrEmpty<U>(item: Optional<U> | U): Mono<U>; static defer<U>(make: () => Mono<U>): Mono<U>;
  ${each('fromIterable fromArray fromStream', 'static $&<U>(items: U[]): Mono<U>;')}
  ${each('fromCallable fromSupplier', 'static $&<U>(make: () => U): Mono<U>;')}
  static zip<A, B, C, D>(a: Mono<A>, b: Mono<B>, c?: Mono<C>, d?: Mono<D>): Mono<Tuple2<A, B, C, D>>;
}
declare class Flux<T> extends Mono<T> {}
interface Tuple2<A, B, C = any, D = any> { getT1(): A; getT2(): B; getT3(): C; getT4(): D }
`;

const MYBATIS_PLUS = `
interface BaseMapper<T> { selectById(): T; selectOne(): T; selectList(): List<T>; selectBatchIds(): List<T>; selectByIds(): List<T> }
interface IService<T> { getById(): T; getOne(): T; list(): List<T>; listByIds(): List<T> }
interface ServiceImpl<M, T> extends IService<T> { '.baseMapper': M; getBaseMapper(): M }
interface IPage<T> { getRecords(): List<T>; convert<U>(change: (item: T) => U): IPage<U> }
`;

/** A static import with `*` of a library's class leaves these bare. */
const TESTS = `
declare function mock<T>(type: Class<T>): T; declare function spy<T>(real: T): T; declare function verify<T>(mock: T): T;
declare function assertThrows<T>(type: Class<T>): T; declare function assertInstanceOf<T>(type: Class<T>): T;
declare function doReturn(): Stubber; declare function doThrow(): Stubber; declare function doNothing(): Stubber; declare function doAnswer(): Stubber;
declare function willReturn(): Stubber; declare function willThrow(): Stubber; declare function willDoNothing(): Stubber;
interface Stubber { when<T>(mock: T): T; given<T>(mock: T): T }
interface InOrder { verify: typeof verify }
declare function then<T>(mock: T): { should(): T };
declare function assertThat<T, I>(actual: T & I[] & Optional<I>): Asserted<T, I>;
interface Asserted<T, I> {
  ${each('as describedAs isNotNull isNotEmpty isPresent isEqualTo isInstanceOf hasSize contains', '$&(): Asserted<T, I>;')}
  ${each('satisfies matches', '$&(...checks: Visit<T>[]): Asserted<T, I>;')}
  ${each('allMatch anyMatch noneMatch allSatisfy anySatisfy filteredOn hasValueSatisfying', '$&(check: Visit<I>): Asserted<T, I>;')}
}
interface ArgumentCaptor<T> { getValue(): T; getAllValues(): List<T> }
declare const Mockito: {
  mock: typeof mock; spy: typeof spy; verify: typeof verify;
  doReturn: typeof doReturn; doThrow: typeof doThrow; doNothing: typeof doNothing; doAnswer: typeof doAnswer;
};
declare const BDDMockito: typeof Mockito & { then: typeof then; willReturn: typeof willReturn; willThrow: typeof willThrow; willDoNothing: typeof willDoNothing };
declare const Assertions: { assertThat: typeof assertThat; assertThrows: typeof assertThrows; assertInstanceOf: typeof assertInstanceOf };
declare const Assert: { assertThrows: typeof assertThrows };
`;

export const FRAMEWORK_TYPES = SPRING + REACTOR + MYBATIS_PLUS + TESTS;
