// What .NET and its common libraries hand back of what they are given. A generic type's name ends in its arity.

/** The same signature under several names. */
function each(names: string, signature: string): string {
  return names.replace(/\w+/g, (name) => `${name}${signature};`);
}

/** Generic types that add nothing to their base. */
function kindsOf(base: string, names: string, parameters = '<T>'): string {
  const arity = parameters.split(',').length;
  return names.replace(/\w+/g, (name) => `interface ${name}$${arity}${parameters} extends ${base}${parameters} {}`);
}

const PICKS = 'First FirstOrDefault Last LastOrDefault Single SingleOrDefault MinBy MaxBy Find FindLast ElementAt';
const ASKS = 'Any All Count LongCount Sum Average Min Max Exists TrueForAll FindIndex RemoveAll ForEach';
const KEEPS = `Where OrderBy OrderByDescending ThenBy ThenByDescending Order Distinct DistinctBy Skip Take SkipLast TakeLast
  SkipWhile TakeWhile Reverse Concat Union Except Intersect Append Prepend DefaultIfEmpty`;
const QUERIES = `AsQueryable AsNoTracking AsNoTrackingWithIdentityResolution AsTracking AsSplitQuery IgnoreQueryFilters
  TagWith FromSql FromSqlRaw`;

const SEQUENCES = `
interface Operators<T> extends Array<T> {
  ${each(PICKS, '(test?: Func$2<T, any>): T')} ${each(PICKS.replace(/\w+/g, '$&Async'), '(test?: Func$2<T, any>, token?: any): Task$1<T>')}
  ${each(ASKS, '(test?: Func$2<T, any>): number')} ${each(ASKS.replace(/\w+/g, '$&Async'), '(test?: Func$2<T, any>, token?: any): Task$1<number>')}
  ${each(KEEPS, '(test?: Func$2<T, any>): this')} ${each(QUERIES, '(): IQueryable$1<T>')}
  ${each('AsEnumerable AsAsyncEnumerable AsParallel WithCancellation ConfigureAwait', '(): IEnumerable$1<T>')}
  ${each('ToList FindAll GetRange AsReadOnly', '(test?: Func$2<T, any>): List$1<T>')} ToArray(): Array$1<T>; ToHashSet(): HashSet$1<T>;
  ToImmutableArray(): ImmutableArray$1<T>; ToImmutableList(): ImmutableList$1<T>; AsSpan(): Span$1<T>; Chunk(): IEnumerable$1<Array$1<T>>;
  ToListAsync(): Task$1<List$1<T>>; ToArrayAsync(): Task$1<Array$1<T>>;
  ${each('Select ConvertAll', '<U>(map: Func$2<T, U>): IQueryable$1<U>')} ${each('Cast OfType ProjectTo', '<U>(): IQueryable$1<U>')}
  SelectMany<U>(map: Func$2<T, U[]>): IQueryable$1<U>;
  SelectMany<U, R>(map: Func$2<T, U[]>, join: Func$3<T, U, R>): IQueryable$1<R>;
  GroupBy<K>(key: Func$2<T, K>): IQueryable$1<IGrouping$2<K, T>>;
  GroupBy<K, V>(key: Func$2<T, K>, value: Func$2<T, V>): IQueryable$1<IGrouping$2<K, V>>;
  ToLookup<K>(key: Func$2<T, K>): ILookup$2<K, T>;
  ToDictionary<K>(key: Func$2<T, K>): Dictionary$2<K, T>;
  ToDictionary<K, V>(key: Func$2<T, K>, value: Func$2<T, V>): Dictionary$2<K, V>;
  Join<U, R>(other: U[], key: Func$2<T, any>, otherKey: Func$2<U, any>, join: Func$3<T, U, R>): IQueryable$1<R>;
  Zip<U, R>(other: U[], join: Func$3<T, U, R>): IEnumerable$1<R>;
  Aggregate(step: Func$3<T, T, T>): T; Aggregate<U>(start: U, step: Func$3<U, T, U>): U;
  Include<P>(path: Func$2<T, P>): Including<T, P>;
  GetEnumerator(): IEnumerator$1<T>;
}
interface Including<T, P> extends IQueryable$1<T> {
  ThenInclude<Q>(path: Func$2<P extends (infer I)[] ? I : P, Q>): Including<T, Q>;
}
interface IEnumerable$1<T> extends Operators<T> {} interface IEnumerator$1<T> { Current: T }
${kindsOf('IEnumerable$1', 'IQueryable IOrderedEnumerable IAsyncEnumerable')} ${kindsOf('IQueryable$1', 'IOrderedQueryable')}
interface IReadOnlyCollection$1<T> extends IEnumerable$1<T> {}
interface IReadOnlyList$1<T> extends IReadOnlyCollection$1<T> { 'this[]'(): T }
interface ICollection$1<T> extends IReadOnlyCollection$1<T> { Add(item: T): void }
interface IList$1<T> extends ICollection$1<T>, IReadOnlyList$1<T> { Sort(compare: Func$3<T, T, any>): void }
${kindsOf('IList$1', 'List Array Collection ReadOnlyCollection ObservableCollection Span ReadOnlySpan')}
${kindsOf('IReadOnlyList$1', 'ImmutableArray ImmutableList IImmutableList')}
${kindsOf('ICollection$1', 'ISet IReadOnlySet LinkedList ImmutableHashSet')} ${kindsOf('ISet$1', 'HashSet SortedSet')}
interface Taking<T> extends IReadOnlyCollection$1<T> {
  ${each('Peek Pop Dequeue', '(): T')} ${each('Push Enqueue TryPeek TryPop TryDequeue TryTake', '(item: T): boolean')}
}
${kindsOf('Taking', 'Queue Stack ConcurrentQueue ConcurrentStack ConcurrentBag BlockingCollection')}
interface IGrouping$2<K, T> extends IEnumerable$1<T> { Key: K }
interface ILookup$2<K, T> extends IEnumerable$1<IGrouping$2<K, T>> { 'this[]'(): IEnumerable$1<T> }
interface KeyValuePair$2<K, V> { Key: K; Value: V; 0: K; 1: V }
interface Tuple$2<A, B> { Item1: A; Item2: B; 0: A; 1: B }
interface IReadOnlyDictionary$2<K, V> extends IReadOnlyCollection$1<KeyValuePair$2<K, V>> {
  'this[]'(): V; Keys: ICollection$1<K>; Values: ICollection$1<V>; GetValueOrDefault(): V;
  ${each('Add TryAdd TryGetValue TryRemove Remove', '(key: K, value?: V): boolean')} GetOrAdd(key: K, make: Func$2<K, V>): V;
}
${kindsOf('IReadOnlyDictionary$2', 'IDictionary ImmutableDictionary FrozenDictionary ReadOnlyDictionary', '<K, V>')}
${kindsOf('IDictionary$2', 'Dictionary SortedDictionary SortedList ConcurrentDictionary', '<K, V>')}
declare class Enumerable { static Empty<T>(): IEnumerable$1<T>; static Range(): IEnumerable$1<number> }`;

