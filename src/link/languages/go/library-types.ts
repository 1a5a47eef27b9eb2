// What Go's built-in functions and generic libraries hand back of what they are given.

function declareAll(names: string, signature: string): string {
  return names.replace(/\w+/g, `declare function $&${signature};`);
}

export const LIBRARY_TYPES = `
interface Keyed<K, V> extends Array<V> { '[key]': K }
type map<K, V> = Keyed<K, V>; type chan<T> = Keyed<T, T>; type Seq<T> = Keyed<T, T>; type Seq2<K, V> = Keyed<K, V>;
interface Pointer<T> { Load(): T; Swap(): T; Value(): T }
interface Request<T> { Msg: T } interface Response<T> { Msg: T } interface Null<T> { V: T }
${declareAll('min max Or', '<T>(...all: T[]): T')}
${declareAll('append Must Clone Clip Grow Concat Insert Delete DeleteFunc Replace Repeat', '<T>(first: T): T')}
${declareAll('Compact CompactFunc AppendSeq All Backward OnceValue OnceValues ToPtr FromPtr', '<T>(first: T): T')}
${declareAll('Filter Reject Uniq UniqBy Without Reverse', '<T>(list: T): T')}
${declareAll('Min Max MinFunc MaxFunc MinBy MaxBy', '<T>(list: T[]): T')}
${declareAll('Collect Sorted SortedFunc SortedStableFunc', '<T>(items: T[]): T[]')}
${declareAll('Find FindIndexOf FindLastIndexOf First Last', '<T>(list: T[]): [T, boolean]')}
declare function Ternary<T>(test: boolean, first: T, second: T): T;
declare function KeyBy<K, V>(list: V[], key: () => K): Keyed<K, V>;
declare function GroupBy<K, V>(list: V, key: () => K): Keyed<K, V>;
declare function Map<T>(list: unknown, change: () => T): T[];
declare function FlatMap<T>(list: unknown, change: () => T): T;
declare function FilterMap<T>(list: unknown, change: () => [T, boolean]): T[];
declare function Values<T>(items: T[]): Keyed<T, T>;
declare function Keys<K, V>(items: Keyed<K, V>): Keyed<K, K>;
declare function Chunk<T>(items: T): Keyed<T, T>;
declare function Pull<T>(items: T[]): [() => [T, boolean], () => void];
declare function AsType<T>(): [T, boolean];
`;

/** The packages that the table describes. Others have namesakes of its functions. */
export const GENERIC_PACKAGES =
  /^go:(|(golang\.org\/x\/exp\/)?(slices|maps)|cmp|iter|sync(\/atomic)?|errors|unique|weak|github\.com\/samber\/lo)$/;

/** Maps of libraries, whose keys look like fields in a literal. */
export const LIBRARY_MAPS =
  /(\/gin H|\/bson M|\/(echo|fiber)(\/v\d+)? Map|\/logrus Fields|\/url Values|\/http Header|\/template FuncMap)$/;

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
  ['go:sync WaitGroup', ['Add', 'Done', 'Go', 'Wait']],
  ['go:sync Once', ['Do']],
  ['go:gorm.io/gorm Model', []],
  ['go:sync Mutex', ['Lock', 'Unlock']],
  ['go:sync RWMutex', ['Lock', 'Unlock', 'RLock', 'RUnlock']],
]);
