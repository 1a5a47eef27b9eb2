// Takes the preprocessor's lines out of the tokens. No configuration is known, so all branches that can stand together stay.
import { beginsLine, looksLikeMacro, type Token } from './tokens';

export interface Macro {
  name: string;
  parameters?: string[];
  body: Token[];
  line: number;
  endLine: number;
}

export interface Preprocessed {
  code: Token[];
  includes: { specifier: string; line: number }[];
  macros: Macro[];
}

/** `dead` is never compiled. `clashing` is an alternative to half a statement, so only its directives count. */
type State = 'live' | 'clashing' | 'dead';

interface Conditional {
  outer: State;
  /** That of the branches to come. */
  rest: State;
  start: number;
  depth: number;
}

function macroOf([name, ...rest]: Token[]): Macro {
  const hasParameters = rest[0]?.text === '(' && rest[0].after === 'token';
  const bodyStart = hasParameters ? rest.findIndex(({ text }) => text === ')') + 1 : 0;
  return {
    name: name!.text,
    parameters: hasParameters ? rest.slice(0, bodyStart).map(({ text }) => text) : undefined,
    body: rest.slice(bodyStart),
    line: name!.line,
    endLine: (rest.at(-1) ?? name!).line,
  };
}

function includedBy(rest: Token[]): string | undefined {
  return /(?<=^")[^"]+|^<[^>]+>/.exec(rest.map(({ text }) => text).join(''))?.[0].replaceAll('\\', '/');
}

/** Whether other code can follow the tokens from `start` on. */
function endsWhole(code: Token[], start: number): boolean {
  if (start === code.length) return true;
  if (/^[;},:]$/.test(code.at(-1)!.text)) return !/^(do|=|\])$/.test(code[start - 1]?.text ?? '');
  let first = code.length - 1;
  while (first > start && !beginsLine(code[first]!)) first--;
  return looksLikeMacro(code[first]!.text) && /^[;{})]$/.test(code[first - 1]?.text ?? ';');
}

export function preprocess(tokens: Token[]): Preprocessed {
  const result: Preprocessed = { code: [], includes: [], macros: [] };
  const { code } = result;
  const open: Conditional[] = [];
  let state: State = 'live';
  let depth = 0;
  let guard: string | undefined;
  for (let at = 0; at < tokens.length;) {
    const token = tokens[at++]!;
    if (token.text !== '#' || !beginsLine(token)) {
      if (state !== 'live') continue;
      code.push(token);
      if (token.kind === 'sign') depth += '({['.includes(token.text) ? 1 : ')}]'.includes(token.text) ? -1 : 0;
      continue;
    }
    const start = at;
    while (at < tokens.length && !beginsLine(tokens[at]!)) at++;
    const directive = at > start ? tokens[start]!.text : '';
    const rest = tokens.slice(start + 1, at);
    if (/^(if|el)/.test(directive)) {
      if (directive.startsWith('if')) open.push({ outer: state, rest: state, start: code.length, depth });
      const branch = open.at(-1);
      if (!branch) continue;
      if (branch.rest === 'live' && (depth !== branch.depth || !endsWhole(code, branch.start)))
        branch.rest = 'clashing';
      const constant = rest.length === 1 ? rest[0]!.text : '';
      state = constant === '0' ? 'dead' : branch.rest;
      if (constant === '1') branch.rest = 'dead';
    } else if (directive === 'endif') state = open.pop()?.outer ?? state;
    else if (state === 'dead') continue;
    else if (directive === 'define' && rest[0]?.kind === 'word') {
      if (rest.length > 1 || rest[0].text !== guard) result.macros.push(macroOf(rest));
    } else if (/^(include|import)/.test(directive)) {
      const specifier = includedBy(rest);
      if (specifier) result.includes.push({ specifier, line: token.line });
    }
    guard = directive === 'ifndef' ? rest[0]?.text : undefined;
  }
  return result;
}
