// The members of a class, for any front end. Those of a class that is a node are nodes too, and are offered one by one.
import type { ClassExpr, ExprId, Slot } from '../model/expressions';
import type { Declaration } from '../model/facts';
import type { FactsBuilder } from './facts-builder';

/** The source of a declaration. */
export interface Written {
  readonly text: string;
  readonly line: number;
  readonly endLine: number;
}

export class ClassMembers {
  readonly expr: ClassExpr;
  readonly id: ExprId;
  private readonly slots = new Map<string, Slot>();

  /** With `isNode`, the class is the present declaration. */
  constructor(
    protected readonly builder: FactsBuilder,
    readonly isNode: boolean,
  ) {
    this.expr = { kind: 'class', node: builder.owner, members: [] };
    this.id = builder.add(this.expr);
  }

  /** The slot of a member that `source` declares. */
  declare(name: string, isStatic: boolean, kind: Declaration['kind'], source: Written): Slot {
    const slot = this.slot(name, isStatic, source.text);
    if (this.isNode)
      Object.assign(slot, { own: true, node: this.builder.declare(name, kind, source.line, source.endLine) });
    return slot;
  }

  /** The slot of a member, to which the code `text` contributes. */
  slot(name: string, isStatic: boolean, text: string): Slot {
    this.offer(name, text);
    const key = isStatic ? `static ${name}` : name;
    let slot = this.slots.get(key);
    if (!slot) {
      slot = isStatic ? { name, node: this.expr.node, static: true } : { name, node: this.expr.node };
      this.slots.set(key, slot);
      this.expr.members.push(slot);
    }
    return slot;
  }

  /** The empty name stands for its header and its constructor, and `*` for the list of its members. */
  offer(member: string, text: string): void {
    if (!this.isNode) return;
    const { name } = this.builder.facts.declarations[this.expr.node]!;
    this.builder.offerName(member ? `${name}.${member}` : name, text);
  }
}
