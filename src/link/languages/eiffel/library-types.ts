// What the classes of EiffelBase and Gobo hand back of what they are given. A feature is listed with its result's type.

/** The features of `ANY` that yield an object of their target's type. */
export const COPIES = new Set(['twin', 'deep_twin', 'standard_twin', 'default', 'as_attached']);

export const OF_ANY = new Set([
  ...COPIES,
  ...`generator generating_type conforms_to same_type is_equal standard_is_equal equal standard_equal is_deep_equal
  deep_equal copy standard_copy clone standard_clone deep_clone deep_copy io out tagged_out print operating_environment
  default_rescue default_create do_nothing default_pointer`.split(/\s+/),
]);

const CONTAINERS = `ARRAY ARRAY2 SPECIAL ITERABLE READABLE_INDEXABLE INDEXABLE CONTAINER COLLECTION FINITE BAG TRAVERSABLE
  LINEAR BILINEAR SEQUENCE CHAIN DYNAMIC_CHAIN LIST DYNAMIC_LIST ARRAYED_LIST LINKED_LIST TWO_WAY_LIST SORTED_LIST
  SORTED_TWO_WAY_LIST PART_SORTED_LIST FIXED_LIST CIRCULAR ARRAYED_CIRCULAR LINKED_CIRCULAR TWO_WAY_CIRCULAR SET
  ARRAYED_SET LINKED_SET TWO_WAY_SORTED_SET BINARY_SEARCH_TREE_SET SEARCH_TABLE DISPENSER STACK ARRAYED_STACK LINKED_STACK
  BOUNDED_STACK QUEUE ARRAYED_QUEUE LINKED_QUEUE BOUNDED_QUEUE PRIORITY_QUEUE HEAP_PRIORITY_QUEUE LINKED_PRIORITY_QUEUE
  CELL LINKABLE DS_CELL DS_CONTAINER DS_TRAVERSABLE DS_LINEAR DS_BILINEAR DS_INDEXABLE DS_LIST DS_ARRAYED_LIST
  DS_LINKED_LIST DS_BILINKED_LIST DS_SET DS_HASH_SET DS_STACK DS_ARRAYED_STACK DS_LINKED_STACK DS_QUEUE DS_LINKED_QUEUE
  DS_ARRAYED_SPARSE_SET DS_SPARSE_SET MML_SEQUENCE`;
const TABLES = 'HASH_TABLE TABLE TABLE_ITERABLE DS_TABLE DS_HASH_TABLE DS_SPARSE_TABLE';
const CURSORS = `ITERATION_CURSOR INDEXABLE_ITERATION_CURSOR DS_CURSOR DS_LINEAR_CURSOR DS_BILINEAR_CURSOR DS_LIST_CURSOR
  DS_ARRAYED_LIST_CURSOR DS_LINKED_LIST_CURSOR DS_BILINKED_LIST_CURSOR DS_SET_CURSOR DS_HASH_SET_CURSOR
  ARRAY_ITERATION_CURSOR ARRAYED_LIST_ITERATION_CURSOR LINKED_LIST_ITERATION_CURSOR TWO_WAY_LIST_ITERATION_CURSOR
  READABLE_INDEXABLE_ITERATION_CURSOR SPECIAL_ITERATION_CURSOR`;
const TABLE_CURSORS = 'TABLE_ITERATION_CURSOR HASH_TABLE_ITERATION_CURSOR DS_HASH_TABLE_CURSOR';

function each(names: string, rest: string): string {
  return names.replace(/\w+/g, (name) => `interface ${name}${rest} {}`);
}

export const LIBRARY_TYPES = `
interface Cursor<G> { item: G; cursor_index: number; target_index: number; is_first: boolean; is_last: boolean }
interface TableCursor<G, K> extends Cursor<G> { key: K }
interface Container<G> {
  item: G; at: G; i_th: G; first: G; last: G; entry: G; '[]': G; '@': G; item_for_iteration: G; found_item: G;
  definite_item: G; value: G; min: G; max: G; new_cursor: Cursor<G>; twin: this; deep_twin: this; duplicate: this;
  subarray: this; linear_representation: LIST<G>; to_array: ARRAY<G>; area: SPECIAL<G>;
  count: number; lower: number; upper: number; index: number; capacity: number;
  is_empty: boolean; has: boolean; after: boolean; before: boolean; off: boolean; valid_index: boolean;
  isfirst: boolean; islast: boolean; is_first: boolean; is_last: boolean; exhausted: boolean; found: boolean;
  has_key: boolean; is_equal: boolean; full: boolean; occurrences: number; index_of: number; out: string;
}
interface Table<G, K> extends Container<G> {
  new_cursor: TableCursor<G, K>; key_for_iteration: K; found_key: K; current_keys: ARRAY<K>; keys: LIST<K>;
}
${each(CONTAINERS, '<G> extends Container<G>')}
${each(TABLES, '<G, K> extends Table<G, K>')}
${each(CURSORS, '<G> extends Cursor<G>')}
${each(TABLE_CURSORS, '<G, K> extends TableCursor<G, K>')}
interface STRING_TABLE<G> extends Table<G, string> {}
interface DS_PAIR<G, H> { first: G; second: H }
interface FUNCTION<A, R> { item: R; '()': R; flexible_item: R; last_result: R }
interface TYPE<G> { default: G; attempted: G; adapted: G; '/': G; '[]': G }
`;