const RUNTIME = `
type Func$1<R> = () => R; type Func$2<A, R> = (a: A) => R; type Func$3<A, B, R> = (a: A, b: B) => R;
type Func$4<A, B, C, R> = (a: A, b: B, c: C) => R; type Action$1<A> = (a: A) => void;
type Action$2<A, B> = (a: A, b: B) => void; type Action$3<A, B, C> = (a: A, b: B, c: C) => void;
type Predicate$1<T> = (a: T) => boolean; type Comparison$1<T> = (a: T, b: T) => number;
type EventHandler$1<T> = (sender: any, event: T) => void; type Expression$1<T> = T; type Nullable$1<T> = T;
type String = string;
interface Task$1<T> { 'await()': T; Result: T; GetResult(): T; ${each('ConfigureAwait GetAwaiter AsTask WaitAsync', '(): Task$1<T>')} }
interface ValueTask$1<T> extends Task$1<T> {} interface TaskCompletionSource$1<T> { Task: Task$1<T> }
declare class Task {
  static FromResult<T>(value: T): Task$1<T>; static WhenAll<T>(tasks: Task$1<T>[]): Task$1<Array$1<T>>;
  static Run<T>(work: () => T): T extends Task$1<infer R> ? T : Task$1<T>;
}
interface Holding<T> { Value: T; CurrentValue: T }
${kindsOf('Holding', 'Lazy AsyncLocal ThreadLocal IOptions IOptionsSnapshot IOptionsMonitor ActionResult')}`;

const FLUENT_ENDPOINTS = `WithTags WithName WithGroupName WithSummary WithDescription WithMetadata WithOpenApi WithApiVersionSet
  HasApiVersion RequireAuthorization RequireCors RequireRateLimiting AllowAnonymous AddEndpointFilter DisableAntiforgery`;
const REGISTERS = `AddScoped AddTransient AddSingleton AddHostedService AddDbContext AddHttpContextAccessor AddMemoryCache
  AddEndpointsApiExplorer AddSwaggerGen AddProblemDetails AddMediatR AddAutoMapper AddCors AddLogging AddAuthorization`;

