// What Rust's standard library, and a few crates that most projects use, hand back of what they are given.
// Capitalised members are what the syntax takes out of a value: `Item` in a loop, `Try` for `?`, `Index`, `Await`,
// `Add` and the like for operators, and `Target` for a dereference. `Some.0` is what the pattern `Some(x)` binds.

const each = (names: string, declare: (name: string) => string): string => names.split(' ').map(declare).join('\n');
const methods = (names: string, signature: string): string => each(names, (name) => `'${name}'${signature};`);

/** `$Any` has what derives and blanket impls give, and no other name with a `$` is a library's either. */
const BASICS = `
interface $Any<T> {
  ${methods('clone to_owned default from borrow borrow_mut parse parse_from max min by_ref project project_ref', '(): T')}
  ${methods('try_from from_str try_parse try_parse_from deserialize', '(): Result<T, unknown>')}
  ${methods('eq ne lt le gt ge cmp partial_cmp hash fmt type_id clone_from serialize', '(): unit')}
  to_string(): String; Add: T; Sub: T; Mul: T; Div: T;
}
interface unit {}
declare function $same<T>(value: T): T;
declare function $list<T>(item: T): Vec<T>;
declare function $extended<T>(items: T): Vec<T['Item']>;
declare function $map<K, V>(key: K, value: V): HashMap<K, V>;
${each('take replace', (name) => `declare function ${name}<T>(value: T): T;`)}
${each('from_str from_slice from_reader from_value', (name) => `declare function ${name}<T>(): Result<T>;`)}
${each('Add Sub Mul Div Index', (name) => `interface ${name}<T> { ${name}: T }`)}
interface Write { ${methods('write_all write_fmt write_str write_char flush', '(): Result<unit>')} }
interface Read { ${methods('read_exact read_to_end read_to_string', '(): Result<unit>')} }
interface BitFlags {
  ${methods('empty all from_bits_truncate from_bits_retain union intersection difference', '(): this')}
  ${methods('contains intersects insert remove set toggle is_empty bits', '(): unit')}
}
interface Deref<T> { Target: T } interface AsRef<T> { as_ref(): T } interface AsMut<T> { as_mut(): T }
interface Borrow<T> { borrow(): T } interface Into<T> { into(): T } interface TryInto<T> { try_into(): Result<T> }`;

const TEXTS = `
interface String { Target: str; as_str(): str }
declare const String: { ${methods('new from default with_capacity from_utf8_lossy', '(): String')} from_utf8(): Result<String> };
interface str {
  parse<T>(): Result<T>; $parsed<T>(): T;
  ${methods('trim trim_start trim_end trim_matches trim_start_matches trim_end_matches', '(): str')}
  ${methods('to_owned to_string to_lowercase to_uppercase to_ascii_lowercase to_ascii_uppercase replace replacen repeat', '(): String')}
  ${methods('lines split rsplit splitn rsplitn split_whitespace split_terminator', '(): Iterator<str>')}
  ${methods('strip_prefix strip_suffix get', '(): Option<str>')} ${methods('split_once rsplit_once', '(): Option<[str, str]>')}
}
interface PathBuf { Target: Path; as_path(): Path }
declare const PathBuf: { ${methods('new from default', '(): PathBuf')} };
declare const Path: { 'new'(): Path };
interface Path<T> {
  'Path.0': T; 0: T; into_inner(): T; parent(): Option<Path>; ancestors(): Iterator<Path>; to_str(): Option<str>;
  ${methods('to_owned to_path_buf join with_extension with_file_name', '(): PathBuf')}
}
declare function read_to_string(): Result<String>;`;

/** `$Opaque` is a library's value of no listed type, and `$Mapped` whichever of these kinds its `map` yields. */
const OPAQUE = `
interface $Opaque<T> {
  ${methods('map then', '<U>(visit: (value: T) => U): $Mapped<U>')} then_some<U>(value: U): Option<U>;
  ${methods('and_then find_map', '<U>(visit: (value: T) => U): U')}
  ${methods('filter_map flat_map map_while', "<U>(visit: (item: T) => U): Iterator<U['Item']>")}
  map_err<E>(visit: (error: T) => E): Result<T, E>;
  ${methods('downcast_ref downcast_mut', '<U>(): Option<U>')}
}
interface $Mapped<T> extends Iterator<T>, Option<T> {
  'Ok.0': T; Await: T; ok(): Option<T>; map<U>(visit: (value: T) => U): $Mapped<U>; flatten(): $Mapped<T['Item']>;
  ${methods('cloned copied clone take map_err', '(): $Mapped<T>')}
  ${methods('filter inspect', '(visit: (value: T) => any): $Mapped<T>')}
}`;

