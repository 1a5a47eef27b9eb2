// Import and re-export statements.
import type { ts as TS } from 'ts-morph';
import type { ExprId } from '../../model/expressions';
import { FILE_NODE } from '../../model/facts';
import { ts } from './compiler';
import { lowerReference } from './expressions';
import type { Lowering } from './lowering';

/** Records an import, and yields the module. */
export function moduleExpr(
  cx: Lowering,
  specifier: string,
  node: TS.Node,
  how: { typeOnly?: boolean; required?: true; bindsNames?: boolean } = {},
): ExprId {
  const line = cx.lineOf(node);
  cx.builder.facts.imports.push({
    specifier,
    line,
    typeOnly: how.typeOnly || undefined,
    bindsNames: how.bindsNames || undefined,
  });
  return cx.builder.add({ kind: 'import', specifier, required: how.required });
}

/** Makes a top-level name stand for something of another module. */
export function declareAlias(cx: Lowering, name: string, alias: ExprId, fingerprint: string): void {
  cx.builder.slots.set(name, { name, node: FILE_NODE, alias });
  cx.builder.offerName(name, fingerprint);
}

/** The name under which the thing that an expression names is known to other files. */
export function exportedNameOf(cx: Lowering, id: ExprId): string | undefined {
  const expr = cx.builder.expr(id);
  if (expr.kind === 'member') return expr.name;
  if (expr.kind !== 'name') return undefined;
  const alias = cx.builder.slots.get(expr.name)?.alias;
  const imported = alias === undefined ? undefined : cx.builder.expr(alias);
  return imported?.kind === 'import' && imported.name && imported.name !== 'default' ? imported.name : expr.name;
}

export function lowerImport(cx: Lowering, node: TS.ImportDeclaration): void {
  if (!ts.isStringLiteral(node.moduleSpecifier)) return;
  const specifier = node.moduleSpecifier.text;
  const clause = node.importClause;
  const bindings = clause?.namedBindings;
  const named = bindings && ts.isNamedImports(bindings) ? bindings.elements : [];
  const namesOnlyTypes = !clause?.name && named.length > 0 && named.every((element) => element.isTypeOnly);
  const module = moduleExpr(cx, specifier, node, {
    typeOnly: clause?.phaseModifier === ts.SyntaxKind.TypeKeyword || namesOnlyTypes,
    bindsNames: clause !== undefined,
  });
  const bind = (local: TS.Identifier, name: string): void =>
    declareAlias(cx, local.text, cx.builder.add({ kind: 'import', specifier, name }), `${specifier} ${name}`);
  if (clause?.name) bind(clause.name, 'default');
  if (bindings && ts.isNamespaceImport(bindings)) declareAlias(cx, bindings.name.text, module, specifier);
  for (const element of named) bind(element.name, (element.propertyName ?? element.name).text);
}

export function lowerImportEquals(cx: Lowering, node: TS.ImportEqualsDeclaration): void {
  const dotted = (name: TS.EntityName): ExprId =>
    ts.isIdentifier(name) ? lowerReference(cx, name) : cx.builder.member(dotted(name.left), name.right.text);
  const reference = node.moduleReference;
  if (!ts.isExternalModuleReference(reference))
    return declareAlias(cx, node.name.text, dotted(reference), cx.textOf(node));
  if (!ts.isStringLiteral(reference.expression)) return;
  const module = moduleExpr(cx, reference.expression.text, node, { required: true, typeOnly: node.isTypeOnly });
  declareAlias(cx, node.name.text, module, cx.textOf(node));
}

export function passOn(cx: Lowering, specifier: string): void {
  cx.builder.facts.stars.push(specifier);
  cx.builder.offers.add(cx.builder.keys.export('*'), specifier);
}

export function lowerExportList(cx: Lowering, node: TS.ExportDeclaration): void {
  const { builder } = cx;
  const clause = node.exportClause;
  const named = clause && ts.isNamedExports(clause) ? clause.elements : [];
  const specifier =
    node.moduleSpecifier && ts.isStringLiteral(node.moduleSpecifier) ? node.moduleSpecifier.text : undefined;
  if (specifier !== undefined) {
    const typeOnly = node.isTypeOnly || (named.length > 0 && named.every((element) => element.isTypeOnly));
    const module = moduleExpr(cx, specifier, node, { typeOnly });
    if (!clause) passOn(cx, specifier);
    else if (ts.isNamespaceExport(clause)) builder.export(clause.name.text, module, specifier);
  }
  for (const element of named) {
    const name = (element.propertyName ?? element.name).text;
    const expr = specifier === undefined ? builder.name(name) : builder.add({ kind: 'import', specifier, name });
    builder.export(element.name.text, expr, `${specifier} ${name}`);
  }
}
