// The files that tell how a Vue or a Svelte app finds names without imports: its settings, and what is generated from them.
import type { ts as TS } from 'ts-morph';
import { UNKNOWN_EXPR } from '../../model/expressions';
import { mark } from '../../model/offers';
import type { FactsBuilder } from '../facts-builder';
import { ts } from './compiler';
import { declareAlias } from './imports';
import type { Lowering } from './lowering';

const CONFIG_FILE = /(^|\/)(nuxt|svelte)\.config\.m?[jt]s$/;
const PLUGIN = /^(unplugin-(vue-components|auto-import)|@sveltejs\/kit)\/vite$/;
const AUTO_IMPORT = /^const ([\w$]+): typeof import\('([^']+)'\)(?:\['([\w$]+)'\]|\.([\w$]+))/;

export function markAppConfig(builder: FactsBuilder): void {
  if (CONFIG_FILE.test(builder.path) || builder.facts.imports.some(({ specifier }) => PLUGIN.test(specifier)))
    builder.mark(mark.appConfig, UNKNOWN_EXPR, builder.path);
}

/** A global that unplugin-auto-import declares for a Vue app is only another name for an export. */
export function lowerAutoImport(cx: Lowering, statement: TS.Statement): boolean {
  const { text } = cx.piece.source;
  if (!ts.isVariableStatement(statement) || !text.slice(0, 400).includes('by unplugin-auto-import')) return false;
  const [whole, local, specifier, quoted, name = quoted] = AUTO_IMPORT.exec(cx.textOf(statement)) ?? [];
  if (!whole || !text.includes("import('vue')")) return false;
  declareAlias(cx, local!, cx.builder.add({ kind: 'import', specifier: specifier!, name }), whole);
  cx.builder.mark(mark.global(local!), cx.builder.name(local!), whole);
  return true;
}
