// The names and the source of a graph as tokens. A one-off question reads the files and keeps only the lines that it
// needs; a live engine keeps all, and reads a file again when its version changes.
import { following, type Edit } from '../../graph/following';
import type { Graph } from '../../graph/graph';
import { ownName } from '../../graph/structure';
import { groupBy } from '../../model/collections';
import type { GraphNode } from '../../model/graph';
import { splitLines } from '../line-owners';
import { Sheet } from './sheet';
import type { TermFinder } from './terms';
import { Vocabulary, type Rows } from './tokens';

export type ReadSource = (file: string) => string | undefined;

export interface VersionedSources {
  /** The version that the graph was made from. */
  versionOf(file: string): string | undefined;
  /** The file as it is now, which may be another. */
  read(file: string): { text: string; version: string } | undefined;
}

export interface SheetTokens {
  /** Row 2i is the own name of node i, and row 2i + 1 its whole name. The row after them is the path. */
  names: Rows;
  /** The last line first. A comment has the number of the code that follows it. */
  lines: Rows | undefined;
}

const always = (): boolean => true;
const COMMENT_LINE = /^\s*(\/\/|\/?\*)/;
/** Tokens of deleted text stay in the vocabulary, until it has grown so much that all is read anew. */
const MOST_GROWTH = { factor: 1.25, tokens: 5_000 };

class TextIndex {
  vocabulary = new Vocabulary();
  readonly sheets = new Map<string, Sheet>();
  private sources: VersionedSources | undefined;
  private mostTokens = Infinity;

  constructor(private readonly graph: Graph) {}

  tokensOf(sheet: Sheet, finder: TermFinder, read: ReadSource): SheetTokens {
    if (this.sources) return this.keptTokensOf(sheet, this.sources);
    const isWanted = (text: string): boolean => finder.mayOccurIn(text);
    const text = (sheet.hasSource && read(sheet.file)) || '';
    return { names: this.nameRows(sheet, isWanted), lines: isWanted(text) ? this.lineRows(text, isWanted) : undefined };
  }

  /** From now on all lines are kept. Does nothing where they are already. */
  *keepAll(sources: VersionedSources): Generator<void> {
    if (this.sources && this.vocabulary.tokens.length <= this.mostTokens) return;
    if (this.sources) {
      this.vocabulary = new Vocabulary();
      this.sheets.clear();
      this.follow({ removed: [], added: [...this.graph.allParts()] });
    }
    this.sources = sources;
    for (const file of [...this.sheets.keys()]) {
      const sheet = textIndex(this.graph).sheets.get(file);
      if (sheet && this.keptTokensOf(sheet, sources).lines) sheet.owners(this.graph);
      yield;
    }
    this.mostTokens = this.vocabulary.tokens.length * MOST_GROWTH.factor + MOST_GROWTH.tokens;
  }

  follow({ removed, added }: Edit): this {
    const gone = new Set(removed.flatMap(({ nodes }) => nodes));
    const fileOf = ({ file }: GraphNode): string | undefined => file;
    const come = groupBy(
      added.flatMap(({ nodes }) => nodes),
      fileOf,
    );
    for (const file of new Set([...Array.from(gone, fileOf), ...come.keys()])) {
      if (file === undefined) continue;
      const old = this.sheets.get(file);
      const nodes = (old?.nodes.filter((node) => !gone.has(node)) ?? []).concat(come.get(file) ?? []);
      if (nodes.length === 0) this.sheets.delete(file);
      else this.sheets.set(file, Object.assign(new Sheet(file, nodes), { kept: old?.kept }));
    }
    return this;
  }

  private keptTokensOf(sheet: Sheet, sources: VersionedSources): SheetTokens {
    if (!sheet.kept || sheet.kept.version !== sources.versionOf(sheet.file)) {
      const source = sheet.hasSource ? sources.read(sheet.file) : undefined;
      sheet.kept = source && { version: source.version, lines: this.lineRows(source.text, always) };
    }
    return { names: (sheet.names ??= this.nameRows(sheet, always)), lines: sheet.kept?.lines };
  }

  private nameRows({ file, nodes }: Sheet, isWanted: (name: string) => boolean): Rows {
    const rows: number[] = [];
    nodes.forEach((node, i) => {
      if (!isWanted(node.name)) return;
      this.vocabulary.addRow(rows, ownName(node), 2 * i);
      this.vocabulary.addRow(rows, node.name, 2 * i + 1);
    });
    if (isWanted(file)) this.vocabulary.addRow(rows, file, 2 * nodes.length);
    return this.vocabulary.pack(rows);
  }

  private lineRows(text: string, isWanted: (line: string) => boolean): Rows {
    const lines = splitLines(text);
    const rows: number[] = [];
    for (let line = lines.length, codeLine = line; line > 0; line--) {
      const content = lines[line - 1]!;
      if (!COMMENT_LINE.test(content)) codeLine = line;
      if (isWanted(content)) this.vocabulary.addRow(rows, content, codeLine);
    }
    return this.vocabulary.pack(rows);
  }
}

export const textIndex = following(
  (graph) => new TextIndex(graph).follow({ removed: [], added: [...graph.allParts()] }),
  (index, edit) => index.follow(edit),
);
