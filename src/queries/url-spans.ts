// Finds where a call's URL is written. The graph knows the call's line and path, so tokens are enough: no compiler.
import jsTokens from 'js-tokens';
import type { EdgeSite } from '../model/graph';

/** Offsets into the text. */
export interface Span {
  start: number;
  end: number;
}

export interface UrlSpan extends Span {
  /** What of it is URL: not the code inside `${…}`. */
  parts: Span[];
  /** It is a variable that holds the URL, and so has a definition of its own. */
  isName?: boolean;
}

interface Statement {
  literals: UrlSpan[];
  names: Span[];
}

/** A URL stands among a call's first arguments; further down come callbacks with calls of their own. */
export const MOST_LINES = 12;

/** To the end of the line, and on while a bracket is open or the next line goes on with the expression. */
function statementAt(text: string, start: number): Statement {
  const found: Statement = { literals: [], names: [] };
  const templates: UrlSpan[] = [];
  // A tag's attributes follow on lines of their own, with no bracket open.
  const isOpenTag = /^[ \t]*<[\w.]+[ \t]*[\r\n]/.test(text.slice(start));
  let [at, depth, lines, isCut, previous] = [start, 0, 1, false, ''];
  for (const { type, value } of jsTokens(text.slice(start))) {
    const span = { start: at, end: (at += value.length) };
    if (type === 'WhiteSpace' || type.endsWith('Comment')) continue;
    if (type === 'LineTerminatorSequence') {
      if (++lines > MOST_LINES) break;
      isCut = depth === 0 && !isOpenTag && !/^[=?:+]$/.test(previous);
      continue;
    }
    if (isCut && !/^[?:+]$/.test(value)) break;
    [isCut, previous] = [false, value];
    if (type === 'IdentifierName') found.names.push(span);
    else if (type === 'Punctuator')
      depth = Math.max(0, depth + Number('([{'.includes(value)) - Number(')]}'.includes(value)));
    else if (type === 'TemplateMiddle' || type === 'TemplateTail') {
      const template = type === 'TemplateTail' ? templates.pop() : templates.at(-1);
      template?.parts.push(span);
      if (template) template.end = span.end;
    } else if (type === 'StringLiteral' || type.includes('Template')) {
      const literal = { ...span, parts: [span] };
      found.literals.push(literal);
      if (type === 'TemplateHead') templates.push(literal);
    }
  }
  return found;
}

/** How much of the path a literal spells, or 0 if it spells anything else. The end of a path tells most. */
function fitOf(text: string, { parts }: UrlSpan, path: string): number {
  const HOLE = '\0';
  const spelled = parts.map(({ start, end }) => text.slice(start + 1, end).replace(/(\$\{|['"`])$/, '')).join(HOLE);
  // The graph drops the project's own origin, and has no query.
  const url = spelled.replace(/[?#].*/s, '').replace(path.startsWith('/') ? /^[\w\0]*:?\/\/[^/]*/ : /^$/, '');
  if (path === '/') return Number(url === '/');
  const wanted = url.split('/').filter((segment) => segment !== '' && segment !== '.');
  const known = wanted.filter((segment) => /[^\0]/.test(segment));
  const segments = path.split('/').filter(Boolean);
  let next = 0;
  let length = 0;
  for (const segment of known) {
    const pieces = segment.split(HOLE);
    const isOpen = pieces.length > 1 || /^[:$[{]/.test(segment);
    const fits = (other: string): boolean =>
      other === segment || (isOpen && (other === ':param' || pieces.every((piece) => other.includes(piece))));
    next = segments.findIndex((other, index) => index >= next && fits(other)) + 1;
    if (next === 0) return 0;
    if (segments[next - 1] !== ':param') length += segment.length;
  }
  const holesAtEnd = wanted.length - 1 - wanted.lastIndexOf(known.at(-1) ?? '');
  return length && length + Number(url.includes('/')) + (next + holesAtEnd === segments.length ? path.length : 0);
}

function bestFitting(text: string, literals: UrlSpan[], path: string): UrlSpan[] {
  const fits = literals.map((literal) => fitOf(text, literal, path));
  const best = Math.max(1, ...fits);
  return literals.filter((_, index) => fits[index] === best);
}

/** `const url = '/orders'` above `fetch(url)`: the literal, and the name in the call. */
function throughVariables(text: string, names: Span[], path: string): UrlSpan[] {
  return names.flatMap((name) => {
    const declared = new RegExp(
      `\\b(?:const|let|var) +${text.slice(name.start, name.end).replace(/[$\\]/g, '\\$&')}\\b`,
      'g',
    );
    const nearest = [...text.slice(0, name.start).matchAll(declared)].at(-1);
    const literals = nearest ? bestFitting(text, statementAt(text, nearest.index).literals, path) : [];
    return literals.length > 0 ? [...literals, { ...name, parts: [name], isName: true }] : [];
  });
}

/** A tRPC procedure is spelled as members: `trpc.orders.byId.useQuery()`. */
function procedureSpans(text: string, start: number, path: string): UrlSpan[] {
  const at = /.*/.exec(text.slice(start))![0].indexOf(`.${path}`);
  const span = { start: start + at + 1, end: start + at + 1 + path.length };
  return at < 0 ? [] : [{ ...span, parts: [span] }];
}

/** `lineStart` is the offset of the site's line. Empty where the URL is written neither in the call nor in a variable above. */
export function urlSpans(text: string, lineStart: number, { method, path = '' }: EdgeSite): UrlSpan[] {
  if (method === 'TRPC') return procedureSpans(text, lineStart, path);
  const { literals, names } = statementAt(text, lineStart);
  const written = bestFitting(text, literals, path);
  return written.length > 0 ? written : throughVariables(text, names, path);
}
