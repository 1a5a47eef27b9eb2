// Collects one file's facts for any front end. It knows no syntax.
import { hash } from 'node:crypto';
import { append, mapAt } from '../model/collections';
import { withoutCredentials } from '../model/credentials';
import { type Expr, type ExprId, type Slot, UNKNOWN_EXPR } from '../model/expressions';
import { type Declaration, emptyFacts, type Facts, FILE_NODE, type SiteUse } from '../model/facts';
import type { Problem } from '../model/graph';
import { languageOf } from '../model/languages';
import { FileKeys, mark, offerKey, Offers } from '../model/offers';

const FEWEST_ELEMENTS_OF_A_SHAPE = 4;

/** Prose can be no URL, name or key, so only its type is kept. */
function isProse(text: string): boolean {
  return text.length > 300 || (text.length > 24 && text.includes(' ') && !/^\S*[/?&]/.test(text));
}

export class FactsBuilder {
  readonly facts: Facts = emptyFacts();
  readonly keys: FileKeys;
  readonly offers = new Offers();
  readonly problems: Problem[] = [];
  /** The top-level names. */
  readonly slots = new Map<string, Slot>();
  /** The declaration to which sites now belong. */
  owner = FILE_NODE;
  private readonly sharedIds = new Map<string, ExprId>();
  private readonly nameIds = new Map<string, ExprId>();
  private readonly literalIds = new Map<string | number | boolean | null, ExprId>();
  /** By name, and then by object. */
  private readonly memberIds = new Map<string, Map<ExprId, ExprId>>();
  private readonly declarationsByName = new Map<string, number>();
  private readonly spaces = new Set<string>();
  private readonly elements = new Map<number, string[]>();

  constructor(readonly path: string) {
    this.keys = new FileKeys(path);
  }

  add(expr: Expr): ExprId {
    return this.facts.exprs.push(expr) - 1;
  }

  expr(id: ExprId): Expr {
    return this.facts.exprs[id]!;
  }

  /** Equal expressions share an id: that keeps facts small, and shows that two conditions are the same. */
  shared(key: string, expr: Expr): ExprId {
    return this.sharedIds.get(key) ?? this.addShared(this.sharedIds, key, expr);
  }

  name(name: string): ExprId {
    return this.nameIds.get(name) ?? this.addShared(this.nameIds, name, { kind: 'name', name });
  }

  member(object: ExprId, name: string): ExprId {
    const ids = mapAt(this.memberIds, name);
    return ids.get(object) ?? this.addShared(ids, object, { kind: 'member', object, name });
  }

  primitive(name: 'string' | 'other'): ExprId {
    return this.shared(`:${name}`, { kind: 'primitive', name });
  }

  not(of: ExprId): ExprId {
    return this.shared(`!${of}`, { kind: 'not', of });
  }

  equals(left: ExprId, right: ExprId): ExprId {
    return this.shared(`${left}=${right}`, { kind: 'equals', left, right });
  }

  literal(value: string | number | boolean | null): ExprId {
    if (typeof value === 'string' && isProse(value)) return this.primitive('string');
    return this.literalIds.get(value) ?? this.addShared(this.literalIds, value, { kind: 'literal', value });
  }

  site(use: SiteUse, expr: ExprId, line: number): void {
    this.facts.sites.push([use, expr, line, this.owner]);
  }

  /** Declarations of one name are one node: neighbours such as overloads widen its span, and a value outranks a type. */
  declare(given: string, kind: Declaration['kind'], line: number, endLine: number): number {
    const { declarations } = this.facts;
    const ownName = withoutCredentials(given);
    const name = this.owner === FILE_NODE ? ownName : `${declarations[this.owner]!.name}.${ownName}`;
    const index = this.declarationsByName.get(name);
    if (index === undefined) {
      this.declarationsByName.set(name, declarations.length);
      return declarations.push({ name, kind, owner: this.owner, line, endLine }) - 1;
    }
    const earlier = declarations[index]!;
    const isType = (of: Declaration['kind']): boolean => of === 'type' || of === 'interface';
    if (isType(earlier.kind) && !isType(kind)) Object.assign(earlier, { kind, line, endLine });
    else if (index === declarations.length - 1) earlier.endLine = Math.max(earlier.endLine, endLine);
    else if ((kind === 'method' || kind === 'function') && languageOf(this.path) !== 'script')
      (earlier.apart ??= []).push([line, endLine]);
    return index;
  }

  /** Runs `lower` with its sites belonging to the declaration `node`. */
  within<Result>(node: number, lower: () => Result): Result {
    const outer = this.owner;
    this.owner = node;
    const result = lower();
    this.owner = outer;
    return result;
  }

  export(name: string, expr: ExprId, fingerprint: string): void {
    this.facts.exports.push([name, expr]);
    this.offers.add(this.keys.export(name), fingerprint);
    this.offers.add(this.keys.export('*'), name);
  }

  offerName(name: string, text: string): void {
    this.offers.add(this.keys.name(name), text);
  }

  /** `text` must cover all that the expression draws on, apart from top-level names. */
  mark(key: string, expr: ExprId, text: string): void {
    this.facts.marks.push([key, expr]);
    this.offers.add(offerKey.mark(key), text);
  }

  /** Makes a top-level name a member of a space, for other files to find. */
  publish(space: string, name: string, expr = this.name(name)): void {
    const language = languageOf(this.path)!;
    if (!this.spaces.has(space)) this.mark(mark.space(language, space), UNKNOWN_EXPR, this.path);
    this.spaces.add(space);
    this.mark(mark.inSpace(language, space, name), expr, this.path + this.spelling(expr));
  }

  /** Plain data for the language's module rules: what decides the names that the file sees. */
  setScope(scope: object): void {
    this.facts.config = scope;
    this.offers.add(this.keys.scope, JSON.stringify(scope));
  }

  /** Notes an element of markup, for the present declaration and its owners. */
  element(signature: string): void {
    for (let node = this.owner; node !== FILE_NODE; node = this.facts.declarations[node]!.owner) {
      append(this.elements, node, signature);
    }
  }

  problem(message: string, line?: number): void {
    this.problems.push(line === undefined ? { file: this.path, message } : { file: this.path, line, message });
  }

  finish(): Facts {
    for (const [node, list] of this.elements) {
      const isDistinctive = list.length >= FEWEST_ELEMENTS_OF_A_SHAPE;
      this.facts.declarations[node]!.markup = isDistinctive ? hash('sha1', list.join('>')).slice(0, 12) : '';
    }
    this.facts.exprs.forEach((expr, id) => expr.kind === 'function' && expr.forwards && this.facts.forwarders.push(id));
    this.facts.slots = [...this.slots.values()];
    return this.facts;
  }

  /** Of a name, an import or a member of one, without the numbers that an edit elsewhere would change. */
  private spelling(id: ExprId): string {
    const expr = this.expr(id);
    return expr.kind === 'member' ? `${this.spelling(expr.object)}.${expr.name}` : JSON.stringify(expr);
  }

  private addShared<Key>(ids: Map<Key, ExprId>, key: Key, expr: Expr): ExprId {
    const id = this.add(expr);
    ids.set(key, id);
    return id;
  }
}
