// Valid code that the grammar rejects or misreads is spelled otherwise for it, at the same length.
import { blank } from '../tree/unbalanced';

/** The grammar takes `find<User>(id)` and `List<User>.of(all)` for two comparisons. */
const TYPE_LIST = /(?<=[\w$])<\s*[\w$.]+(?:\s*[<>,][\s<>,]{0,80}[\w$.]+){0,20}[\s>]{0,80}>(?=(\.[\w$]+)?\()/g;

function anyOf(patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), 'gm');
}

const LEFT_OUT = anyOf([
  /^library\s*;/,
  // On a variable.
  /\babstract(?= +(?!(?:(?:base|interface|final|mixin) +)*class\b)[\w(][^\n{]{0,200};)/,
  /^external(?= [^\n(]+;)(?!.*\bget\b)/,
  // A label.
  /^[ \t]+(?!default\b)\w+:(?=\s*(?:for|while|do)\b)/,
  /\bconst(?= \.[a-z])/,
  // Before a key that may be null.
  /\?(?<=[{,]\s*\?)/,
  /\?(?=(?:[\w$.]+|\(.{1,200}\)):)(?<=(?:\)|\belse)\s+\?)/,
]);

/** The first sign of each becomes an underscore, which makes it a plain name. */
const AS_NAME = anyOf([
  // A dot shorthand, which the grammar does not know in a pattern.
  /\.(?=[A-Za-z_])(?<=(?:[{,([:|&=]|\bcase)\s*\.)/,
  // Words that are keywords only in their places.
  /\b(?:[gs]et|late|base|sealed|required)(?=\s*[-+.:=?![])/,
  /\b(?:as|abstract|covariant|deferred|dynamic|export|extension|external|factory|implements|import|interface|library|mixin|operator|part|static|typedef)(?=:)/,
]);

const EMPTY_RECORD = /\(\)(?=\s*[),;])(?<=(?:[(,:=]|=>|\breturn)\s*\(\))/g;

function isBalanced(list: string): boolean {
  let depth = 0;
  for (let at = 0; at < list.length; at++) {
    if (list[at] === '<') depth++;
    else if (list[at] === '>' && --depth === 0) return at === list.length - 1;
  }
  return false;
}

/** Where the lists of types lie that are hidden from the grammar, by the bracket that each belongs to. */
export type TypeLists = Map<number, [start: number, end: number]>;

/** `code` has neither comments nor text in its strings. */
export function respell(code: string, typeLists: TypeLists): string {
  return (
    code
      // A record type after an annotation would be read as its arguments.
      .replace(/@[\w$.]+\s+(?=\()/g, (annotation) => `${annotation.slice(0, -2)}()`)
      .replace(TYPE_LIST, (list, name: string | undefined, start: number) => {
        if (!isBalanced(list)) return list;
        typeLists.set(start + list.length + (name?.length ?? 0), [start, start + list.length]);
        return blank(list);
      })
      .replace(LEFT_OUT, blank)
      .replace(AS_NAME, (word) => `_${word.slice(1)}`)
      .replace(EMPTY_RECORD, '[]')
  );
}
