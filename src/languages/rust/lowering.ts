// The state of a walk over a Rust file.
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { type Declaration, FILE_NODE } from '../../model/facts';
import type { ClassMembers, Written } from '../class-members';
import { TreeLowering } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { keyIn, PRIVATE, type RustScope, TABLE } from './scope';

/** A declaration with the attributes before it. */
export interface Item extends Written {
  node: Syntax;
  attributes: readonly Syntax[];
  /** Only some builds have it. */
  isConditional: boolean;
}

export interface Module {
  key: string;
  /** That of an inline module, or the file's. */
  node: number;
  /** The folders from the file's own down to this module's. */
  folder: string;
  /** Its structs, enums, traits and aliases, which an `impl` may precede. */
  types: Map<string, Item>;
  /** The names of the functions in its `impl` blocks, as `Type.name`. */
  methods: Set<string>;
  /** The paths of the names that it imports. */
  uses: Map<string, string>;
  outer?: Module;
}

/** What the items of the blocks around the present code declare. */
export interface BlockNames {
  uses: Map<string, string>;
  globs: string[];
  types: Map<string, ClassMembers>;
}

/** What `Self` is. */
export interface SelfType {
  type: ExprId;
  /** The expression that names it, where it is a plain path. */
  target?: ExprId;
  /** The associated types that the present `impl` gives. */
  associated: ReadonlyMap<string, Syntax>;
}

export class RustLowering extends TreeLowering {
  readonly scope: RustScope = { modules: [], uses: [], macroCrates: [] };
  module: Module = { key: '', node: FILE_NODE, folder: '', types: new Map(), methods: new Set(), uses: new Map() };
  /** Undefined outside all blocks. */
  block: BlockNames | undefined;
  self: SelfType | undefined;
  /** The present declarations are tests, or are compiled only for them. */
  isInTest = false;
  /** What the `break`s of the innermost loop yield. */
  breaks: ExprId[] = [];
  /** The type of the errors that `?` passes on, where a signature says it. */
  errorType: ExprId | undefined;
  /** The calls that make a collection with no items. */
  readonly emptyCollections = new Map<ExprId, 'list' | 'map'>();

  /** Sets a part of the state for the time of `lower`. */
  with<Key extends 'module' | 'block' | 'self' | 'isInTest' | 'breaks' | 'errorType', Result>(
    key: Key,
    value: this[Key],
    lower: () => Result,
  ): Result {
    const outer = this[key];
    this[key] = value;
    const result = lower();
    this[key] = outer;
    return result;
  }

  /** Declares a name of the present module. `offered` is all of its text that other files can see. */
  define(item: Item, name: string, kind: Declaration['kind'], offered: string, fill: (slot: Slot) => void): void {
    const { builder, module } = this;
    const key = keyIn(module.key, name);
    const node = builder.within(module.node, () =>
      builder.declare(name.replace(/!$/, ''), kind, item.line, item.endLine),
    );
    const slot: Slot = { name: key, node, own: true, traits: isPublic(item) ? undefined : [PRIVATE] };
    builder.offerName(key, kind + isPublic(item) + offered);
    // Of the namesakes that `#[cfg]` chooses between, the first stands for all.
    if (!builder.slots.has(key)) builder.slots.set(key, slot);
    this.inDeclaration(node, () => fill(slot));
  }

  inDeclaration(node: number, lower: () => void): void {
    if (this.isInTest && node !== FILE_NODE) this.builder.facts.declarations[node]!.isTest = true;
    this.builder.within(node, lower);
  }

  /** Lowers code that another place accounts for, or that only types something. */
  silently<Result>(lower: () => Result): Result {
    const { sites } = this.builder.facts;
    const { length } = sites;
    const result = lower();
    sites.length = length;
    return result;
  }

  /** Some value of a type. */
  valueOfType(type: ExprId): ExprId {
    return this.builder.shared(`of ${type}`, { kind: 'local', type });
  }

  typeOfValue(of: ExprId): ExprId {
    return of === UNKNOWN_EXPR ? of : this.builder.add({ kind: 'typeOf', of });
  }

  tableName(name: string): ExprId {
    return this.builder.shared(`table ${name}`, { kind: 'import', specifier: TABLE, name });
  }

  tableType(name: string, ...args: ExprId[]): ExprId {
    return this.builder.shared(`table ${name}<${args}>`, { kind: 'typeName', target: this.tableName(name), args });
  }

  /** A call of one of the table's functions, which works a type out and draws no edge. */
  tableCall(name: string, ...args: ExprId[]): ExprId {
    return this.builder.add({ kind: 'call', callee: this.tableName(name), args, line: 0 });
  }

  /** A member that is no use of its object: one of the table's, or a part that a pattern takes. */
  part(object: ExprId, name: string): ExprId {
    return object === UNKNOWN_EXPR ? object : this.held(this.builder.member(this.held(object), name));
  }

  /** The same value, of which a later use draws no edge. */
  held(value: ExprId): ExprId {
    const { kind } = this.builder.expr(value);
    const isNamed = kind === 'name' || kind === 'member' || kind === 'firstOf';
    return isNamed ? this.builder.shared(`held ${value}`, { kind: 'local', value }) : value;
  }
}

export function nameOf(node: Syntax | undefined): string {
  const text = node?.text ?? '';
  return text.startsWith('r#') ? text.slice(2) : text;
}

export function isPublic({ node }: Item): boolean {
  return !/^(pub\s*\(\s*self\s*\))?$/.test(node.find('visibility_modifier')?.text ?? '');
}

export function hasAttribute({ attributes }: Item, pattern: RegExp): boolean {
  return attributes.some((attribute) => pattern.test(attribute.text));
}

/** The children of a list, each with its attributes. */
export function itemsOf(nodes: readonly Syntax[] = []): Item[] {
  const items: Item[] = [];
  let before: Syntax[] = [];
  for (const node of nodes) {
    if (node.type === 'attribute_item') before.push(node);
    else {
      const attributes = before.flatMap(({ children }) => children[0] ?? []);
      const isConditional = attributes.some(({ text }) => /^cfg\b/.test(text));
      items.push({
        node,
        attributes,
        isConditional,
        text: node.text,
        line: (before[0] ?? node).line,
        endLine: node.endLine,
      });
      before = [];
    }
  }
  return items;
}
