// Cuts the compiler that ts-morph ships down to what the source uses of it, which is the parser: a tenth of the code,
// and of the time to load it. esbuild cannot do so, since the compiler is one function that exports everything.
import fs from 'node:fs';
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
/** `(…)(Name || (Name = {}))` fills a namespace, and so do `__export(Name, …)` and `Name.member = …`. */
const FILLS = /^__export\((\w+),|^(\w+)\.\w+ = |\((\w+) \|\| \(\3 = \{\}\)\);$/;

/** A module whose export `ts` has the members `names`. */
export function slimCompiler(names) {
  const { ts } = require('ts-morph');
  const inMorph = createRequire(require.resolve('ts-morph'));
  const text = fs.readFileSync(inMorph.resolve('@ts-morph/common/dist/typescript.js'), 'utf8');
  const source = ts.createSourceFile('typescript.js', text, ts.ScriptTarget.Latest, true);
  const { statements } = source.statements[1].expression.expression.expression.body;

  const byName = new Map();
  for (const statement of statements) {
    const declared = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [statement];
    for (const { name } of declared) {
      const owner = name?.text ?? FILLS.exec(statement.getText())?.slice(1).find(Boolean);
      byName.set(owner, [...(byName.get(owner) ?? []), statement]);
    }
  }

  const needed = new Set(names);
  const noteNames = (node) => {
    // A name after a dot or before a colon refers to nothing at the top.
    const isReference = node.parent.name !== node || ts.isShorthandPropertyAssignment(node.parent);
    if (ts.isIdentifier(node) && isReference) needed.add(node.text);
    ts.forEachChild(node, noteNames);
  };
  const kept = new Set();
  for (const name of needed) {
    for (const statement of byName.get(name) ?? []) {
      kept.add(statement);
      noteNames(statement);
    }
  }
  const missing = names.filter((name) => !byName.has(name));
  if (missing.length > 0) throw new Error(`The compiler declares no ${missing.join(', ')}.`);
  const code = statements.filter((statement) => kept.has(statement)).map((statement) => statement.getText());
  const licence = text.slice(0, source.statements[0].getStart());
  return `${licence}'use strict';\n${code.join('\n')}\nexports.ts = { ${names.join(', ')} };\n`;
}
