// Namespaces that macros open. What `KIT_BEGIN_NAMESPACE` stands for is in another file, so the namespace is named
// `KIT_NAMESPACE`, and the file that defines the macro says which other name it has.
import type { Macro } from './directives';
import type { CppScope } from './keys';
import { beginsLine, type Token, tokenAt } from './tokens';

const OPENS = /_(BEGIN|START|OPEN)(?![A-Z])|^(BEGIN|START|OPEN)_/;
const CLOSES = /_(END|CLOSE)(?![A-Z])|^(END|CLOSE)_/;

/** Qt's stands for nothing. */
function isOfMacro(name: string): boolean {
  return name.includes('NAMESPACE') && /^(?!QT_)[A-Z\d_]+$/.test(name);
}

/** One without a name is left alone inside another, where it is an inline namespace as a rule. */
export function withNamespacesOfMacros(code: Token[]): Token[] {
  const kept: Token[] = [];
  const open: { at: number; name: string | undefined }[] = [];
  let depth = 0;
  for (let at = 0; at < code.length; at++) {
    const token = code[at]!;
    const { text } = token;
    depth += text === '{' ? 1 : text === '}' ? -1 : 0;
    kept.push(token);
    if (!beginsLine(token) || !isOfMacro(text)) continue;
    const given = code[at + 1]?.text === '(' && code[at + 3]?.text === ')' ? code[at + 2]!.text : undefined;
    if (OPENS.test(text)) {
      const name = given ?? (depth === 0 && open.length === 0 ? text.replace(OPENS, '') : undefined);
      open.push({ at: kept.length - 1, name });
    } else if (CLOSES.test(text) && open.length > 0) {
      const { at: start, name } = open.pop()!;
      const opener = kept[start]!;
      if (name !== undefined) {
        kept[kept.length - 1] = tokenAt(token, '}');
        kept.splice(start, 1, ...['namespace', name, '{'].map((word) => tokenAt(opener, word)));
      }
    } else continue;
    if (given !== undefined) at += 3;
  }
  return kept;
}

/** Its names are seen from outside as well, since the macro may stand for nothing. */
export function addNamespacesOfMacros({ namespaces, usings }: CppScope, macros: Macro[]): void {
  for (const namespace of namespaces) if (isOfMacro(namespace)) usings.push(['', namespace]);
  for (const { name, body, parameters } of macros) {
    const real = body[0]?.text === 'namespace' ? body[1] : body.length === 1 ? body[0] : undefined;
    if (parameters || !isOfMacro(name) || real?.kind !== 'word' || isOfMacro(real.text)) continue;
    const own = name.replace(OPENS, '');
    namespaces.push(own, real.text);
    usings.push([own, `::${real.text}`], [real.text, `::${own}`]);
  }
}
