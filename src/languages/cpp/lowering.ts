// The state of the walk over a file of C or C++, and its names.
import type { Expr, ExprId, Slot } from '../../model/expressions';
import { type Declaration, FILE_NODE } from '../../model/facts';
import type { ClassMembers, Written } from '../class-members';
import { TreeLowering } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { AS_SCOPE, cppMark, type CppScope, type Search, slotName, type Sort, spaceOf } from './keys';
import type { Surroundings } from './tidy-declarations';
import type { Token } from './tokens';

const BUILT_IN = new Set<Expr['kind']>(['primitive', 'arrayOf', 'array', 'function']);

/** Without the sign that lets C use a keyword of C++. */
export function nameOf({ text }: Syntax): string {
  return text.endsWith('$') ? text.slice(0, -1) : text;
}

export function addTrait(slot: Slot, trait: string): void {
  if (!slot.traits?.includes(trait)) (slot.traits ??= []).push(trait);
}

/** Where a declaration stands. */
export interface Setting {
  /** With its `template` lines. */
  source: Syntax;
  /** The parameters of each of those. */
  templates: ExprId[][];
  /** The class that it is a member of. */
  members?: ClassMembers;
}

export class CppLowering extends TreeLowering {
  isC = false;
  around: Surroundings = { namespace: '', isInternal: false };
  readonly scope: CppScope = { includes: [], namespaces: [], usings: [] };
  /** As in `Preprocessed`, and how many of those lie behind. */
  setAside: Token[] = [];
  pastSetAside = 0;
  private readonly defined = new Set<string>();

  get isInFunction(): boolean {
    return this.locals.functionDepth > 0;
  }

  /** A name that the rules look up, from a namespace. */
  inNamespace(search: Search, name: string, namespace = this.around.namespace): ExprId {
    const specifier = spaceOf(search, namespace);
    return this.builder.member(this.builder.shared(specifier, { kind: 'import', specifier }), name);
  }

  /** A bare name that is no local: a member of one of the enclosing classes, or else a namespace's. */
  outerName(search: Search, name: string): ExprId {
    // In C a field hides no type of its name.
    if (this.isC && search === 'type') return this.inNamespace(search, name);
    const options: ExprId[] = [];
    for (let receiver = this.receiver; receiver; receiver = receiver.outer)
      options.push(this.builder.member(receiver.self, search === 'scope' ? name + AS_SCOPE : name));
    return this.firstOf([...options, this.inNamespace(search, name)]);
  }

  /** Lowers code that sees the members of `self`. */
  inClass<Result>(self: ExprId, lower: () => Result): Result {
    return this.withReceiver({ self, members: new Set(), isOpen: true, outer: this.receiver }, lower);
  }

  /** Some value of a type. */
  instance(type: ExprId | undefined): ExprId {
    return this.builder.shared(`a ${type}`, { kind: 'local', type });
  }

  pointerTo(type: ExprId): ExprId {
    return this.builder.shared(`${type}*`, { kind: 'arrayOf', of: type });
  }

  /** What an operator makes of its operands. The rules work it out, since it may be built in. */
  operated(operator: string, object: ExprId, line: number, args: ExprId[] = []): ExprId {
    const { builder } = this;
    const callee = builder.member(object, operator);
    const id = builder.shared(`${callee}(${args})`, { kind: 'call', form: 'operator', callee, args, line });
    if (!this.isBuiltIn(object) || !args.every((argument) => this.isBuiltIn(argument))) builder.site('call', id, line);
    return id;
  }

  /** Whether the file shows that a value is no object of a class. */
  isBuiltIn(id: ExprId): boolean {
    if (this.isC) return true;
    const expr = this.builder.expr(id);
    const type = expr.kind === 'local' || expr.kind === 'parameter' ? expr.type : undefined;
    return BUILT_IN.has(this.builder.expr(type ?? id).kind);
  }

  /** The slot of a name in the present namespace, to which the code `text` contributes. */
  slot(sort: Sort, name: string, text: string): Slot {
    const { builder } = this;
    const key = slotName(sort, this.around.namespace, name);
    builder.offerName(key, text);
    let slot = builder.slots.get(key);
    if (!slot) {
      builder.slots.set(key, (slot = { name: key, node: FILE_NODE }));
      builder.mark(cppMark.declares(key), builder.name(key), builder.path);
    }
    return slot;
  }

  /** As `slot`, for a definition. Namespaces are no part of a node's name. */
  define(sort: Sort, name: string, kind: Declaration['kind'], source: Written, text = source.text): Slot {
    const { builder } = this;
    const node = builder.within(FILE_NODE, () => builder.declare(name, kind, source.line, source.endLine));
    return Object.assign(this.slot(sort, name, kind + text), { own: true, node, alias: undefined });
  }

  /** Ties the lines of a prototype to its definition, so that an edit of them is one of that. */
  notePrototype(target: ExprId, { line, endLine }: Written): void {
    for (let at = line; at <= endLine; at++) this.builder.facts.sites.push(['declare', target, at, FILE_NODE]);
  }

  /** Lets declarations in other files lead to a definition. */
  share({ name }: Slot): void {
    const { builder } = this;
    if (this.around.isInternal || this.defined.has(name)) return;
    this.defined.add(name);
    builder.mark(cppMark.defines(name), builder.name(name), builder.path);
  }
}
