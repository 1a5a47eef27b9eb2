// Text as numbers. A token is a run of letters and digits; no term is found across two, so a question has to look at
// each distinct token only once.
import { TextList } from '../text-list';
import type { TermFinder } from './terms';

/** The tokens of rows such as lines, as their ids. Each row ends in its number, inverted and so negative. */
export type Rows = Int32Array;

const TOKEN = /[A-Za-z0-9\u0080-\uffff]+/g;
const TOKENS_PER_LIST = 4096;

export class Vocabulary {
  private readonly ids = new Map<string, number>();
  /** By id. No token has the id 0. */
  readonly tokens = [''];
  private readonly lists: TextList[] = [];
  private listed = 0;

  addRow(rows: number[], text: string, row: number): void {
    const tokens = text.match(TOKEN);
    if (!tokens) return;
    for (const token of tokens) rows.push(this.ids.get(token) ?? this.add(token));
    rows.push(~row);
  }

  /** The ids of the tokens that a global pattern matches. */
  matching(pattern: RegExp): number[] {
    const { tokens, lists } = this;
    if (this.listed < tokens.length) {
      for (let i = Math.floor(this.listed / TOKENS_PER_LIST); i * TOKENS_PER_LIST < tokens.length; i++) {
        lists[i] = new TextList(tokens.slice(i * TOKENS_PER_LIST, (i + 1) * TOKENS_PER_LIST));
      }
      this.listed = tokens.length;
    }
    return lists.flatMap((list, i) => list.matching(pattern).map((index) => i * TOKENS_PER_LIST + index));
  }

  private add(slice: string): number {
    // A slice of a string would keep its whole file in memory.
    const token = structuredClone(slice);
    this.ids.set(token, this.tokens.length);
    return this.tokens.push(token) - 1;
  }
}

/** A question's terms in rows. It knows only the tokens that the vocabulary had when it was made. */
export class RowScanner {
  /** The row that `next` came to. */
  row = 0;
  /** By a token's id: whether it holds a term, and its place in `hits`. The first is small enough for a fast cache. */
  private readonly isHit: Uint8Array;
  private readonly places: Int32Array;
  /** For each such token, pairs of a term and its fit, and then -1. */
  private readonly hits: number[] = [];
  /** In `row`: the terms as bits, and the best fit of each. */
  private bits = 0;
  private readonly fits: Float64Array;

  constructor(vocabulary: Vocabulary, finder: TermFinder) {
    this.isHit = new Uint8Array(vocabulary.tokens.length);
    this.places = new Int32Array(vocabulary.tokens.length);
    this.fits = new Float64Array(finder.terms.length);
    for (const id of vocabulary.matching(finder.pattern)) {
      const hits = finder.find(vocabulary.tokens[id]!);
      if (hits.size === 0) continue;
      this.isHit[id] = 1;
      this.places[id] = this.hits.length;
      hits.forEach((fit, term) => this.hits.push(term, fit));
      this.hits.push(-1);
    }
  }

  /** Goes to the next row that holds a term, and returns where to go on. Returns 0 where there is none. */
  next(rows: Rows, from: number): number {
    const { isHit, places, hits, fits } = this;
    const { length } = rows;
    let at = from;
    // The end of a row reads as the id 0, which spares this loop a branch that cannot be predicted.
    while (at < length && isHit[rows[at]! & ~(rows[at]! >> 31)] === 0) at++;
    if (at === length) return 0;
    let bits = 0;
    for (; rows[at]! >= 0; at++) {
      if (isHit[rows[at]!] === 0) continue;
      for (let hit = places[rows[at]!]!; hits[hit]! >= 0; hit += 2) {
        const term = hits[hit]! | 0;
        fits[term] = bits & (1 << term) ? Math.max(fits[term]!, hits[hit + 1]!) : hits[hit + 1]!;
        bits |= 1 << term;
      }
    }
    this.bits = bits;
    this.row = ~rows[at]!;
    return at + 1;
  }

  /** Adds the fit of each term in `row` to `sums[start + term]`. */
  addFitsTo(sums: Float64Array, start: number): void {
    for (let bits = this.bits, term = 0; bits !== 0; bits >>= 1, term++) {
      if (bits & 1) sums[start + term]! += this.fits[term]!;
    }
  }
}
