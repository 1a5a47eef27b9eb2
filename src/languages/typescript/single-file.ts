// Vue, Svelte and Astro files: one component, which owns the code of its scripts and uses all that they import.
import { posix } from 'node:path';
import type { FactsBuilder } from '../facts-builder';
import { ts } from './compiler';
import { lowerValue } from './expressions';
import { lowerImport } from './imports';
import { Lowering } from './lowering';
import { parseReporting } from './module';
import { lowerStatements } from './statements';

const SCRIPTS = /(<script\b(?:"[^"]*"|[^<">])*>)([^]*?)(?:<\/script>|$)|^(\s*---)([^]*?)\n---/g;

/** The scripts alone, each on its own lines. */
function scriptsOf(text: string): string {
  let code = '';
  let end = 0;
  for (const { 0: whole, 1: tag, 2: script, 3: fence, 4: frontMatter, index } of text.matchAll(SCRIPTS)) {
    const isData = /\btype="[^"]*json"/.test(tag ?? '');
    if (isData || (tag && !whole.endsWith('</script>'))) continue;
    const start = index + (tag ?? fence)!.length;
    code += `${text.slice(end, start).replace(/[^\n]+/g, '')}${script ?? frontMatter};`;
    end = Math.min(start + (script ?? frontMatter)!.length, index + whole.length);
  }
  return code;
}

export function lowerSingleFileComponent(builder: FactsBuilder, text: string): void {
  const pieces = parseReporting(builder, scriptsOf(text), `${builder.path}.ts`);
  const cx = new Lowering(builder);
  const name = posix.basename(builder.path).replace(/\.[^.]*$/, '');
  const node = builder.declare(name, 'variable', 1, text.trimEnd().split('\n').length);
  const hidden = `export ${name}`;
  builder.slots.set(hidden, { name: hidden, node, own: true });
  builder.offerName(hidden, name);
  builder.export('default', builder.name(hidden), name);
  builder.within(node, () => {
    for (cx.piece of pieces) {
      const { statement } = cx.piece;
      if (!ts.isImportDeclaration(statement)) continue;
      const known = new Set(builder.slots.keys());
      lowerImport(cx, statement);
      // The template is not read, so it is taken to use every name.
      for (const imported of builder.slots.keys())
        if (!known.has(imported)) cx.site('read', builder.name(imported), statement);
    }
    for (cx.piece of pieces) {
      const { statement } = cx.piece;
      if (ts.isExportAssignment(statement)) lowerValue(cx, statement.expression);
      else lowerStatements(cx, [statement]);
    }
  });
}
