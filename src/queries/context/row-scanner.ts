// Finds a question's terms in rows of tokens.
import type { TermFinder } from './terms';
import type { Rows, Vocabulary } from './tokens';

/** It knows only the tokens that the vocabulary had when it was made. */
export class RowScanner {
  /** The number of the row that `next` came to. */
  row = 0;
  private readonly terms: number;
  /** By a token's id: whether it holds a term, and its place in `hits`. The first is small enough for a fast cache. */
  private readonly isHit: Uint8Array;
  private readonly places: Int32Array;
  /** For each such token, pairs of a term and its fit, and then -1. */
  private readonly hits: number[] = [];
  /** For each of the open rows: its terms as bits, and the best fit of each. */
  private bits = new Int32Array();
  private fits = new Float64Array();
  private rows: Rows = new Int32Array();
  private numbersAt = 0;
  /** The place of the row that `next` came to, and that row's bits. */
  private at = 0;
  private bitsHere = 0;
  private end = 0;

  constructor(vocabulary: Vocabulary, finder: TermFinder) {
    this.terms = finder.terms.length;
    this.isHit = new Uint8Array(vocabulary.tokens.length);
    this.places = new Int32Array(vocabulary.tokens.length);
    for (const id of vocabulary.matching(finder.pattern)) {
      const hits = finder.find(vocabulary.tokens[id]!);
      if (hits.size === 0) continue;
      this.isHit[id] = 1;
      this.places[id] = this.hits.length;
      hits.forEach((fit, term) => this.hits.push(term, fit));
      this.hits.push(-1);
    }
  }

  /** Starts before the first of these rows. The earlier ones must have been read to their end. */
  open(rows: Rows): void {
    const { isHit } = this;
    const count = rows[0]!;
    this.rows = rows;
    this.at = -1;
    this.end = 0;
    for (let i = 1; i <= count; i++) if (isHit[rows[i]!] !== 0) this.mark(i, count);
  }

  /** Goes to the next row that holds a term, if there is one. */
  next(): boolean {
    const { bits, end } = this;
    let at = this.at + 1;
    while (at < end && bits[at] === 0) at++;
    if (at >= end) return false;
    this.at = at;
    this.bitsHere = bits[at]!;
    this.row = this.rows[this.numbersAt + at]!;
    bits[at] = 0;
    return true;
  }

  /** Adds the fit of each term in `row` to `sums[start + term]`. */
  addFitsTo(sums: Float64Array, start: number): void {
    for (let bits = this.bitsHere, term = 0; bits !== 0; bits >>= 1, term++) {
      if (bits & 1) sums[start + term]! += this.fits[this.at * this.terms + term]!;
    }
  }

  private mark(token: number, count: number): void {
    const { rows, hits, terms } = this;
    this.numbersAt = rows[2 * count + 1]!;
    this.end = rows.length - this.numbersAt;
    if (this.bits.length < this.end) {
      this.bits = new Int32Array(2 * this.end);
      this.fits = new Float64Array(2 * this.end * terms);
    }
    const { bits, fits } = this;
    const [first, end] = [rows[count + token]!, rows[count + token + 1]!];
    for (let hit = this.places[rows[token]!]!; hits[hit]! >= 0; hit += 2) {
      const term = hits[hit]! | 0;
      const fit = hits[hit + 1]!;
      for (let i = first; i < end; i++) {
        const row = rows[i]!;
        if (!(bits[row]! & (1 << term)) || fits[row * terms + term]! < fit) fits[row * terms + term] = fit;
        bits[row]! |= 1 << term;
      }
    }
  }
}
