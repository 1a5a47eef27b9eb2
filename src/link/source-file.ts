// One file's facts, decoded, with look-ups by name.
import { groupBy } from '../model/collections';
import type { Expr, ExprId, Slot } from '../model/expressions';
import type { Extraction } from '../model/extraction';
import { type Facts, FILE_NODE } from '../model/facts';

export class SourceFile {
  readonly path: string;
  readonly facts: Facts;
  readonly slots: ReadonlyMap<string, Slot>;
  readonly exports: ReadonlyMap<string, ExprId>;
  private readonly slotsByNode: ReadonlyMap<number, Slot>;
  private idsByExpr: ReadonlyMap<Expr, ExprId> | undefined;
  private readonly ids: string[] = [];

  constructor({ path, facts }: Extraction) {
    this.path = path;
    this.facts = JSON.parse(new TextDecoder().decode(facts)) as Facts;
    this.slots = new Map(this.facts.slots.map((slot) => [slot.name, slot]));
    this.slotsByNode = new Map(this.facts.slots.filter((slot) => slot.own).map((slot) => [slot.node, slot]));
    this.exports = new Map(this.facts.exports);
  }

  expr(id: ExprId): Expr {
    return this.facts.exprs[id]!;
  }

  idOf(expr: Expr): ExprId {
    this.idsByExpr ??= new Map(this.facts.exprs.map((known, id) => [known, id]));
    return this.idsByExpr.get(expr)!;
  }

  topLevelSlot(node: number): Slot | undefined {
    return this.slotsByNode.get(node);
  }

  /** The id of a declaration's node, or of the file's. */
  nodeId(node: number): string {
    return node === FILE_NODE ? this.path : (this.ids[node] ??= `${this.path}#${this.facts.declarations[node]!.name}`);
  }
}

/** A slot, with the file that it lies in. */
export interface Place {
  file: SourceFile;
  slot: Slot;
}

const SHORT_LIST = 12;
const slotsByName = new WeakMap<readonly Slot[], Map<string, Slot[]>>();

/** The slots of a name among a list of members, in source order. */
export function slotsNamed(members: readonly Slot[], name: string): Slot[] {
  if (members.length <= SHORT_LIST) return members.filter((slot) => slot.name === name);
  let index = slotsByName.get(members);
  if (!index) slotsByName.set(members, (index = groupBy(members, (slot) => slot.name)));
  return index.get(name) ?? [];
}
