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

const PICKS = 'First FirstOrDefault Last LastOrDefault Single SingleOrDefault MinBy MaxBy ElementAt ElementAtOrDefault';
const ASKS = 'Any All Count LongCount Sum Average';
const KEEPS = `Where OrderBy OrderByDescending ThenBy ThenByDescending Order Distinct DistinctBy Skip Take SkipLast TakeLast
  SkipWhile TakeWhile Reverse Concat Union Except Intersect Append Prepend DefaultIfEmpty UnionBy ExceptBy IntersectBy OrderDescending Shuffle`;
const QUERIES = `AsQueryable AsNoTracking AsNoTrackingWithIdentityResolution AsTracking AsSplitQuery IgnoreQueryFilters
  TagWith FromSql FromSqlRaw FromSqlInterpolated AsSingleQuery IgnoreAutoIncludes`;

const SEQUENCES = `
interface Operators<T> extends Array<T> {
  ${each(PICKS, '(test?: Func$2<T, any>): T')} ${each(PICKS.replace(/\w+/g, '$&Async'), '(test?: Func$2<T, any>, token?: any): Task$1<T>')}
  ${each(ASKS, '(test?: Func$2<T, any>): number')} ${each(ASKS.replace(/\w+/g, '$&Async'), '(test?: Func$2<T, any>, token?: any): Task$1<number>')}
  ${each(KEEPS, '(test?: Func$2<T, any>, comparer?: any): this')} ${each(QUERIES, '(): IQueryable$1<T>')}
  ${each('AsEnumerable AsAsyncEnumerable AsParallel WithCancellation ConfigureAwait', '(): IEnumerable$1<T>')}
  ${each('ToList AsReadOnly', '(): List$1<T>')} ToArray(): Array$1<T>; ToHashSet(): HashSet$1<T>;
  ToImmutableArray(): ImmutableArray$1<T>; ToImmutableList(): ImmutableList$1<T>; AsSpan(): Span$1<T>; Chunk(): IEnumerable$1<Array$1<T>>;
  ToListAsync(): Task$1<List$1<T>>; ToArrayAsync(): Task$1<Array$1<T>>; ToHashSetAsync(): Task$1<HashSet$1<T>>;
  ${each('Min Max', '(): T')} ${each('Min Max', '<U>(map: Func$2<T, U>): U')} Index(): IEnumerable$1<Tuple$2<number, T> & { Item: T }>;
  ForEachAsync(visit: Action$1<T>, token?: any): Unlisted;
  ${each('MinAsync MaxAsync', '<U>(map: Func$2<T, U>, token?: any): Task$1<U>')}
  ToDictionaryAsync<K, V = T>(key: Func$2<T, K>, value?: Func$2<T, V>, ...rest: any[]): Task$1<Dictionary$2<K, V>>;
  ${each('ExecuteUpdate ExecuteUpdateAsync', '(set: Action$1<Setters<T>>, token?: any): Unlisted')}
  Select<U>(map: Func$2<T, U>): IQueryable$1<U>; ${each('Cast OfType ProjectTo', '<U>(): IQueryable$1<U>')}
  SelectMany<U>(map: Func$2<T, U[]>): IQueryable$1<U>;
  SelectMany<U, R>(map: Func$2<T, U[]>, join: Func$3<T, U, R>): IQueryable$1<R>;
  GroupBy<K>(key: Func$2<T, K>): IQueryable$1<IGrouping$2<K, T>>;
  GroupBy<K, V>(key: Func$2<T, K>, value: Func$2<T, V>): IQueryable$1<IGrouping$2<K, V>>;
  ToLookup<K, V = T>(key: Func$2<T, K>, value?: Func$2<T, V>, comparer?: any): ILookup$2<K, V>;
  ${each('ToDictionary ToImmutableDictionary ToFrozenDictionary', '<K, V = T>(key: Func$2<T, K>, value?: Func$2<T, V>, comparer?: any): Dictionary$2<K, V>')}
  ${each('Join LeftJoin RightJoin', '<U, R>(other: U[], key: Func$2<T, any>, otherKey: Func$2<U, any>, join: Func$3<T, U, R>): IQueryable$1<R>')}
  GroupJoin<U, R>(other: U[], key: Func$2<T, any>, otherKey: Func$2<U, any>, join: Func$3<T, IEnumerable$1<U>, R>): IQueryable$1<R>;
  Zip<U>(other: U[]): IEnumerable$1<Tuple$2<T, U> & { First: T; Second: U }>; Zip<U, R>(other: U[], join: Func$3<T, U, R>): IEnumerable$1<R>;
  Aggregate(step: Func$3<T, T, T>): T; Aggregate<U>(start: U, step: Func$3<U, T, U>): U;
  Include(path: Func$2<T, any>): IQueryable$1<T>;
  GetEnumerator(): IEnumerator$1<T>;
}
interface Including$2<T, P> extends IQueryable$1<T> { ThenInclude(path: Func$2<P extends (infer I)[] ? I : P, any>): this }
interface Setters<T> { SetProperty(path: Func$2<T, any>, value: Func$2<T, any>): this; SetProperty(path: Func$2<T, any>, value: any): this }
interface IEnumerable$1<T> extends Operators<T> {} interface IEnumerator$1<T> { Current: T }
${kindsOf('IEnumerable$1', 'IQueryable IOrderedEnumerable IAsyncEnumerable')} ${kindsOf('IQueryable$1', 'IOrderedQueryable')}
interface IReadOnlyCollection$1<T> extends IEnumerable$1<T> {}
interface IReadOnlyList$1<T> extends IReadOnlyCollection$1<T> { 'this[]'(): T }
interface ICollection$1<T> extends IReadOnlyCollection$1<T> { ${each('Add Remove Contains', '(item: T): boolean')} Clear(): void }
interface IList$1<T> extends ICollection$1<T>, IReadOnlyList$1<T> { IndexOf(item: T): number; Insert(at: number, item: T): void }
interface List$1<T> extends IList$1<T> {
  ${each('Exists TrueForAll FindIndex FindLastIndex RemoveAll ForEach', '(test: Func$2<T, any>): number')}
  ${each('Find FindLast', '(test: Func$2<T, any>): T')} FindAll(test: Func$2<T, any>): this; ConvertAll<U>(map: Func$2<T, U>): List$1<U>;
  AddRange(items: T[]): void; ${each('GetRange InsertRange RemoveRange', '(at: number, more: any): this')}
  Sort(compare?: Func$3<T, T, any>): void; Reverse(): void; ToArray(): Array$1<T>;
}
${kindsOf('IList$1', 'Array Collection ReadOnlyCollection ObservableCollection Span ReadOnlySpan')}
${kindsOf('IReadOnlyList$1', 'ImmutableArray ImmutableList IImmutableList')}
${kindsOf('ICollection$1', 'ISet IReadOnlySet LinkedList ImmutableHashSet FrozenSet')} ${kindsOf('ISet$1', 'HashSet SortedSet')}
interface Taking<T> extends IReadOnlyCollection$1<T> {
  ${each('Peek Pop Dequeue', '(): T')} ${each('Push Enqueue TryPeek TryPop TryDequeue TryTake', '(item: T): boolean')}
}
${kindsOf('Taking', 'Queue Stack ConcurrentQueue ConcurrentStack ConcurrentBag BlockingCollection')}
interface PriorityQueue$2<T, P> extends Taking<T> {}
interface Channel$1<T> { Reader: ChannelReader$1<T> }
interface ChannelReader$1<T> { ReadAsync(): Task$1<T>; ReadAllAsync(): IEnumerable$1<T>; TryRead(item: T): boolean }
interface IGrouping$2<K, T> extends IEnumerable$1<T> { Key: K }
interface ILookup$2<K, T> extends IEnumerable$1<IGrouping$2<K, T>> { 'this[]'(): IEnumerable$1<T> }
interface KeyValuePair$2<K, V> { Key: K; Value: V; 0: K; 1: V }
interface Tuple$2<A, B> { Item1: A; Item2: B; 0: A; 1: B } interface Tuple$3<A, B, C> extends Tuple$2<A, B> { Item3: C; 2: C }
interface IReadOnlyDictionary$2<K, V> extends IReadOnlyCollection$1<KeyValuePair$2<K, V>> {
  'this[]'(): V; Keys: ICollection$1<K>; Values: ICollection$1<V>; GetValueOrDefault(): V;
  ${each('Add TryAdd TryGetValue TryRemove Remove', '(key: K, value?: V): boolean')}
}
${kindsOf('IReadOnlyDictionary$2', 'IDictionary ImmutableDictionary FrozenDictionary ReadOnlyDictionary', '<K, V>')}
${kindsOf('IDictionary$2', 'Dictionary SortedDictionary SortedList', '<K, V>')}
interface ConcurrentDictionary$2<K, V> extends IDictionary$2<K, V> {
  GetOrAdd(key: K, make: Func$2<K, V>): V; GetOrAdd(key: K, value: V, more?: any): V; AddOrUpdate(key: K, first: any, next: Func$3<K, V, V>): V;
}
declare class Enumerable {
  static Empty<T>(): IEnumerable$1<T>; static Range(...all: any[]): IEnumerable$1<number>; static Repeat<T>(item: T, count: any): IEnumerable$1<T>;
}
declare const Parallel: {
  ${each('ForEach ForEachAsync', '<T>(items: T[], body: Action$1<T>): Unlisted')}
  ${each('ForEach ForEachAsync', '<T>(items: T[], options: any, body: Action$1<T>): Unlisted')}
}`;

