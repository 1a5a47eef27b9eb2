// What Go's built-in functions and generic libraries hand back of what they are given.

export const LIBRARY_TYPES = `
interface Keyed<K, V> extends Array<V> { '[key]': K }
type map<K, V> = Keyed<K, V>; type chan<T> = Keyed<T, T>; type Seq<T> = Keyed<T, T>; type Seq2<K, V> = Keyed<K, V>;
interface Pointer<T> { Load(): T; Swap(): T; Value(): T }
declare function append<T>(list: T): T;
declare function min<T>(value: T): T;
declare function max<T>(value: T): T;
declare function Clone<T>(value: T): T;
declare function Clip<T>(list: T): T;
declare function Compact<T>(list: T): T;
declare function CompactFunc<T>(list: T): T;
declare function Concat<T>(list: T): T;
declare function DeleteFunc<T>(list: T): T;
declare function MinFunc<T>(list: T[]): T;
declare function MaxFunc<T>(list: T[]): T;
declare function Collect<T>(items: T[]): T[];
declare function Sorted<T>(items: T[]): T[];
declare function SortedFunc<T>(items: T[]): T[];
declare function SortedStableFunc<T>(items: T[]): T[];
declare function Values<T>(items: T[]): Keyed<T, T>;
declare function Keys<K, V>(items: Keyed<K, V>): Keyed<K, K>;
declare function All<T>(items: T): T;
declare function Backward<T>(items: T): T;
declare function Chunk<T>(items: T): Keyed<T, T>;
declare function OnceValue<T>(make: T): T;
declare function OnceValues<T>(make: T): T;
declare function AsType<T>(): [T, boolean];
`;

/** The packages that the table describes. Others have namesakes of its functions. */
export const GENERIC_PACKAGES =
  /^go:(|(golang\.org\/x\/exp\/)?(slices|maps)|cmp|iter|sync(\/atomic)?|errors|unique|weak)$/;

const [READ, WRITE, CLOSE, SEEK] = ['Read', 'Write', 'Close', 'Seek'];

/** The methods of the standard library's types that are often embedded. */
export const LIBRARY_METHODS = new Map<string, readonly string[]>([
  ['go: error', ['Error']],
  ['go:fmt Stringer', ['String']],
  ['go:net/http Handler', ['ServeHTTP']],
  ['go:net/http RoundTripper', ['RoundTrip']],
  ['go:net/http ResponseWriter', ['Header', WRITE, 'WriteHeader']],
  ['go:net/http Flusher', ['Flush']],
  ['go:context Context', ['Deadline', 'Done', 'Err', 'Value']],
  ['go:sort Interface', ['Len', 'Less', 'Swap']],
  ['go:io/fs FS', ['Open']],
  ['go:io Reader', [READ]],
  ['go:io Writer', [WRITE]],
  ['go:io Closer', [CLOSE]],
  ['go:io Seeker', [SEEK]],
  ['go:io ReadCloser', [READ, CLOSE]],
  ['go:io WriteCloser', [WRITE, CLOSE]],
  ['go:io ReadWriter', [READ, WRITE]],
  ['go:io ReadSeeker', [READ, SEEK]],
  ['go:io ReadWriteCloser', [READ, WRITE, CLOSE]],
  ['go:io ReadSeekCloser', [READ, SEEK, CLOSE]],
  ['go:sync Locker', ['Lock', 'Unlock']],
  ['go:sync Mutex', ['Lock', 'Unlock']],
  ['go:sync RWMutex', ['Lock', 'Unlock', 'RLock', 'RUnlock']],
]);
