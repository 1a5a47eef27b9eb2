// Respells what the grammar lacks, most of it from C# 12 to 15, as code with the same edges. Lines keep their numbers.

const PLAIN_COMMENT_OR_TEXT =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"{3,}[^]*?(?:"{3,}|$)|@\$?"(?:[^"]|"")*"?|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)+'/;

/** A string with code in braces, which may hold strings of its own, down to `depth`. No two branches may match the same text. */
function interpolated(depth: number): string {
  const inner = depth > 0 ? `${interpolated(depth - 1)}|` : '';
  const code = String.raw`\{(?!\{)(?:${inner}(?<![$@])"(?:[^"\\\n]|\\.)*"|(?<!\$)@"[^"]*"|'(?:[^'\\\n]|\\.)'|\{[^{}"]*\}|[^{}"'\n])*\}`;
  return String.raw`(?<!@)\$"(?!"")(?:[^"\\\n{]|\\.|\{\{|${code})*"|(?:\$@|@\$)"(?:[^"{]|""|\{\{|${code})*"(?!")`;
}

const INTERPOLATED = new RegExp(String.raw`\$+"{3,}[^]*?"{3,}|${interpolated(2)}`);

export const COMMENT_OR_TEXT = new RegExp(`${INTERPOLATED.source}|${PLAIN_COMMENT_OR_TEXT.source}`, 'g');

/** The name of the class that stands for an `extension` block. */
export const EXTENSION_BLOCK = 'extension';

const RESPELLINGS: [found: RegExp, spell: (found: string) => string][] = [
  // An empty collection, where `[]` makes no array type.
  [/\[(?<=(?:[=(,:{[)]|=>|[\s?]\?|\b(?:return|in|is|or|not|case))\s*\[)(?=\s*\])/, () => '[null'],
  [/,(?<![[,]\s*,)(?=(?:\s|\/\/.*\n)*\])/, () => ''],
  [/\bparams\s+(?:scoped\s+)?[\w.]+<[^()]*?>\??(?=\s+\w+\s*[)\]])/, (found) => `params ${/<(.*)>/s.exec(found)![1]}[]`],
  // A first item that is named like the target of an attribute.
  [/\[\s*(?=(?:method|type|field|param|property|assembly|module)\b(?!\s*:))/, (found) => `${found}@`],
  // Before an assignment.
  [/\?(?=(?:\.[A-Za-z_]|\[[^[\]\n]*\])[\w.?]*\s*(?:[-+*/|&]|\?\?)?=[^=>])/, () => ''],
  // The code inside a string.
  [INTERPOLATED, (found) => found.replace(/\{[^{}]*/g, withoutNewerSyntax)],
  [/\.\.(?=\s*(?:var\s|\{))/, () => ''],
  [/\bfrom[ \t]+_(?=\s+in\b)/, () => 'from @_'],
  // The modifier of a lambda's parameter that has no type.
  [/\b(?:scoped )?(?:ref|out|in)(?<=[(,]\s*[a-z ]+)(?= \w+(?:,[\w ,]*)?\)\s*=>)/, () => ''],
  // Keywords that are names here.
  [
    /\b(?<!@)(?:async|partial|required|where|with)(?=\[|\s*(?:[-+*/=?:.,;)&|<>\]]|!=)|\s+i[ns]\b)/,
    (found) => `@${found}`,
  ],
  [/\b(?<!@)await(?=\.\w|\s*[=?:,;)])|\b(?:and|or)(?<=\bvar \w+)(?=\s+in\b)/, (found) => `@${found}`],
  // What a pointer in brackets points at.
  [/\*(?<=(?:[=(,;{}]|=>|\breturn)\s*\*)(?=\()/, () => '+'],
  // A name or properties after a positional pattern.
  [/\)(?<=\b(?:is|or|not|case) [\w.]+\([^()]*\))(?= (?!(?:and|or|when|select|where)\b)\w)/, () => ') and var'],
  [/\)(?<=\b(?:is|or|not|case) [\w.]+\([^()]*\))(?= \{[^{};]*:[^{};]*\})/, () => ') and'],
  [/\bpartial\s(?=\s*(?:event\b|[A-Z]\w*\())/, (found) => found.slice(-1)],
  [/\boperator (?:checked )?(?:[-+*/%&|^]|<<|>>>?)=/, (found) => found.slice(0, -1)],
  [
    /\bunion \w+(?:<[\w, ]+>)?\([^()]+\)/,
    (found) =>
      `struct${found.slice('union'.length).replace(/<[^()]*?>+(?=[,)(])|[,)]/g, (part) => (part.length > 1 ? part : ` _0${part}`))}`,
  ],
  [/\bclosed (?=(?:\w+ )*(?:class|record)\b)/, () => ''],
  [/\b(?:break|continue) \w+(?=;)/, () => 'break'],
  [/\ballows\s+ref\s+struct\b/, () => 'notnull'],
  // The receiver of static members needs no name.
  [/\)(?<=\bextension(?:<[\w, ]+>)?\([\w.]+(?:<[^()]*>)?[?[\]]*\))(?=\s*(?:\{|where\b))/, () => ' _0)'],
  [
    /\bextension(?<=[{};]\s*extension|\n[ \t]*extension)(?=(?:<[\w, ]+>)?\([^;{}=]*\)[^;{}=]*\{)/,
    () => `class ${EXTENSION_BLOCK}`,
  ],
];

const ANY = new RegExp(
  [...RESPELLINGS.map(([{ source }]) => `(${source})`), PLAIN_COMMENT_OR_TEXT.source].join('|'),
  'g',
);

export function withoutNewerSyntax(text: string): string {
  return text.replace(ANY, (found: string, ...groups: unknown[]) => {
    const respelling = RESPELLINGS.find((_, index) => groups[index] !== undefined);
    return respelling ? respelling[1](found) : found;
  });
}
