// Finds a question's terms in names and source, also inside identifiers and in other forms of the word.
import { stemmer } from 'stemmer';
import { unique } from '../../model/collections';
import { isWordBoundary } from '../search';

/** For each term that occurs, by its index: how well its best occurrence fits, up to 1. */
export type Hits = Map<number, number>;

const PREFIX_LENGTH = 4;
const FIT = { stem: 1, abbreviation: 0.7, longerWord: 0.5 };

function fitOf(word: string, wordStem: string, term: string, stem: string): number {
  if (wordStem === stem) return FIT.stem;
  if (word.length < PREFIX_LENGTH || stem.length < PREFIX_LENGTH) return 0;
  // `auth` for "authenticated"; `cleanup` for "cleaned".
  return term.startsWith(word) ? FIT.abbreviation : word.startsWith(stem) ? FIT.longerWord : 0;
}

/** What all forms of a word begin with. The stemmer may have rewritten a last `y` or `e`. */
function prefixOf(term: string): string {
  const stem = stemmer(term);
  return (term.startsWith(stem) ? stem : stem.slice(0, -1)).slice(0, PREFIX_LENGTH);
}

/** Terms hold only letters and digits. */
export class TermFinder {
  /** Matches wherever a term may begin. */
  readonly pattern: RegExp;
  private readonly stems: string[];
  private readonly fits = new Map<string, number[]>();

  constructor(readonly terms: readonly string[]) {
    this.stems = terms.map(stemmer);
    this.pattern = new RegExp(unique(terms.map(prefixOf)).join('|') || '(?!)', 'gi');
  }

  mayOccurIn(text: string): boolean {
    return text.search(this.pattern) >= 0;
  }

  find(text: string): Hits {
    const hits: Hits = new Map();
    this.pattern.lastIndex = 0;
    for (let match; (match = this.pattern.exec(text));) {
      const start = match.index;
      if (!isWordBoundary(text, start)) continue;
      let end = start + match[0].length;
      while (end < text.length && !isWordBoundary(text, end)) end++;
      this.fitsOf(text.slice(start, end).toLowerCase()).forEach((fit, i) => {
        const term = this.terms[i]!;
        // `clickhouse` is two words in `ClickHouse`.
        const isSpelled =
          start + term.length > end &&
          text.slice(start, start + term.length).toLowerCase() === term &&
          isWordBoundary(text, start + term.length);
        if (fit > 0 || isSpelled) hits.set(i, Math.max(hits.get(i) ?? 0, isSpelled ? FIT.stem : fit));
      });
    }
    return hits;
  }

  private fitsOf(word: string): number[] {
    let fits = this.fits.get(word);
    if (!fits) {
      const stem = stemmer(word);
      this.fits.set(word, (fits = this.terms.map((term, i) => fitOf(word, stem, term, this.stems[i]!))));
    }
    return fits;
  }
}
