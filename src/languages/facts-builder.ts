// Collects one file's facts for any front end. It knows no syntax.
import { hash } from 'node:crypto';
import { append } from '../model/collections';
import { withoutCredentials } from '../model/credentials';
import type { Expr, ExprId, Slot } from '../model/expressions';
import { type Declaration, emptyFacts, type Facts, FILE_NODE, type SiteUse } from '../model/facts';
import type { Problem } from '../model/graph';
import { offerKey, Offers } from '../model/offers';

const FEWEST_ELEMENTS_OF_A_SHAPE = 4;

export class FactsBuilder {
  readonly facts: Facts = emptyFacts();
  readonly offers = new Offers();
  readonly problems: Problem[] = [];
  /** The top-level names. */
  readonly slots = new Map<string, Slot>();
  /** The declaration to which sites now belong. */
  owner = FILE_NODE;
  private readonly sharedIds = new Map<string, ExprId>();
  private readonly declarationsByName = new Map<string, number>();
  private readonly elements = new Map<number, string[]>();

  constructor(readonly path: string) {}

  add(expr: Expr): ExprId {
    return this.facts.exprs.push(expr) - 1;
  }

  expr(id: ExprId): Expr {
    return this.facts.exprs[id]!;
  }

  /** Equal expressions share an id: that keeps facts small, and shows that two conditions are the same. */
  shared(key: string, expr: Expr): ExprId {
    let id = this.sharedIds.get(key);
    if (id === undefined) this.sharedIds.set(key, (id = this.add(expr)));
    return id;
  }

  name(name: string): ExprId {
    return this.shared(name, { kind: 'name', name });
  }

  member(object: ExprId, name: string): ExprId {
    return this.shared(`${object}.${name}`, { kind: 'member', object, name });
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

  /** Prose can be no URL, name or key, so only its type is kept. */
  literal(value: string | number | boolean | null): ExprId {
    if (typeof value !== 'string') return this.shared(`=${value}`, { kind: 'literal', value });
    const isProse = value.length > 300 || (value.length > 24 && value.includes(' ') && !/^\S*[/?&]/.test(value));
    return isProse ? this.primitive('string') : this.shared(`"${value}`, { kind: 'literal', value });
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
    this.offers.add(offerKey.export(this.path, name), fingerprint);
    this.offers.add(offerKey.export(this.path, '*'), name);
  }

  offerName(name: string, text: string): void {
    this.offers.add(offerKey.name(this.path, name), text);
  }

  /** `text` must cover all that the expression draws on, apart from top-level names. */
  mark(key: string, expr: ExprId, text: string): void {
    this.facts.marks.push([key, expr]);
    this.offers.add(offerKey.mark(key), text);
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
}
