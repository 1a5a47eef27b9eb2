// Parses a file into top-level statements, so that a syntax error costs only the declaration that it is in.
import type { ts as TS } from 'ts-morph';
import { allowTokens, ts } from './compiler';
import { Lines } from './lines';
import { isNestedTooDeeply } from './nesting';
import { SAMPLE } from './sample';

/** A statement, and the stretch of the file that it was parsed from. */
export interface Piece {
  statement: TS.Statement;
  source: TS.SourceFile;
  lines: Lines;
  /** The lines of the file before that stretch. */
  linesBefore: number;
}

export interface ParsedFile {
  pieces: Piece[];
  firstError?: { line: number; message: string };
}

const DECLARATION_START =
  /^(?=(?:export|import|function|async|class|abstract|const|let|var|interface|type|enum)\s|@\w)/m;

/** The parser tries some brackets in two ways, so nested ones can take it exponential time. */
const TOKENS_PER_CHARACTER = 4;

function parseText(path: string, text: string): TS.SourceFile {
  const kind = /\.[cm]?ts$/i.test(path) ? ts.ScriptKind.TS : ts.ScriptKind.TSX;
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  allowTokens(text.length * TOKENS_PER_CHARACTER + 10_000);
  try {
    const source = ts.createSourceFile(path, text, options, false, kind);
    if (isNestedTooDeeply(source)) throw new RangeError('nested too deeply');
    return source;
  } catch (error) {
    // The parser forgets where it found no arrow function only at the end of a file, and would misread the next.
    allowTokens(Infinity);
    ts.createSourceFile(path, '', options);
    throw error;
  } finally {
    allowTokens(Infinity);
  }
}

function piecesOf(source: TS.SourceFile, statements: readonly TS.Statement[], linesBefore: number): Piece[] {
  const lines = new Lines(source);
  return statements.map((statement) => ({ statement, source, lines, linesBefore }));
}

/** An unclosed bracket swallows what follows it, so each unindented declaration is parsed by itself. */
function reparse(path: string, text: string, linesBefore: number): Piece[] {
  const stretches: string[] = [];
  let awaitsClass = false;
  for (const stretch of text.split(DECLARATION_START)) {
    if (awaitsClass) stretches[stretches.length - 1] += stretch;
    else stretches.push(stretch);
    awaitsClass = (awaitsClass || stretch.startsWith('@')) && !/\bclass\s/.test(stretch);
  }
  return stretches.flatMap((stretch) => {
    const source = parseText(path, stretch);
    const pieces = piecesOf(source, source.statements, linesBefore);
    linesBefore += new Lines(source).breaks;
    return pieces;
  });
}

/** V8 takes notes on a function only after its first few calls. */
let samplesLeft = 3;

export function parseFile(path: string, text: string): ParsedFile {
  if (samplesLeft-- > 0) parseText('sample.tsx', SAMPLE);
  const source = parseText(path, text);
  const errors = (source as TS.SourceFile & { parseDiagnostics: TS.DiagnosticWithLocation[] }).parseDiagnostics;
  const [error] = errors;
  if (!error) return { pieces: piecesOf(source, source.statements, 0) };
  const lineAt = (position: number): number => new Lines(source).at(position);
  const lastErrorAt = errors.reduce((last, { start }) => Math.max(last, start), 0);
  const before = source.statements.filter((statement) => statement.end < error.start).slice(0, -1);
  const after = source.statements.filter((statement) => statement.pos > lastErrorAt);
  const start = before.at(-1)?.end ?? 0;
  return {
    pieces: [
      ...piecesOf(source, before, 0),
      ...reparse(path, text.slice(start, after[0]?.pos), lineAt(start)),
      ...piecesOf(source, after, 0),
    ],
    firstError: { line: lineAt(error.start) + 1, message: ts.flattenDiagnosticMessageText(error.messageText, ' ') },
  };
}