const OUTCOMES = `
interface $Outcome<T> {
  Try: T; Item: T;
  ${methods('unwrap expect unwrap_or unwrap_or_default unwrap_unchecked', '(): T')}
  ${methods('iter iter_mut into_iter', '(): Iterator<T>')}
  ${methods('context with_context wrap_err wrap_err_with', '(): Result<T>')}
  map_or<U>(fallback: U, visit: (value: T) => U): U;
  map_or_else<U>(fallback: () => U, visit: (value: T) => U): U;
  flatten(): T;
}
interface Option<T> extends $Outcome<T> {
  'Some.0': T;
  ${methods('as_ref as_mut as_deref as_deref_mut cloned copied clone take replace or or_else xor', '(): Option<T>')}
  ${methods('filter take_if inspect', '(visit: (value: T) => any): Option<T>')}
  ${methods('is_some_and is_none_or', '(visit: (value: T) => any): boolean')}
  ${methods('insert get_or_insert get_or_insert_with get_or_insert_default unwrap_or_else', '(): T')}
  map<U>(visit: (value: T) => U): Option<U>; and_then<U>(visit: (value: T) => U): U; and<U>(other: U): U;
  ok_or<E>(error: E): Result<T, E>; ok_or_else<E>(error: () => E): Result<T, E>;
  zip<U>(other: U): Option<[T, U['Item']]>; transpose(): Result<Option<T['Try']>>;
}
interface Result<T, E = unit> extends $Outcome<T> {
  'Ok.0': T; 'Err.0': E;
  ${methods('as_ref as_mut as_deref cloned copied clone or', '(): Result<T, E>')}
  ok(): Option<T>; err(): Option<E>; unwrap_err(): E; expect_err(): E; transpose(): Option<Result<T['Try'], E>>;
  map<U>(visit: (value: T) => U): Result<U, E>; and_then<U>(visit: (value: T) => U): U; and<U>(other: U): U;
  map_err<F>(visit: (error: E) => F): Result<T, F>; or_else(visit: (error: E) => any): Result<T, unknown>;
  unwrap_or_else(visit: (error: E) => any): T;
  inspect(visit: (value: T) => any): Result<T, E>; inspect_err(visit: (error: E) => any): Result<T, E>;
  is_ok_and(visit: (value: T) => any): boolean; is_err_and(visit: (error: E) => any): boolean;
}
declare function Some<T>(value: T): Option<T>;
declare function Ok<T>(value: T): Result<T, unknown>;
declare function Err<E>(error: E): Result<unknown, E>;`;

const ITERATORS = `
interface Iterator<T> {
  Item: T;
  ${methods('next next_back last nth peek peek_mut min max', '(): Option<T>')}
  ${methods('into_iter rev skip take step_by chain cloned copied peekable by_ref fuse cycle clone sorted unique dedup', '(): Iterator<T>')}
  ${methods('filter skip_while take_while inspect sorted_by_key unique_by', '(visit: (item: T) => any): Iterator<T>')}
  ${methods('find rfind next_if min_by_key max_by_key', '(visit: (item: T) => any): Option<T>')}
  ${methods('min_by max_by reduce', '(visit: (a: T, b: T) => any): Option<T>')}
  ${methods('any all for_each try_for_each position rposition', '(visit: (item: T) => any): unit')}
  ${methods('filter_map flat_map map_while', "<U>(visit: (item: T) => U): Iterator<U['Item']>")}
  ${methods('count len sum product size_hint', '(): number')}
  map<U>(visit: (item: T) => U): Iterator<U>; find_map<U>(visit: (item: T) => U): U; flatten(): Iterator<T['Item']>;
  enumerate(): Iterator<[number, T]>; zip<U>(other: U): Iterator<[T, U['Item']]>;
  fold<U>(start: U, step: (sum: U, item: T) => any): U; try_fold<U>(start: U, step: (sum: U, item: T) => any): Result<U>;
  partition(test: (item: T) => any): [Vec<T>, Vec<T>]; unzip(): [Vec<T[0]>, Vec<T[1]>];
  try_next(): Result<Option<T['Try']>>; collect(): $Collected<T>; collect_vec(): Vec<T>;
}
interface $Collected<T> { Item: T }
${each('IntoIterator DoubleEndedIterator ExactSizeIterator Iter IterMut IntoIter Stream BoxStream Keys IntoKeys Drain', (name) => `interface ${name}<T> extends Iterator<T> {}`)}
${each('Values ValuesMut IntoValues', (name) => `interface ${name}<K, V> extends Iterator<V> {}`)}
interface Peekable<I> extends Iterator<I['Item']> {}
declare function once<T>(item: T): Iterator<T>;`;

