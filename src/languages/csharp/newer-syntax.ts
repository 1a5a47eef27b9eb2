// Respells what C# 12 to 14 added and the grammar lacks, as older code with the same edges. Lines keep their numbers.

export const COMMENT_OR_TEXT =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"{3,}[^]*?(?:"{3,}|$)|@\$?"(?:[^"]|"")*"?|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)+'/g;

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
  [/\?(?=\.[A-Za-z_][\w.?]*\s*(?:[-+*/|&]|\?\?)?=[^=>])/, () => ''],
  [/\.\.(?=\s*var\s)/, () => ''],
  [/\ballows\s+ref\s+struct\b/, () => 'notnull'],
  [
    /\bextension(?<=[{};]\s*extension|\n[ \t]*extension)(?=(?:<[\w, ]+>)?\([^;{}=]*\)[^;{}=]*\{)/,
    () => `class ${EXTENSION_BLOCK}`,
  ],
];

const ANY = new RegExp([...RESPELLINGS.map(([{ source }]) => `(${source})`), COMMENT_OR_TEXT.source].join('|'), 'g');

export function withoutNewerSyntax(text: string): string {
  return text.replace(ANY, (found: string, ...groups: unknown[]) => {
    const respelling = RESPELLINGS.find((_, index) => groups[index] !== undefined);
    return respelling ? respelling[1](found) : found;
  });
}