const RUNTIME = `
type Func$1<R> = () => R; type Func$2<A, R> = (a: A) => R; type Func$3<A, B, R> = (a: A, b: B) => R;
type Func$4<A, B, C, R> = (a: A, b: B, c: C) => R; type Action$1<A> = (a: A) => void;
type Action$2<A, B> = (a: A, b: B) => void; type Action$3<A, B, C> = (a: A, b: B, c: C) => void;
type Predicate$1<T> = (a: T) => boolean; type Comparison$1<T> = (a: T, b: T) => number;
type EventHandler$1<T> = (sender: any, event: T) => void; type Expression$1<T> = T; type Nullable$1<T> = T;
type String = string;
interface StringMembers {
  ${each('ToString Trim TrimStart TrimEnd ToLower ToUpper ToLowerInvariant ToUpperInvariant Substring PadLeft PadRight Replace', '(...all: any[]): string')}
  Split(...all: any[]): Array$1<string>; Length: number; AsSpan(...all: any[]): ReadOnlySpan$1<number>;
}
declare const string: { Empty: string; ${each('Join Format Concat', '(...all: any[]): string')} };
declare const Path: { ${each('Combine Join GetFileName GetFileNameWithoutExtension GetExtension GetFullPath GetDirectoryName', '(...all: any[]): string')} };
interface WeakReference$1<T> { TryGetTarget(target: T): boolean }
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
  AddEndpointsApiExplorer AddSwaggerGen AddProblemDetails AddMediatR AddAutoMapper AddCors AddLogging AddAuthorization
  AddDbContextPool AddOpenApi AddResponseCompression AddRateLimiter AddExceptionHandler AddLocalization AddRouting`;

