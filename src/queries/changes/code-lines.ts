// A file's lines without those that cannot change what it does, and its imports apart. Tokens are enough for that.
import jsTokens from 'js-tokens';
import { splitLines } from '../line-owners';

export interface CodeLines {
  /** From index 0. Undefined for a blank line, a comment, and an import that only brings names. */
  lines: (string | undefined)[];
  /** What each imported name stands for. */
  imports: Map<string, string>;
}

const SCRIPT = /\.([cm]?[jt]s|[jt]sx)$/i;
const WITHOUT_MARKUP = /\.[cm]?ts$/i;
/** Comments that a compiler, a bundler or a test runner reads. */
const DIRECTIVE = /@(jsx|ts-|vitest|jest|flow)|<reference|__PURE__/;

/** `words` are the tokens between `import` and `from`. */
function addBindings(imports: Map<string, string>, words: string[], specifier: string): void {
  const [outer = '', inner = ''] = words.join(' ').replace('}', '').split('{');
  const erased = words[0] === 'type' ? 'type' : '';
  for (const [place, clause] of [outer, inner].entries()) {
    for (const binding of clause.split(',').map((part) => part.trim())) {
      const name = binding.split(' ').at(-1)!;
      if (name && binding !== 'type') imports.set(name, [specifier.slice(1, -1), place, erased, binding].join());
    }
  }
}

export function codeLines(path: string, text: string): CodeLines {
  const lines = splitLines(text);
  const imports = new Map<string, string>();
  if (!SCRIPT.test(path)) return { lines: lines.map((line) => (line.trim() ? line : undefined)), imports };
  const code = new Set<number>();
  let open: { words: string[]; lines: number[] } | undefined;
  let [line, importEnd] = [0, -1];
  for (const { type, value } of jsTokens(text, { jsx: !WITHOUT_MARKUP.test(path) as true })) {
    const first = line;
    line += splitLines(value).length - 1;
    const isComment = type.endsWith('Comment') && !DIRECTIVE.test(value);
    if (isComment || type === 'WhiteSpace' || type === 'LineTerminatorSequence') continue;
    if (value === ';' && first === importEnd) continue;
    if (open && type === 'StringLiteral' && open.words.at(-1) === 'from') {
      addBindings(imports, open.words.slice(0, -1), value);
      [open, importEnd] = [undefined, line];
    } else if (open && (type === 'IdentifierName' || /^[{},*]$/.test(value))) {
      open.words.push(value);
      open.lines.push(first);
    } else if (!open && value === 'import' && lines[first]!.startsWith('import')) {
      open = { words: [], lines: [first] };
    } else {
      for (const earlier of open?.lines ?? []) code.add(earlier);
      open = undefined;
      for (let at = first; at <= line; at++) code.add(at);
    }
  }
  return { lines: lines.map((content, at) => (code.has(at) ? content : undefined)), imports };
}
