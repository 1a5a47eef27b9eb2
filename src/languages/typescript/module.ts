// The front end for TypeScript and JavaScript: one file's top-level statements. No syntax tree outlives this call.
import type { ts as TS } from 'ts-morph';
import { WHOLE_EXPORT } from '../../model/facts';
import type { FactsBuilder } from '../facts-builder';
import { lowerAddedMethod } from './added-methods';
import { lowerExportsAssignment } from './commonjs';
import { loadCompiler, ts } from './compiler';
import { declaredNames, exportValue, lowerDeclaration } from './declarations';
import { lowerExportList, lowerImport, lowerImportEquals } from './imports';
import { Lowering } from './lowering';
import { markGlobal } from './namespaces';
import { markAppConfig } from './nuxt';
import { parseFile } from './parse';
import { lowerStatements } from './statements';
import { hasModifier } from './syntax';

function lowerTopLevel(cx: Lowering, statement: TS.Statement): void {
  if (ts.isExportDeclaration(statement)) return lowerExportList(cx, statement);
  if (ts.isExportAssignment(statement))
    return exportValue(cx, statement.isExportEquals ? WHOLE_EXPORT : 'default', statement.expression, statement);
  if (ts.isImportEqualsDeclaration(statement)) return lowerImportEquals(cx, statement);
  if (ts.isExpressionStatement(statement) && (lowerExportsAssignment(cx, statement) || lowerAddedMethod(cx, statement)))
    return;
  if (!lowerDeclaration(cx, statement, cx.builder.slots)) cx.locals.inBlock(() => lowerStatements(cx, [statement]));
}

function exportDeclared({ builder }: Lowering, statement: TS.Statement): void {
  const isDefault = hasModifier(statement, ts.SyntaxKind.DefaultKeyword);
  const names = ts.isImportEqualsDeclaration(statement) ? [statement.name.text] : declaredNames(statement);
  for (const name of names) builder.export(isDefault ? 'default' : name, builder.name(name), name);
}

export function lowerTypeScript(builder: FactsBuilder, text: string): void {
  loadCompiler();
  const { pieces, firstError } = parseFile(builder.path, text);
  if (firstError) builder.problem(`syntax error: ${firstError.message}`, firstError.line);
  const cx = new Lowering(builder);
  const isAmbient = /\.d\.[cm]?ts$/i.test(builder.path) && !pieces.some(({ source }) => ts.isExternalModule(source));
  // Imports hold for the whole file, wherever they stand.
  for (cx.piece of pieces) if (ts.isImportDeclaration(cx.piece.statement)) lowerImport(cx, cx.piece.statement);
  for (cx.piece of pieces) {
    const { statement } = cx.piece;
    lowerTopLevel(cx, statement);
    if (hasModifier(statement, ts.SyntaxKind.ExportKeyword)) exportDeclared(cx, statement);
    if (isAmbient) markGlobal(cx, statement);
  }
  for (const step of cx.atEnd) step();
  markAppConfig(builder);
}