/** A base's members are listed where a type of the project often bears the same name, or an extension is called on them. */
const WEB = `
interface IServiceProvider { ${each('CreateScope CreateAsyncScope', '(): IServiceScope')} }
 interface IHostEnvironment {} interface IWebHostEnvironment extends IHostEnvironment {}
interface ILoggingBuilder { Services: IServiceCollection } interface IHostBuilder {} interface ClaimsPrincipal {}
interface IServiceCollection {
  ${each('AddScoped AddTransient AddSingleton TryAddScoped TryAddTransient TryAddSingleton', '<T>(make: Func$2<IServiceProvider, any>): this')}
  ${each(REGISTERS, '<A, B>(...all: any[]): this')} Configure<T>(...all: Action$1<T>[]): this; BuildServiceProvider(): IServiceProvider;
  ${each('AddHttpClient AddGrpcClient', '<A, B>(...all: any[]): IHttpClientBuilder')}
}
interface ServiceCollection extends IServiceCollection {} interface ServiceProvider extends IServiceProvider {}
interface IHttpClientBuilder { ${each('AddHttpMessageHandler ConfigureHttpClient SetHandlerLifetime', '<T>(...all: any[]): this')} }
interface IConfigurationBuilder {
  ${each('SetBasePath AddJsonFile AddEnvironmentVariables AddInMemoryCollection', '(...all: any[]): this')} Build(): IConfigurationRoot;
}
interface ConfigurationBuilder extends IConfigurationBuilder {} interface HostBuilder extends IHostBuilder {}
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
declare const Host: { CreateApplicationBuilder(): HostApplicationBuilder; CreateDefaultBuilder(): IHostBuilder };
interface ILogger {} interface ILogger$1<T> extends ILogger {}
interface HttpContext { User: ClaimsPrincipal; Request: HttpRequest; Response: HttpResponse; RequestServices: IServiceProvider }
interface HttpRequest { HttpContext: HttpContext } interface HttpResponse { HttpContext: HttpContext }
interface IHttpContextAccessor { HttpContext: HttpContext } interface IUrlHelper {} interface ModelStateDictionary {}
interface ControllerBase {
  User: ClaimsPrincipal; HttpContext: HttpContext; Request: HttpRequest; Response: HttpResponse; Url: IUrlHelper;
  ModelState: ModelStateDictionary;
}
interface Controller extends ControllerBase {} interface PageModel extends ControllerBase {}
interface UserManager$1<T> { Users: IQueryable$1<T>; ${each('FindByIdAsync FindByNameAsync FindByEmailAsync GetUserAsync', '(): Task$1<T>')} }
interface IMemoryCache {
  GetOrCreate<T>(key: any, make: Func$2<Unlisted, T>): T; GetOrCreateAsync<T>(key: any, make: Func$2<Unlisted, T>): T;
}`;

