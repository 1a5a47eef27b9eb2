// Makes a file that does not parse fit the grammar, keeping every line.
import { blank, type BracedSyntax } from '../tree/unbalanced';

/** A letter to the grammar. It stands for a dot in a record pattern, and begins a `super(…)` or `this(…)` that may come late. */
export const RESPELLED = '\u01c3';

export const BRACES: BracedSyntax = {
  commentOrText: /\/\/.*|\/\*[^]*?(?:\*\/|$)|"""(?:\\[^]|[^\\])*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'/g,
  containerHeader: /(?<![\w.])(class|interface|enum|record)\s+\w/,
};

const RECORD_PATTERN = /\b(?:case|instanceof)\s+[\w.]+\([\w\s.,<>?[\]()]*/g;
const UNKNOWN_TO_GRAMMAR =
  /(?<![\w.])@[\w.]+(?:\([^()]*\))?(?=\s*\.\.\.)|(?<=\bcase\s)final\b|(?<=\s_),\s*[\w.]+\s+_\b|^import\s+module\s+[\w.]+;|\b\w+\.(?=super\()/gm;

/** Respells the valid Java that the grammar does not know. */
export function withoutGaps(text: string): string {
  return text
    .replace(UNKNOWN_TO_GRAMMAR, blank)
    .replace(/\b(?:super|this)(?=\s*\()/g, (word) => RESPELLED + word.slice(1))
    .replace(RECORD_PATTERN, (pattern) =>
      pattern
        .replace(/\bfinal\b/g, blank)
        .replace(/(?<![\w.])[\w.]+\.[A-Z]\w*\(/g, (name) => name.replaceAll('.', RESPELLED)),
    );
}
