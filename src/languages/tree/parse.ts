// Parses a file with tree-sitter, so that a syntax error costs only the declaration that it is in.
import type { Tree, TreeCursor } from 'web-tree-sitter';
import { MOST_NESTING } from '../../model/limits';
import type { FactsBuilder } from '../facts-builder';
import { type Grammar, type GrammarName, grammarNamed } from './grammars';
import { SourceText, Syntax } from './syntax';

export const ERROR = 'ERROR';

/** The parser reports after each hundred steps, and an ordinary file takes about one step for each character. */
const REPORTS_PER_CHARACTER = 0.25;

export interface ParsedTree {
  root: Syntax;
  /** The line of the first syntax error. */
  errorLine?: number;
}

class Copier {
  constructor(
    private readonly grammar: Grammar,
    private readonly source: SourceText,
    private readonly cursor: TreeCursor,
    private readonly offset: number,
  ) {}

  copy(type: string, depth: number): Syntax {
    if (depth > MOST_NESTING) throw new RangeError('nested too deeply');
    const { cursor, grammar, offset } = this;
    const field = grammar.fields[cursor.currentFieldId];
    const node = new Syntax(this.source, type, field, cursor.startIndex + offset, cursor.endIndex + offset);
    if (type === 'identifier' || !cursor.gotoFirstChild()) return node;
    let children: Syntax[] | undefined;
    let tokens: string[] | undefined;
    do {
      const id = cursor.nodeTypeId;
      const isError = id >= grammar.types.length;
      const inner = isError ? ERROR : grammar.types[id];
      if (inner === undefined) continue;
      if (isError || grammar.isNamed[id]) (children ??= []).push(this.copy(inner, depth + 1));
      else (tokens ??= []).push(inner);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    if (children) node.children = children;
    if (tokens) node.tokens = tokens;
    return node;
  }
}

/** Where the first error begins, and where the last top-level statement with one ends. */
function brokenStretch({ rootNode }: Tree): [start: number, end: number] | undefined {
  if (!rootNode.hasError) return undefined;
  let first = rootNode;
  for (let inner; !first.isError && (inner = first.children.find((child) => child.hasError));) first = inner;
  const last = rootNode.isError ? undefined : rootNode.children.findLast((child) => child.hasError);
  return [first.startIndex, (last ?? rootNode).endIndex];
}

function parseStretch(
  grammar: Grammar,
  source: SourceText,
  start: number,
  end: number,
  parsed = source.text,
): { root: Syntax; broken?: [start: number, end: number] } {
  let reportsLeft = (end - start) * REPORTS_PER_CHARACTER + 1000;
  const tree = grammar.parser.parse(parsed.slice(start, end), null, { progressCallback: () => --reportsLeft < 0 });
  if (!tree) {
    grammar.parser.reset();
    throw new RangeError('too many attempts to parse');
  }
  const cursor = tree.walk();
  try {
    return { root: new Copier(grammar, source, cursor, start).copy(cursor.nodeType, 0), broken: brokenStretch(tree) };
  } finally {
    cursor.delete();
    tree.delete();
  }
}

/**
 * An unclosed bracket swallows what follows it. So the broken part is cut wherever `declarationStart` matches, and each
 * piece is parsed by itself. `parsed` is the text as the grammar is to see it, of the same length.
 */
export function parseTree(name: GrammarName, text: string, declarationStart?: RegExp, parsed = text): ParsedTree {
  const grammar = grammarNamed(name);
  const source = new SourceText(text);
  const { root, broken } = parseStretch(grammar, source, 0, text.length, parsed);
  if (!broken) return { root };
  let errorLine: number | undefined;
  if (declarationStart) {
    const isWhole = root.type !== ERROR;
    const before = isWhole ? root.children.filter(({ end }) => end < broken[0]).slice(0, -1) : [];
    // A grammar may give a signature and its body as siblings.
    while (before.length > 0 && !text.slice(before.at(-1)!.end, root.children[before.length]!.start).includes('\n'))
      before.pop();
    const after = isWhole ? root.children.filter(({ start }) => start > broken[1]) : [];
    let start = before.at(-1)?.end ?? 0;
    const middle = text
      .slice(start, after[0]?.start)
      .split(declarationStart)
      .flatMap(({ length }) => {
        const piece = parseStretch(grammar, source, start, start + length, parsed);
        if (piece.broken) errorLine ??= source.lineAt(start + piece.broken[0]);
        start += length;
        return piece.root.children;
      });
    root.children = [...before, ...middle, ...after];
  }
  return { root, errorLine: errorLine ?? source.lineAt(broken[0]) };
}

/** Parses code that the grammar left as tokens, and that begins on `line`. Undefined unless it is valid. */
export function parseSnippet(name: GrammarName, text: string, line: number): Syntax | undefined {
  const { root, broken } = parseStretch(grammarNamed(name), new SourceText(text, line), 0, text.length);
  return broken ? undefined : root;
}

/** As `parseTree`, and reports a syntax error as the file's problem. */
export function parseFile(
  builder: FactsBuilder,
  name: GrammarName,
  text: string,
  declarationStart?: RegExp,
  parsed?: string,
): Syntax {
  const { root, errorLine } = parseTree(name, text, declarationStart, parsed);
  if (errorLine !== undefined) builder.problem('syntax error', errorLine);
  return root;
}
