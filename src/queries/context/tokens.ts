// Text as numbers. A token is a run of letters and digits; no term is found across two, so a question has to look at
// each distinct token only once.
import { TextList } from '../text-list';

/**
 * Which of some numbered rows, such as a file's lines, hold which token. One array, since there is one for each file:
 * the count of distinct tokens; their ids; for each the index at which its list begins, and the index at which the last
 * one ends; those lists, of places of rows; and for each place its row's number.
 */
export type Rows = Int32Array;

const TOKEN = /[A-Za-z0-9\u0080-\uffff]+/g;
const TOKENS_PER_LIST = 4096;

export class Vocabulary {
  private readonly ids = new Map<string, number>();
  /** By id. */
  readonly tokens: string[] = [];
  private readonly lists: TextList[] = [];
  private listed = 0;
  /** By id: all 0, except within `pack`. */
  private readonly tally: number[] = [];

  /** Adds to a draft for `pack`: the ids of the row's tokens, and then its number, inverted and so negative. */
  addRow(rows: number[], text: string, row: number): void {
    const tokens = text.match(TOKEN);
    if (!tokens) return;
    for (const token of tokens) rows.push(this.ids.get(token) ?? this.add(token));
    rows.push(~row);
  }

  pack(draft: readonly number[]): Rows {
    const { tally } = this;
    const distinct: number[] = [];
    const numbers: number[] = [];
    for (const entry of draft) {
      if (entry < 0) numbers.push(~entry);
      else if (tally[entry]!++ === 0) distinct.push(entry);
    }
    let at = 2 * distinct.length + 2;
    const rows = new Int32Array(at + draft.length);
    rows[0] = distinct.length;
    distinct.forEach((id, i) => {
      const size = tally[id]!;
      rows[1 + i] = id;
      rows[1 + distinct.length + i] = tally[id] = at;
      at += size;
    });
    rows[2 * distinct.length + 1] = at;
    rows.set(numbers, at);
    let place = 0;
    for (const entry of draft) {
      if (entry < 0) place++;
      else rows[tally[entry]!++] = place;
    }
    for (const id of distinct) tally[id] = 0;
    return rows;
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
    this.tally.push(0);
    return this.tokens.push(token) - 1;
  }
}
