// The grammar is older than Dart 3.13, with its primary constructors, its `new name()` and its `;` for an empty body.
import { Overwritten, search } from './mask';

const HEADER = /(?:\b(?:class|enum)|^(?:base +)?mixin(?! +class\b)|^extension(?: +type)?)\b\s*(const\s+)?[\w$]*\s*/gm;
const TO_PARAMETERS = /\s*(?:\.\s*[\w$]+\s*)?\(/y;
const IN_HEADER = /[({;=]/g;
const BRACKET = /[(){}]/g;
const ANGLE = /[<>]/g;
const CONCISE = /\bnew(?=\s+[\w$]+\s*\()\s|(?:\bconst\s+|[ \t]{2})factory(?=\s*\()|\bthis(?=\s*[:{;])/g;
const IN_BODY = new RegExp(`[({]|${CONCISE.source}`, 'g');
const AT_MEMBER = /(?<=(?:[;{})]|@[\w$.]+)\s*(?:(?:const|external)\s+)*)/y;

/** Just past the bracket that closes the one at `at`. */
function closed(code: string, at: number, brackets = BRACKET): number {
  for (let depth = 0, next; (next = search(brackets, code, at));) {
    at = next.index + 1;
    depth += '({<'.includes(next[0]) ? 1 : -1;
    if (depth === 0) return at;
  }
  return code.length;
}

/** Gives each constructor a name, if a wrong one. */
function respellConstructors(out: Overwritten, at: number): void {
  const code = out.text;
  if (!search(CONCISE, code, at)) return;
  const end = closed(code, at++);
  for (let next; (next = search(IN_BODY, code, at)) && next.index < end;) {
    const { 0: token, index } = next;
    at = token.length === 1 ? closed(code, index) : index + token.length;
    if (token.length === 1 || !search(AT_MEMBER, code, index)) continue;
    out.put(index, token === 'this' ? '_$()' : token.startsWith('new') ? 'new.' : 'factory _'.padEnd(token.length));
  }
}

/** `out` reaches from the keyword of a type to that of the next. Yields where the parameters of its header lie. */
function respellType(out: Overwritten, header: RegExpExecArray): [start: number, end: number] | undefined {
  const code = out.text;
  const [written, constant] = header;
  let at = code[written.length] === '<' ? closed(code, written.length, ANGLE) : written.length;
  const name = /^(class|enum)/.test(written) ? search(TO_PARAMETERS, code, at) : null;
  let parameters: [number, number] | undefined;
  if (name) {
    const open = at + name[0].length - 1;
    parameters = [open, closed(code, open)];
    if (parameters[1] === code.length) return undefined;
    if (constant) out.put(written.indexOf('const'), '     ');
    out.fill(at, (at = parameters[1]));
  }
  let next = search(IN_HEADER, code, at);
  while (next?.[0] === '(') next = search(IN_HEADER, code, closed(code, next.index));
  if (next?.[0] === '{') respellConstructors(out, next.index);
  else if (next?.[0] === ';' && /\s/.test(code[next.index + 1] ?? '')) out.put(next.index, '{}');
  return parameters;
}

/** `primaries` has nothing but the primary constructors, each in its place, as signatures of functions. */
export function respellClasses(code: string): { classes: string; primaries?: string } {
  const headers = [...code.matchAll(HEADER)];
  let classes = code.slice(0, headers[0]?.index);
  let primaries = '';
  headers.forEach((header, index) => {
    const out = new Overwritten(code.slice(header.index, headers[index + 1]?.index));
    const parameters = respellType(out, header);
    if (parameters)
      primaries += `${'_'.padStart(header.index + parameters[0] - primaries.length)}${out.text.slice(...parameters)};`;
    classes += out.toString();
  });
  return { classes, primaries: primaries || undefined };
}
