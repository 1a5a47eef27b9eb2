// The `data` of a SvelteKit page or layout: what the `load` functions beside it and above it return.
import type { ts as TS } from 'ts-morph';
import type { ExprId, LocalExpr } from '../../model/expressions';
import type { FactsBuilder } from '../facts-builder';
import { ts } from '../typescript/compiler';
import { boundNames, hasModifier } from '../typescript/syntax';
import type { ComponentLowering } from './lowering';
import type { Script } from './scripts';

const ROUTE_FILE = /(?:^|\/)routes\/((?:[^/]+\/)*)\+(page|layout)(@[^/]*)?\.svelte$/;

/** Nearest first. Most of these files are not there, and then add nothing. */
function loadFunctions(builder: FactsBuilder): ExprId[] {
  const [, folders, role, reset] = ROUTE_FILE.exec(builder.path) ?? [];
  if (folders === undefined) return [];
  // `+page@` leaves layouts out.
  const layouts = reset ? [] : folders.split('/').map((_, up) => `${'../'.repeat(up) || './'}+layout`);
  return [...new Set([`./+${role}`, ...layouts])]
    .flatMap((stem) => [stem, `${stem}.server`])
    .map((specifier) => builder.add({ kind: 'import', specifier, name: 'load' }));
}

/** In `export let data` or `let { data } = $props()`. */
function dataProperty(statement: TS.Statement): TS.Identifier | undefined {
  if (!ts.isVariableStatement(statement)) return undefined;
  const isExported = hasModifier(statement, ts.SyntaxKind.ExportKeyword);
  const isProps = (node?: TS.Expression): boolean =>
    !!node && ts.isCallExpression(node) && ts.isIdentifier(node.expression) && node.expression.text === '$props';
  return statement.declarationList.declarations
    .flatMap(({ name, initializer }) => (isExported || isProps(initializer) ? boundNames(name) : []))
    .find(({ text }) => text === 'data');
}

/** Call it once the scripts are lowered. It stands in for `./$types`, which is generated and seldom there. */
export function typeRouteData(cx: ComponentLowering, scripts: readonly Script[]): void {
  const { builder } = cx;
  for (cx.piece of scripts.flatMap(({ pieces }) => pieces)) {
    const name = dataProperty(cx.piece.statement);
    const loads = name ? loadFunctions(builder) : [];
    if (loads.length === 0) continue;
    const parts = loads.map((callee) => {
      const result = builder.add({ kind: 'call', callee, args: [], line: 0 });
      return builder.add({ kind: 'typeOf', of: builder.add({ kind: 'await', of: result }) });
    });
    const local = builder.expr(cx.locals.find('data')!.declared) as LocalExpr;
    const stated = local.type ?? (local.value && builder.add({ kind: 'typeOf', of: local.value }));
    local.type = builder.add({ kind: 'intersection', parts: stated ? [stated, ...parts] : parts });
    for (const own of loads.slice(0, 2)) cx.site('read', own, name!);
  }
}