const DATA_AND_TESTS = `
interface Unlisted {}
interface DbSet$1<T> extends IQueryable$1<T> { FindAsync(...keys: any[]): Task$1<T>; ${each('Add AddAsync Update Attach Remove', '(entity: T): EntityEntry$1<T>')} }
interface EntityEntry$1<T> { Entity: T; 'await()': EntityEntry$1<T> }
interface DbContext { Set<T>(): DbSet$1<T>; Entry<T>(entity: T): EntityEntry$1<T>; ChangeTracker: { Entries<T>(): IEnumerable$1<EntityEntry$1<T>> } }
interface IDbContextFactory$1<T> { CreateDbContext(): T; CreateDbContextAsync(): Task$1<T> }
interface ModelBuilder {
  Entity<T>(build?: Action$1<EntityTypeBuilder$1<T>>): EntityTypeBuilder$1<T>; Entity(name: string, build?: Action$1<Unlisted>): Unlisted;
}
interface EntityTypeBuilder$1<T> {
  Property<P>(path: Func$2<T, P>): PropertyBuilder$1<P>;
  ${each('HasKey HasIndex Ignore Navigation HasQueryFilter', '(path: Func$2<T, any>): Unlisted')}
  HasOne<U>(path?: Func$2<T, U>): Relation<U, T>; HasMany<U>(path?: Func$2<T, U[]>): Relation<U, U>;
  OwnsOne<U>(path: Func$2<T, U>, build?: Action$1<EntityTypeBuilder$1<U>>): EntityTypeBuilder$1<U>;
}
interface PropertyBuilder$1<T> {}
interface Relation<T, Dependent> {
  ${each('WithOne WithMany', '(path?: Func$2<T, any>): this')} HasForeignKey<D = Dependent>(path: Func$2<D, any>): Unlisted;
}
interface Profile { CreateMap<S, D>(): IMappingExpression$2<S, D> }
interface IMappingExpression$2<S, D> { ${each('ForMember ForPath', '(path: Func$2<D, any>, options: Action$1<MemberOptions<S>>): this')} ReverseMap(): IMappingExpression$2<D, S> }
interface MemberOptions<S> { ${each('MapFrom Condition PreCondition', '(source: Func$2<S, any>): void')} }
interface IRequest$1<T> {} interface ISender { Send<T>(request: IRequest$1<T>, token?: any): Task$1<T> } interface IMediator extends ISender {}
interface AbstractValidator$1<T> { ${each('RuleFor RuleForEach', '<P>(path: Func$2<T, P>): IRuleBuilder$2<T, P>')} }
interface IRuleBuilder$2<T, P> {
  Must(test: Func$2<P, any>): this; ${each('When Unless WithMessage Equal NotEqual GreaterThan LessThan', '(of: Func$2<T, any>): this')}
  ${each('NotEmpty NotNull Length MaximumLength MinimumLength Matches EmailAddress', '(...all: any[]): this')}
}
interface IBackgroundJobClient { ${each('Enqueue Schedule', '<T>(job: Action$1<T>, when?: any): string')} }
declare const BackgroundJob: IBackgroundJobClient;
interface Mock$1<T> { Object: T; ${each('Setup SetupGet SetupSequence Verify', '(call: Func$2<T, any>): Unlisted')} }
declare const Assert: {
  ${each('Single All Contains DoesNotContain', '<T>(items: T[], test?: Action$1<T>): T')}
  Collection<T>(items: T[], ...tests: Action$1<T>[]): void;
}`;

export const LIBRARY_TYPES = SEQUENCES + RUNTIME + WEB + DATA_AND_TESTS;
