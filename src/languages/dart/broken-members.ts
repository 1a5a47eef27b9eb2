// The grammar loses a whole class to one error in it. So each member of such a class is tried by itself.
import { parseSnippet } from '../tree/parse';

/** Where a declaration begins at an indentation. An annotation stays with what it annotates. */
export function declarationStart(indent = ''): RegExp {
  return new RegExp(`^(?=${indent}[@A-Za-z_])(?<!^${indent}@[\\w.]+(?:\\(.*\\))? *\\n)`, 'm');
}

const CLASS = /^((?:@.*\n)*(?:[a-z]+ )*(?:class|mixin|extension)\b[^{]*\{)([^]*)(\n\}\s*)$/;

function isValid(code: string): boolean {
  return parseSnippet('dart', code, 1) !== undefined;
}

function isMember(code: string): boolean {
  return isValid(`class _{${code}}`);
}

/** A method keeps its signature, if that is whole. */
function emptied(member: string): string {
  const signature = /^[^]*?\)\s*(?:async\s*)?(?=[{=][^]{2})/.exec(member)?.[0] ?? '';
  return (isMember(`${signature}{}`) ? `${signature}{}` : '').padEnd(member.length);
}

/** Yields code of the same length. */
export function withoutBrokenMembers(code: string): string {
  const pieces = code.split(declarationStart()).map((piece) => {
    const [, header, body = '', end] = CLASS.exec(piece) ?? [];
    if (!header || isValid(piece)) return piece;
    const members = body.split(declarationStart(/^[ \t]+(?=\S)/m.exec(body)?.[0]));
    return header + members.map((member) => (isMember(member) ? member : emptied(member))).join('') + end;
  });
  return pieces.join('');
}