const COLLECTIONS = `
interface slice<T> {
  Item: T; Index: T;
  ${methods('iter iter_mut into_iter drain par_iter into_par_iter union intersection difference', '(): Iterator<T>')}
  ${methods('get get_mut first first_mut last last_mut pop pop_front pop_back front front_mut back back_mut peek', '(): Option<T>')}
  ${methods('to_vec to_owned as_slice as_mut_slice as_ref split_off into_boxed_slice', '(): Vec<T>')}
  ${methods('retain retain_mut sort_by_key sort_unstable_by_key sort_by_cached_key dedup_by_key partition_point', '(visit: (item: T) => any): unit')}
  binary_search_by(visit: (item: T) => any): Result<number>;
  binary_search_by_key(key: any, visit: (item: T) => any): Result<number>;
  ${methods('sort_by sort_unstable_by dedup_by', '(compare: (a: T, b: T) => any): unit')}
  ${methods('chunks chunks_exact chunks_mut windows', '(): Iterator<slice<T>>')}
  ${methods('split_first split_last', '(): Option<[T, slice<T>]>')}
  ${methods('len is_empty contains push insert clear extend join', '(): number')}
  map<U>(visit: (item: T) => U): Vec<U>; remove(): T; swap_remove(): T; ${methods('split_at split_at_mut', '(): [slice<T>, slice<T>]')}
}
interface Vec<T> extends slice<T> { Target: slice<T> }
${each(
  'Vec VecDeque LinkedList BinaryHeap HashSet BTreeSet IndexSet',
  (name) => `declare const ${name}: {
  ${methods('new default with_capacity', `(): ${name}<unknown>`)} ${methods('from from_iter', `<U>(items: U): ${name}<U['Item']>`)}
};`,
)}
${each(
  'HashMap BTreeMap IndexMap',
  (name) => `declare const ${name}: {
  ${methods('new default with_capacity', `(): ${name}<unknown, unknown>`)}
  ${methods('from from_iter', `<U>(items: U): ${name}<U['Item'][0], U['Item'][1]>`)}
};`,
)}
${each('VecDeque LinkedList BinaryHeap HashSet BTreeSet IndexSet FxHashSet', (name) => `interface ${name}<T> extends slice<T> {}`)}
interface HashMap<K, V> {
  Item: [K, V]; Index: V;
  ${methods('get get_mut remove insert', '(): Option<V>')}
  ${methods('iter iter_mut into_iter drain range', '(): Iterator<[K, V]>')}
  ${methods('values values_mut into_values', '(): Iterator<V>')}
  ${methods('get_key_value first_key_value last_key_value remove_entry pop_first pop_last', '(): Option<[K, V]>')}
  ${methods('len is_empty contains_key clear extend', '(): number')}
  keys(): Iterator<K>; into_keys(): Iterator<K>; entry(): $MapEntry<V>; retain(test: (key: K, value: V) => any): unit;
}
interface $MapEntry<V> {
  ${methods('or_insert or_insert_with or_default get get_mut into_mut insert remove', '(): V')}
  and_modify(visit: (value: V) => any): $MapEntry<V>; 'Occupied.0': $MapEntry<V>; 'Vacant.0': $MapEntry<V>;
}
${each('BTreeMap IndexMap FxHashMap DashMap', (name) => `interface ${name}<K, V> extends HashMap<K, V> {}`)}`;

