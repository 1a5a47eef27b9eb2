// The scripts of a component. What they declare is local to it, and what they export stands for it.
import type { ts as TS } from 'ts-morph';
import { type ExprId, type LocalExpr, UNKNOWN_EXPR } from '../../model/expressions';
import { lowerClass } from '../typescript/classes';
import { ts } from '../typescript/compiler';
import { declaredNames } from '../typescript/declarations';
import { lowerValue } from '../typescript/expressions';
import { lowerExportList, lowerImport } from '../typescript/imports';
import type { Piece } from '../typescript/parse';
import { hoist, lowerHoisted } from '../typescript/statements';
import { hasModifier } from '../typescript/syntax';
import { type Code, countLineBreaks } from './code';
import type { ComponentLowering } from './lowering';
import { attributeOf, type Element } from './markup';

export interface Script {
  pieces: Piece[];
  /** Other files can import what it exports. In Svelte's main script, `export` declares a property. */
  isModule: boolean;
}

const SCRIPTS = /(<script\b(?:"[^"]*"|[^<">])*>)([^]*?)(?:<\/script>|$)|^(\s*---)([^]*?)\n---/g;

/** For markup that is not read, or is broken. */
export function scriptsByPattern(cx: ComponentLowering, text: string): Script[] {
  const scripts: Script[] = [];
  const code: Code = { text: '', line: 1 };
  let counted = 0;
  for (const { 0: whole, 1: tag, 2: script, 3: fence, 4: frontMatter, index } of text.matchAll(SCRIPTS)) {
    if (tag && (/\btype="[^"]*json"/.test(tag) || !whole.endsWith('</script>'))) continue;
    code.line += countLineBreaks(text.slice(counted, (counted = index + (tag ?? fence)!.length)));
    code.text = (script ?? frontMatter)!;
    scripts.push({ pieces: cx.parse(code, /\blang=.[jt]sx/.test(tag ?? '') ? 'tsx' : 'ts'), isModule: true });
  }
  return scripts;
}

export function scriptOf(cx: ComponentLowering, element: Element, isModule: boolean): Script {
  const valueOf = (name: string): Code | undefined => attributeOf(element, name)?.value;
  const language = valueOf('lang')?.text ?? 'js';
  const source = valueOf('src');
  const generics = valueOf('generic') ?? valueOf('generics');
  if (generics) cx.bindSignature(generics, '<', '>()');
  if (source?.text.startsWith('.')) {
    const text = `import script from ${JSON.stringify(source.text)}; export default script`;
    return { pieces: cx.parse({ text, line: source.line }), isModule };
  }
  const isCode = /^([jt]sx?|typescript|javascript|babel)$/.test(language) && !valueOf('type')?.text.includes('json');
  const extension = /^(ts|typescript)$/.test(language) ? 'ts' : 'tsx';
  return { pieces: isCode && element.content ? cx.parse(element.content, extension) : [], isModule };
}

function exportLocal({ builder, locals }: ComponentLowering, local: string, name: string, fingerprint: string): void {
  const value = locals.find(local)?.declared;
  const type = locals.findType(local);
  if (value === undefined && type === undefined) return builder.export(name, builder.name(local), local);
  const hidden = `export as ${name}`;
  const declared = type === undefined ? undefined : (builder.expr(type) as LocalExpr).value;
  const declares =
    declared !== undefined && /^(alias|class|shape)$/.test(builder.expr(declared).kind) ? [declared] : undefined;
  builder.slots.set(hidden, { name: hidden, node: builder.owner, own: true, value, declares });
  builder.offerName(hidden, fingerprint);
  builder.export(name, builder.name(hidden), hidden);
}

function lowerExports(cx: ComponentLowering, statement: TS.Statement, fingerprint: string): void {
  if (ts.isExportDeclaration(statement)) {
    const { moduleSpecifier, exportClause } = statement;
    if (moduleSpecifier || !exportClause || !ts.isNamedExports(exportClause)) return lowerExportList(cx, statement);
    for (const { name, propertyName = name } of exportClause.elements)
      exportLocal(cx, propertyName.text, name.text, fingerprint);
  } else if (hasModifier(statement, ts.SyntaxKind.ExportKeyword) && !isDefault(statement)) {
    for (const name of declaredNames(statement)) exportLocal(cx, name, name, fingerprint);
  }
}

function isDefault(statement: TS.Statement): boolean {
  return hasModifier(statement, ts.SyntaxKind.DefaultKeyword);
}

/** Yields the default export. `fingerprint` changes with any part of the file. */
export function lowerScripts(cx: ComponentLowering, scripts: readonly Script[], fingerprint: string): ExprId {
  const pieces = scripts.flatMap((script) => script.pieces);
  for (cx.piece of pieces) {
    const { statement } = cx.piece;
    if (ts.isImportDeclaration(statement)) lowerImport(cx, statement);
    else hoist(cx, [statement]);
  }
  let exported = UNKNOWN_EXPR;
  for (cx.piece of pieces) {
    const { statement } = cx.piece;
    if (ts.isExportAssignment(statement)) exported = lowerValue(cx, statement.expression);
    else if (ts.isClassDeclaration(statement) && isDefault(statement)) exported = lowerClass(cx, statement);
    else lowerHoisted(cx, [statement]);
  }
  for (const script of scripts)
    if (script.isModule) for (cx.piece of script.pieces) lowerExports(cx, cx.piece.statement, fingerprint);
  return exported;
}

/** Where the template is not read, it is taken to use every imported name. */
export function readAllImports({ builder }: ComponentLowering): void {
  const lines = new Map(builder.facts.imports.toReversed().map(({ specifier, line }) => [specifier, line]));
  for (const { name, alias } of builder.slots.values()) {
    const imported = alias === undefined ? undefined : builder.expr(alias);
    if (imported?.kind === 'import') builder.site('read', builder.name(name), lines.get(imported.specifier)!);
  }
}
