// C#.
import type { FactsBuilder } from '../facts-builder';
import type { FrontEnd } from '../front-end';
import { ANNOTATIONS } from './annotations';
import { CALLS } from './calls';
import { EXPRESSIONS } from './expressions';
import { CSharpLowering } from './lowering';
import { lowerNamespaceBody } from './namespaces';
import { parse } from './parse';
import { lowerProjectFile } from './project-file';
import { STATEMENTS } from './statements';
import { markTests } from './tests';

const TABLES = { code: { ...EXPRESSIONS, ...CALLS, ...STATEMENTS }, types: ANNOTATIONS };

function lower(builder: FactsBuilder, text: string): void {
  const root = parse(builder, text);
  const cx = new CSharpLowering(builder, TABLES);
  lowerNamespaceBody(cx, root.children);
  markTests(root, builder.facts.declarations);
  builder.setScope(cx.scope);
}

export const CSHARP: FrontEnd[] = [
  { files: /\.cs$/i, isSource: true, grammars: ['csharp'], lower },
  { files: /\.csproj$|(^|\/)Directory\.Build\.(props|targets)$/i, isSource: false, lower: lowerProjectFile },
];
