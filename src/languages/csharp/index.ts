// C#.
import type { FactsBuilder } from '../facts-builder';
import type { FrontEnd } from '../front-end';
import { parseTree } from '../tree/parse';
import type { Syntax } from '../tree/syntax';
import { withoutBrokenMembers } from '../tree/unbalanced';
import { ANNOTATIONS } from './annotations';
import { CALLS } from './calls';
import { EXPRESSIONS } from './expressions';
import { CSharpLowering } from './lowering';
import { lowerNamespaceBody } from './namespaces';
import { COMMENT_OR_TEXT, withoutNewerSyntax } from './newer-syntax';
import { withoutDirectives } from './preprocessor';
import { lowerProjectFile } from './project-file';
import { STATEMENTS } from './statements';

const TABLES = { code: { ...EXPRESSIONS, ...CALLS, ...STATEMENTS }, types: ANNOTATIONS };
const BRACES = {
  commentOrText: COMMENT_OR_TEXT,
  containerHeader: /(?<![\w.]|[:,]\s*)(namespace|class|struct|interface|record)\s+\w/,
};
/** While a name is being typed. The parser would take the next member for it. */
const DANGLING_DOT = /\.(?<!\.\.)(?=\s*[});])/g;

function parse(builder: FactsBuilder, written: string): Syntax {
  const text = withoutNewerSyntax(withoutDirectives(written));
  const { root, errorLine } = parseTree('csharp', text);
  if (errorLine === undefined) return root;
  builder.problem('syntax error', errorLine);
  const repaired = withoutBrokenMembers(BRACES, text.replace(DANGLING_DOT, ' '));
  return repaired === text ? root : parseTree('csharp', repaired).root;
}

function lower(builder: FactsBuilder, text: string): void {
  const root = parse(builder, text);
  const cx = new CSharpLowering(builder, TABLES);
  lowerNamespaceBody(cx, root.children);
  builder.setScope(cx.scope);
}

export const CSHARP: FrontEnd[] = [
  { files: /\.cs$/i, isSource: true, grammars: ['csharp'], lower },
  { files: /\.csproj$|(^|\/)Directory\.Build\.(props|targets)$/i, isSource: false, lower: lowerProjectFile },
];
