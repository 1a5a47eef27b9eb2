// One file's facts, with look-ups by name, and what one linker has found out about them.
import { groupBy, NONE, unique } from '../model/collections';
import type { CallExpr, Expr, ExprId, FunctionExpr, Slot } from '../model/expressions';
import type { Extraction } from '../model/extraction';
import { FILE_NODE } from '../model/facts';
import { type Language, languageOf } from '../model/languages';
import { FileKeys } from '../model/offers';
import { PackedFacts } from '../model/packed-facts';
import { isTestFile } from '../model/test-files';
import { Memory } from './memory';

export class SourceFile {
  readonly path: string;
  readonly facts: PackedFacts;
  readonly keys: FileKeys;
  readonly isTest: boolean;
  readonly language: Language;
  readonly isScript: boolean;
  readonly memory: Memory;
  private slotsByName: ReadonlyMap<string, Slot> | undefined;
  private slotsByNode: Slot[] | undefined;
  private exportsByName: ReadonlyMap<string, ExprId> | undefined;
  private marksByKey: ReadonlyMap<string, [string, ExprId][]> | undefined;
  private readonly ids: string[] = [];

  constructor({ path, facts }: Pick<Extraction, 'path' | 'facts'>) {
    this.path = path;
    this.facts = new PackedFacts(facts);
    this.keys = new FileKeys(path);
    this.isTest = isTestFile(path);
    this.language = languageOf(path) ?? 'script';
    this.isScript = this.language === 'script';
    this.memory = new Memory(this.facts.exprCount);
  }

  get slots(): ReadonlyMap<string, Slot> {
    return (this.slotsByName ??= new Map(this.facts.slots.map((slot) => [slot.name, slot])));
  }

  get exports(): ReadonlyMap<string, ExprId> {
    return (this.exportsByName ??= new Map(this.facts.exports));
  }

  marked(key: string): ExprId[] {
    this.marksByKey ??= groupBy(this.facts.marks, ([own]) => own);
    return unique(this.marksByKey.get(key)?.map(([, id]) => id) ?? []);
  }

  expr(id: ExprId): Expr {
    return this.facts.expr(id);
  }

  idOf(expr: CallExpr | FunctionExpr): ExprId {
    return this.facts.idOf(expr);
  }

  topLevelSlot(node: number): Slot | undefined {
    if (!this.slotsByNode) {
      this.slotsByNode = new Array<Slot>(this.facts.declarations.length);
      for (const slot of this.facts.slots) if (slot.own) this.slotsByNode[slot.node] = slot;
    }
    return node === FILE_NODE ? undefined : this.slotsByNode[node];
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
export function slotsNamed(members: readonly Slot[], name: string): readonly Slot[] {
  if (members.length <= SHORT_LIST) {
    let found: readonly Slot[] = NONE;
    for (const slot of members) if (slot.name === name) found = found === NONE ? [slot] : [...found, slot];
    return found;
  }
  let index = slotsByName.get(members);
  if (!index) slotsByName.set(members, (index = groupBy(members, (slot) => slot.name)));
  return index.get(name) ?? NONE;
}