/** A base's members are listed where a type of the project often bears the same name, or an extension is called on them. */
const WEB = `
interface IServiceProvider {} interface IHostEnvironment {} interface IWebHostEnvironment extends IHostEnvironment {}
interface ILoggingBuilder { Services: IServiceCollection } interface IHostBuilder {} interface ClaimsPrincipal {}
interface IServiceCollection {
  ${each(REGISTERS, '(...all: any[]): this')} Configure<T>(...all: Action$1<T>[]): this; BuildServiceProvider(): IServiceProvider;
}
interface IServiceScope { ServiceProvider: IServiceProvider }
interface IConfiguration { ${each('GetSection GetRequiredSection', '(key: string): IConfigurationSection')} }
interface IConfigurationSection extends IConfiguration {} interface IConfigurationRoot extends IConfiguration {}
interface IHostApplicationBuilder {
  Services: IServiceCollection; Configuration: IConfigurationRoot; Logging: ILoggingBuilder; Environment: IWebHostEnvironment;
}
interface HostApplicationBuilder extends IHostApplicationBuilder { Build(): IHost }
interface WebApplicationBuilder extends IHostApplicationBuilder { Host: IHostBuilder; Build(): WebApplication }
interface IHost { Services: IServiceProvider } interface IApplicationBuilder { ApplicationServices: IServiceProvider }
interface IEndpointRouteBuilder { MapGroup(prefix: string): RouteGroupBuilder; NewVersionedApi(name?: string): RouteGroupBuilder }
interface IEndpointConventionBuilder { ${each(FLUENT_ENDPOINTS, '(...all: any[]): this')} }
interface RouteGroupBuilder extends IEndpointRouteBuilder, IEndpointConventionBuilder {}
interface WebApplication extends IHost, IApplicationBuilder, IEndpointRouteBuilder { Configuration: IConfiguration; Logger: ILogger }
declare const WebApplication: { ${each('CreateBuilder CreateSlimBuilder', '(): WebApplicationBuilder')} Create(): WebApplication };
declare const Host: { CreateApplicationBuilder(): HostApplicationBuilder };
interface ILogger {} interface ILogger$1<T> extends ILogger {}
interface HttpContext { User: ClaimsPrincipal; Request: HttpRequest; Response: HttpResponse; RequestServices: IServiceProvider }
interface HttpRequest { HttpContext: HttpContext } interface HttpResponse { HttpContext: HttpContext }
interface IHttpContextAccessor { HttpContext: HttpContext } interface IUrlHelper {} interface ModelStateDictionary {}
interface ControllerBase {
  User: ClaimsPrincipal; HttpContext: HttpContext; Request: HttpRequest; Response: HttpResponse; Url: IUrlHelper;
  ModelState: ModelStateDictionary;
}
interface Controller extends ControllerBase {} interface PageModel extends ControllerBase {}`;

const DATA_AND_TESTS = `
interface Unlisted {}
interface DbSet$1<T> extends IQueryable$1<T> { FindAsync(...keys: any[]): Task$1<T>; ${each('Add AddAsync Update Attach Remove', '(entity: T): EntityEntry$1<T>')} }
interface EntityEntry$1<T> { Entity: T; 'await()': EntityEntry$1<T> }
interface DbContext { Set<T>(): DbSet$1<T> }
interface ModelBuilder { Entity<T>(build?: Action$1<EntityTypeBuilder$1<T>>): EntityTypeBuilder$1<T> }
interface EntityTypeBuilder$1<T> {
  ${each('Property HasKey HasIndex Ignore Navigation HasQueryFilter', '(path: Func$2<T, any>): Unlisted')}
  HasOne<U>(path?: Func$2<T, U>): Relation<U>; HasMany<U>(path?: Func$2<T, U[]>): Relation<U>;
  OwnsOne<U>(path: Func$2<T, U>, build?: Action$1<EntityTypeBuilder$1<U>>): EntityTypeBuilder$1<U>;
}
interface Relation<T> { ${each('WithOne WithMany', '(path?: Func$2<T, any>): Relation<any>')} }
interface IRequest$1<T> {} interface ISender { Send<T>(request: IRequest$1<T>, token?: any): Task$1<T> } interface IMediator extends ISender {}
interface AbstractValidator$1<T> { ${each('RuleFor RuleForEach', '<P>(path: Func$2<T, P>): IRuleBuilder$2<T, P>')} }
interface IRuleBuilder$2<T, P> { Must(test: Func$2<P, any>): this; When(test: Func$2<T, any>): this }
interface Mock$1<T> { Object: T; ${each('Setup SetupGet SetupSequence Verify', '(call: Func$2<T, any>): Unlisted')} }
declare class Assert { static Single<T>(items: T[]): T }`;

export const LIBRARY_TYPES = SEQUENCES + RUNTIME + WEB + DATA_AND_TESTS;
