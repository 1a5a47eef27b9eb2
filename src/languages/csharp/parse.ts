// Parses a file so that a syntax error costs only the member that it is in.
import type { FactsBuilder } from '../facts-builder';
import { parseTree } from '../tree/parse';
import type { Syntax } from '../tree/syntax';
import { type BracedSyntax, withoutBrokenMembers } from '../tree/unbalanced';
import { COMMENT_OR_TEXT, withoutNewerSyntax } from './newer-syntax';
import { withoutDirectives } from './preprocessor';

const BRACES: BracedSyntax = {
  commentOrText: COMMENT_OR_TEXT,
  containerHeader: /(?<![\w.]|[:,]\s*)(namespace|class|struct|interface|record)\s+\w/,
};

function isBroken(declaration: string): boolean {
  return parseTree('csharp', `class C {${declaration}\n}`).errorLine !== undefined;
}

function countDeclarations({ children }: Syntax): number {
  return children.reduce(
    (sum, child) => sum + (child.type.includes('declaration') ? 1 + countDeclarations(child) : 0),
    0,
  );
}

export function parse(builder: FactsBuilder, written: string): Syntax {
  const text = withoutNewerSyntax(withoutDirectives(written));
  const { root, errorLine } = parseTree('csharp', text);
  if (errorLine === undefined) return root;
  builder.problem('syntax error', errorLine);
  const [balanced, emptied] = [BRACES, { ...BRACES, isBroken }].map((syntax) => {
    const repaired = withoutBrokenMembers(syntax, text);
    return repaired === text ? root : parseTree('csharp', repaired).root;
  }) as [Syntax, Syntax];
  // The rest of a broken member is kept where the parser has found its end.
  return countDeclarations(emptied) > countDeclarations(balanced) ? emptied : balanced;
}
