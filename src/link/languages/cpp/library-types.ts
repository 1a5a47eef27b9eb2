// What the standard library, Abseil, Google's mocks and Qt hand back of what they are given. Pointers and iterators are arrays.

export const LIBRARY_TYPES = `
interface Pointer<T> { 'operator->'(): T[]; 'operator*'(): T; 'operator[]'(): T; get(): T[]; release(): T[] }
interface unique_ptr<T> extends Pointer<T> {} interface shared_ptr<T> extends Pointer<T> {}
interface weak_ptr<T> { lock(): shared_ptr<T> }
interface optional<T> { 'operator->'(): T[]; 'operator*'(): T; value(): T; value_or(): T; emplace(): T }
interface expected<T> extends optional<T> {}
interface reference_wrapper<T> { get(): T } interface future<T> { get(): T } interface shared_future<T> { get(): T }
interface atomic<T> { load(): T; exchange(): T }
type enable_if_t<C, T> = T; type decay_t<T> = T; type remove_reference_t<T> = T; type remove_cvref_t<T> = T;
type StrictMock<T> = T; type NiceMock<T> = T;
interface enable_if<C, T> { type: T }
interface pair<A, B> { first: A; second: B; 0: A; 1: B }
interface tuple<A, B, C, D> { 0: A; 1: B; 2: C; 3: D }
interface Range<T> {
  iterator: T[]; const_iterator: T[]; reverse_iterator: T[]; const_reverse_iterator: T[];
  value_type: T; reference: T; const_reference: T;
  begin(): T[]; end(): T[]; cbegin(): T[]; cend(): T[]; rbegin(): T[]; rend(): T[]; crbegin(): T[]; erase(): T[];
  find(): T[]; lower_bound(): T[]; upper_bound(): T[];
}
interface Sequence<T> extends Range<T> {
  'operator[]'(): T; at(): T; front(): T; back(): T; top(): T; data(): T[]; emplace_back(): T; insert(): T[];
}
interface vector<T> extends Sequence<T> {} interface array<T> extends Sequence<T> {} interface span<T> extends Sequence<T> {}
interface deque<T> extends Sequence<T> {} interface list<T> extends Sequence<T> {} interface queue<T> extends Sequence<T> {}
interface stack<T> extends Sequence<T> {} interface priority_queue<T> extends Sequence<T> {}
interface forward_list<T> extends Sequence<T> {} interface initializer_list<T> extends Sequence<T> {}
interface set<T> extends Range<T> { insert(): pair<T[], boolean>; emplace(): pair<T[], boolean> }
interface unordered_set<T> extends set<T> {} interface multiset<T> extends Range<T> {}
interface map<K, V> extends set<pair<K, V>> {
  mapped_type: V; 'operator[]'(): V; at(): V; try_emplace(): pair<pair<K, V>[], boolean>;
}
interface unordered_map<K, V> extends map<K, V> {} interface multimap<K, V> extends Range<pair<K, V>> {}
interface flat_hash_map<K, V> extends map<K, V> {} interface node_hash_map<K, V> extends map<K, V> {}
interface btree_map<K, V> extends map<K, V> {} interface flat_map<K, V> extends map<K, V> {}
interface flat_hash_set<T> extends set<T> {} interface StatusOr<T> extends optional<T> {}
interface Span<T> extends Sequence<T> {} interface InlinedVector<T> extends Sequence<T> {}
interface QPointer<T> extends Pointer<T> { data(): T[] }
interface QSharedPointer<T> extends QPointer<T> {} interface QScopedPointer<T> extends QPointer<T> {}
interface QList<T> extends Sequence<T> { first(): T; last(): T; value(): T; takeAt(): T; takeFirst(): T; takeLast(): T }
interface QVector<T> extends QList<T> {} interface QSet<T> extends Range<T> {}
interface QMap<K, V> extends Range<V> { 'operator[]'(): V; value(): V; take(): V; keys(): QList<K>; values(): QList<V> }
interface QHash<K, V> extends QMap<K, V> {}
declare function qobject_cast<T>(): T;
declare function as_const<T>(value: T): T;
declare function exchange<T>(value: T): T;
declare function make_unique<T>(): unique_ptr<T>;
declare function make_shared<T>(): shared_ptr<T>;
declare function static_pointer_cast<T>(): shared_ptr<T>;
declare function dynamic_pointer_cast<T>(): shared_ptr<T>;
declare function make_optional<T>(value: T): optional<T>;
declare function make_pair<A, B>(first: A, second: B): pair<A, B>;
declare function move<T>(value: T): T;
declare function forward<T>(value: T): T;
declare function get<T>(): T;
declare function get_if<T>(): T[];
declare function any_cast<T>(): T;
declare function next<T>(at: T): T;
declare function prev<T>(at: T): T;
declare function find<T>(from: T): T;
declare function find_if<T>(from: T[], to: T[], test: (item: T) => any): T[];
declare function remove_if<T>(from: T[], to: T[], test: (item: T) => any): T[];
declare function count_if<T>(from: T[], to: T[], test: (item: T) => any): number;
declare function any_of<T>(from: T[], to: T[], test: (item: T) => any): boolean;
declare function all_of<T>(from: T[], to: T[], test: (item: T) => any): boolean;
declare function none_of<T>(from: T[], to: T[], test: (item: T) => any): boolean;
declare function for_each<T>(from: T[], to: T[], visit: (item: T) => any): void;
declare function transform<T>(from: T[], to: T[], into: any, visit: (item: T) => any): void;
declare function sort<T>(from: T[], to: T[], less: (a: T, b: T) => any): void;
declare function stable_sort<T>(from: T[], to: T[], less: (a: T, b: T) => any): void;
declare function min_element<T>(from: T[], to: T[], less: (a: T, b: T) => any): T[];
declare function max_element<T>(from: T[], to: T[], less: (a: T, b: T) => any): T[];
declare function for_each<T>(range: Range<T>, visit: (item: T) => any): void;
declare function find_if<T>(range: Range<T>, visit: (item: T) => any): T[];
declare function any_of<T>(range: Range<T>, visit: (item: T) => any): boolean;
declare function all_of<T>(range: Range<T>, visit: (item: T) => any): boolean;
declare function none_of<T>(range: Range<T>, visit: (item: T) => any): boolean;
declare function count_if<T>(range: Range<T>, visit: (item: T) => any): number;
declare function erase_if<T>(range: Range<T>, visit: (item: T) => any): number;
declare function lower_bound<T>(from: T): T;
declare function upper_bound<T>(from: T): T;
`;
