// The walk over a tree-sitter tree. A language gives it a table of what to make of each type of node.
import { type ExprId, type LocalExpr, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { type Declaration, FILE_NODE } from '../../model/facts';
import type { Written } from '../class-members';
import type { FactsBuilder } from '../facts-builder';
import { type Expectation, stated, Walk } from '../walk';
import type { Syntax } from './syntax';

/** Yields the value of an expression, and nothing for a statement. */
export type Handler<Cx> = (cx: Cx, node: Syntax, expected: Expectation) => ExprId | void;

/** By the type of a node. One without a handler has no known value, and its children are lowered. */
export type Handlers<Cx> = Readonly<Record<string, Handler<Cx>>>;

export interface Tables<Cx> {
  /** Expressions and statements. */
  code: Handlers<Cx>;
  types: Handlers<Cx>;
}

/** A class that the present code stands in. */
export interface Receiver {
  /** What `this` is. */
  self: ExprId;
  /** The names that the class declares itself. */
  members: ReadonlySet<string>;
  /** It may have further members, which it inherits or which other files add. */
  isOpen: boolean;
  outer?: Receiver;
}

export class TreeLowering extends Walk {
  receiver: Receiver | undefined;
  private readonly tables: Tables<TreeLowering>;

  constructor(builder: FactsBuilder, tables: Tables<never>) {
    super(builder);
    this.tables = tables as Tables<TreeLowering>;
  }

  /** Lowers an expression whose use the caller records: a callee, or the object of a member. */
  reference(node: Syntax | undefined, expected?: Expectation): ExprId {
    if (!node) return UNKNOWN_EXPR;
    const handler = this.tables.code[node.type];
    if (handler) return handler(this, node, expected) ?? UNKNOWN_EXPR;
    this.each(node.children);
    return UNKNOWN_EXPR;
  }

  value(node: Syntax | undefined, expected?: Expectation): ExprId {
    return node ? this.noteRead(this.reference(node, expected), node) : UNKNOWN_EXPR;
  }

  each(nodes: readonly Syntax[]): void {
    for (const node of nodes) this.value(node);
  }

  /** Records that an expression is used as a value, if it can name a declaration. */
  noteRead(id: ExprId, node: Syntax): ExprId {
    const { kind } = this.builder.expr(id);
    if (kind === 'name' || kind === 'member' || kind === 'firstOf' || kind === 'import')
      this.builder.site('read', id, node.line);
    return id;
  }

  /** Undefined where there is no annotation. */
  type(node: Syntax | undefined): ExprId | undefined {
    if (!node) return undefined;
    const handler = this.tables.types[node.type];
    if (handler) return handler(this, node, undefined) ?? UNKNOWN_EXPR;
    for (const child of node.children) this.type(child);
    return UNKNOWN_EXPR;
  }

  /** A use of the type that `target` names. */
  typeName(target: ExprId, line: number, args?: ExprId[], use: 'type' | 'inherit' = 'type'): ExprId {
    const { builder } = this;
    if (builder.expr(target).kind === 'typeParameter') return target;
    const expr = { kind: 'typeName', target, args: args?.length ? args : undefined } as const;
    const id = builder.shared(`${target}<${args ?? ''}>`, expr);
    builder.site(use, id, line);
    return id;
  }

  /** What a bare name means in a language whose methods see the members of their class. */
  nameOrMember(name: string): ExprId {
    if (this.locals.find(name)) return this.locals.read(name);
    const options: ExprId[] = [];
    for (let receiver = this.receiver; receiver; receiver = receiver.outer) {
      const isOwn = receiver.members.has(name);
      if (isOwn || receiver.isOpen) options.push(this.builder.member(receiver.self, name));
      if (isOwn) return this.ofReceiver(this.firstOf(options));
    }
    return this.firstOf([...options, this.builder.name(name)]);
  }

  firstOf(options: ExprId[]): ExprId {
    return options.length === 1
      ? options[0]!
      : this.builder.shared(`${options.join('|')}`, { kind: 'firstOf', options });
  }

  /** Notes that an expression draws on the receiver, which counts as a parameter of the method. */
  ofReceiver(id: ExprId): ExprId {
    this.locals.mentions |= this.functions[0]?.parameterBit ?? 0;
    return id;
  }

  withReceiver<Result>(receiver: Receiver | undefined, lower: () => Result): Result {
    const outer = this.receiver;
    this.receiver = receiver;
    const result = lower();
    this.receiver = outer;
    return result;
  }

  /** Declares a top-level name and lowers its content. A class passes '' as `offered`: it offers itself member by member. */
  declare(
    name: string,
    kind: Declaration['kind'],
    source: Written,
    fill: (slot: Slot) => void,
    offered = source.text,
  ): Slot {
    const { builder } = this;
    builder.offerName(name, kind + offered);
    const node = builder.within(FILE_NODE, () => builder.declare(name, kind, source.line, source.endLine));
    const slot = Object.assign(builder.slots.get(name) ?? { name }, { node, own: true as const, alias: undefined });
    builder.slots.set(name, slot);
    builder.within(node, () => fill(slot));
    return slot;
  }

  /** Makes a top-level name stand for a module, or for one of its names. */
  declareImport(local: string, specifier: string, name?: string): void {
    const { builder } = this;
    builder.slots.set(local, { name: local, node: FILE_NODE, alias: builder.add({ kind: 'import', specifier, name }) });
    builder.offerName(local, `${specifier} ${name}`);
  }

  /** Declares a local with its annotation and its initial value, where it has them. */
  declareLocal(name: string, type: ExprId | undefined, initial: Syntax | undefined, isMutable = true): ExprId {
    const { locals } = this;
    const local: LocalExpr = { kind: 'local', type };
    const mentions = locals.mentionsOf(() => (local.value = initial && this.value(initial, stated(type))));
    const binding = locals.bind(name, this.builder.add(local), { isMutable });
    binding.mentions = mentions;
    return binding.declared;
  }

  /** Binds a name that a pattern or a loop gives a value. */
  bindLocal(name: string, value: ExprId, type?: ExprId): void {
    this.locals.bind(name, this.builder.add({ kind: 'local', value, type }), { isMutable: true }).mentions =
      this.locals.mentions;
  }

  returnValue(node: Syntax | undefined): void {
    this.addReturn(node ? this.value(node, this.functions.at(-1)?.expectedResult) : this.builder.literal(null));
  }

  finish(): void {
    for (const step of this.atEnd) step();
  }
}
