// Takes the preprocessor's lines out of the tokens. No configuration is known, so all branches that can stand together stay.
import { MODULE } from './keys';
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
  /** The specifier of the module that the file is, or is a part of. */
  module?: string;
  /** The code of branches that cannot stand beside the first. */
  setAside: Token[];
}

/** `dead` is never compiled. `clashing` is an alternative to half a statement, so its code is set aside. */
type State = 'live' | 'clashing' | 'dead';

interface Conditional {
  outer: State;
  /** That of the branches to come. */
  rest: State;
  start: number;
  depth: number;
}

const MODULE_LINE = /^(export)?(module|import)([\w.:]*|<.+>|".+");$/;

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
  if (/^([=:?+]|<<|&&|\|\|)$/.test(code[start]!.text) || code[start - 1]?.text === 'return') return false;
  if (/^[;},:]$/.test(code.at(-1)!.text)) return !/^(do|=|\])$/.test(code[start - 1]?.text ?? '');
  let first = code.length - 1;
  while (first > start && !beginsLine(code[first]!)) first--;
  return looksLikeMacro(code[first]!.text) && /^[;{})]$/.test(code[first - 1]?.text ?? ';');
}

/** Yields the end of a line such as `export module shop;` or `import :cart;`, if one begins here. */
function readModuleLine(tokens: Token[], start: number, result: Preprocessed): number | undefined {
  let end = start + 1;
  while (end < tokens.length && !beginsLine(tokens[end]!)) end++;
  const words = tokens.slice(start, end).map(({ text }) => text);
  const [, isExported, keyword, name = ''] = MODULE_LINE.exec(words.join('')) ?? [];
  if (!keyword) return undefined;
  const { line } = tokens[start]!;
  const primary = result.module?.split(':')[0] ?? MODULE;
  const specifier = /^["<]/.test(name) ? name.replaceAll('"', '') : (name.startsWith(':') ? primary : MODULE) + name;
  if (keyword === 'module' && (isExported || /\w:/.test(name))) result.module = specifier;
  else if (name !== '' && name !== ':private') result.includes.push({ specifier, line });
  return end;
}

export function preprocess(tokens: Token[]): Preprocessed {
  const result: Preprocessed = { code: [], includes: [], macros: [], setAside: [] };
  const { code } = result;
  const open: Conditional[] = [];
  let state: State = 'live';
  let depth = 0;
  let pastDirective = 0;
  let guard: string | undefined;
  for (let at = 0; at < tokens.length;) {
    const token = tokens[at++]!;
    if (token.text !== '#' || !beginsLine(token)) {
      if (state === 'clashing') result.setAside.push(token);
      // Each branch may have had a statement for the one `if`.
      if (state !== 'live' || (token.text === 'else' && at - 1 === pastDirective)) continue;
      const mayBeOfModule = depth === 0 && beginsLine(token) && /^(export|module|import)$/.test(token.text);
      const end = mayBeOfModule ? readModuleLine(tokens, at - 1, result) : undefined;
      if (end === undefined) code.push(token);
      else at = end;
      if (token.kind === 'sign') depth += '({['.includes(token.text) ? 1 : ')}]'.includes(token.text) ? -1 : 0;
      continue;
    }
    const start = at;
    while (at < tokens.length && !beginsLine(tokens[at]!)) at++;
    pastDirective = at;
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
