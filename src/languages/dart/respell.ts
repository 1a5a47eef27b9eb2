// Valid code that the grammar rejects or misreads is spelled otherwise for it, at the same length.

/** The grammar takes `find<User>(id)` and `List<User>.of(all)` for two comparisons. */
const TYPE_LIST = /(?<=[\w$])<\s*[\w$.]+(?:\s*[<>,][\s<>,]{0,80}[\w$.]+){0,20}[\s>]{0,80}>(?=(\.[\w$]+)?\()/g;

const UNKNOWN_TO_GRAMMAR = new RegExp(
  [
    /^library\s*;/,
    // On a field.
    /\babstract(?= +(?!(?:(?:base|interface|final|mixin) +)*class\b)[\w(][^\n{]*;)/,
    // A label.
    /^[ \t]+(?!default\b)\w+:(?=\s*(?:for|while|do)\b)/,
    /\bconst(?= \.[a-z])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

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

export function respell(text: string): { parsed: string; typeLists: TypeLists } {
  const typeLists: TypeLists = new Map();
  const parsed = text
    .replace(TYPE_LIST, (list, name: string | undefined, start: number) => {
      if (!isBalanced(list)) return list;
      typeLists.set(start + list.length + (name?.length ?? 0), [start, start + list.length]);
      return blank(list);
    })
    .replace(UNKNOWN_TO_GRAMMAR, blank)
    // A record type after it would be read as its arguments.
    .replace(/@override(?=\s+\()/g, '@overri()');
  return { parsed, typeLists };
}