const holder = (name: string, base: string): string => `
interface ${name}<T> extends ${base}<T> { clone(): ${name}<T> }
declare const ${name}: { ${methods('new new_unchecked', `<T>(value: T): ${name}<T>`)} pin<T>(value: T): Pin<T>; clone<T>(value: T): T; downgrade<T>(value: T): Weak<T> };`;

/** The runtime's locks yield a result and other crates' a guard, so a `$Guard` is both. */
const POINTERS = `
interface $Pointer<T> { Target: T; Item: T['Item']; as_ref(): T; as_mut(): T; deref(): T; deref_mut(): T; into_owned(): T }
${each('Box Rc Arc Cow ManuallyDrop', (name) => holder(name, '$Pointer'))}
interface $Pinned<T> extends $Pointer<T> { as_mut(): Pin<T>; set(): unit; ${methods('get_mut get_ref get_unchecked_mut', '(): T')} }
${holder('Pin', '$Pinned')}
interface NonNull<T> { ${methods('as_ref as_mut as_ptr', '(): T')} }
interface LocalKey<T> { with<U>(visit: (value: T) => U): U; try_with<U>(visit: (value: T) => U): Result<U> }
${each('MutexGuard OwnedMutexGuard MappedMutexGuard RwLockReadGuard RwLockWriteGuard MappedRwLockReadGuard MappedRwLockWriteGuard Ref RefMut', (name) => `interface ${name}<T> { Target: T }`)}
interface ArcSwap<T> { load(): Ref<T>; load_full(): Arc<T> }
interface Weak<T> { upgrade(): Option<Rc<T>> }
interface $Guard<T> { Target: T; Try: Ref<T>; 'Ok.0': Ref<T>; unwrap(): Ref<T>; expect(): Ref<T>; unwrap_or_else(): Ref<T>; map_err(): $Guard<T>; ok(): Option<Ref<T>> }
interface $Lock<T> { ${methods('lock try_lock read write try_read try_write blocking_lock get_mut into_inner', '(): $Guard<T>')} }
interface $Slot<T> { ${methods('borrow borrow_mut', '(): Ref<T>')} ${methods('get get_mut into_inner take replace', '(): T')} }
${each('Mutex RwLock', (name) => holder(name, '$Lock'))}
${each('RefCell Cell UnsafeCell', (name) => holder(name, '$Slot'))}
${each('Lazy LazyLock LazyCell', (name) => `interface ${name}<T> { Target: T }`)}
${each('OnceCell OnceLock', (name) => `interface ${name}<T> { get(): Option<T>; get_or_init(): T; get_or_try_init(): Result<T> }`)}`;

const CONCURRENCY = `
${each('Future IntoFuture BoxFuture', (name) => `interface ${name}<T> { Await: T }`)}
interface Poll<T> { 'Ready.0': T; map<U>(visit: (value: T) => U): Poll<U> }
interface JoinHandle<T> { Await: Result<T>; join(): Result<T> }
interface Receiver<T> extends Iterator<T> { Await: Result<T>; ${methods('recv try_recv recv_timeout', '(): $Received<T>')} iter(): Iterator<T> }
interface Sender<T> { send(): Result<unit>; clone(): Sender<T>; subscribe(): Receiver<T> }
${each('channel sync_channel unbounded_channel bounded unbounded', (name) => `declare function ${name}<T>(): [Sender<T>, Receiver<T>];`)}
declare function spawn_blocking<T>(work: () => T): JoinHandle<T>;
declare function join_all<T>(futures: T): Vec<T['Item']>;
declare function try_join_all<T>(futures: T): Result<Vec<T['Item']['Try']>>;
declare function timeout<T>(duration: any, future: T): Result<T>;
interface UnboundedReceiver<T> extends Receiver<T> {}
interface $Received<T> extends Result<T> { 'Some.0': T }`;

/** What axum, actix-web, Rocket and Bevy hand to a handler. */
const EXTRACTORS = each(
  'State Extension Data Json Query Form Res ResMut',
  (name) => `interface ${name}<T> { '${name}.0': T; 0: T; Target: T; into_inner(): T; get_ref(): T; inner(): T }`,
);

export const LIBRARY_TYPES = [
  BASICS,
  TEXTS,
  OPAQUE,
  OUTCOMES,
  ITERATORS,
  COLLECTIONS,
  POINTERS,
  CONCURRENCY,
  EXTRACTORS,
].join('\n');
