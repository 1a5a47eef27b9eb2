// The names that Svelte declares without a declaration: `$store`, and what `$:` assigns to.
import type { ts as TS } from 'ts-morph';
import type { ExprId } from '../../model/expressions';
import { declareLocal } from '../typescript/bindings';
import { ts } from '../typescript/compiler';
import { declaredNames } from '../typescript/declarations';
import { hasModifier, unwrap } from '../typescript/syntax';
import type { ComponentLowering } from './lowering';
import type { Script } from './scripts';

const RUNE = /^\$(state|derived|effect|props|bindable|inspect|host)$/;

/** `$name` stands for the store itself, to which the table of library types gives the members of its value. */
export function storeBehind({ builder, locals }: ComponentLowering, name: string): ExprId | undefined {
  if (!name.startsWith('$') || RUNE.test(name)) return undefined;
  const store = name.slice(1);
  return locals.find(store) || builder.slots.has(store) ? locals.read(store) : undefined;
}

function assignedNames(target: TS.Node): string[] {
  if (ts.isIdentifier(target)) return [target.text];
  if (ts.isShorthandPropertyAssignment(target)) return [target.name.text];
  if (ts.isPropertyAssignment(target)) return assignedNames(target.initializer);
  if (ts.isSpreadAssignment(target) || ts.isSpreadElement(target)) return assignedNames(target.expression);
  if (ts.isObjectLiteralExpression(target)) return target.properties.flatMap(assignedNames);
  if (ts.isArrayLiteralExpression(target)) return target.elements.flatMap(assignedNames);
  const isAssignment = ts.isBinaryExpression(target) && target.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  return isAssignment ? assignedNames(target.left) : [];
}

/** Call it first, so that a true declaration of the same name replaces this one. */
export function declareReactiveNames(cx: ComponentLowering, scripts: readonly Script[]): void {
  for (const { statement } of scripts.flatMap(({ pieces }) => pieces)) {
    if (!ts.isLabeledStatement(statement) || statement.label.text !== '$') continue;
    const expression = ts.isExpressionStatement(statement.statement) && unwrap(statement.statement.expression);
    if (!expression || !ts.isBinaryExpression(expression)) continue;
    for (const name of assignedNames(expression))
      if (!name.startsWith('$')) declareLocal(cx, name, { isMutable: true });
  }
}

/** The names that a parent can reach through `bind:this`. */
export function exposedNames(scripts: readonly Script[]): string[] {
  return scripts
    .flatMap(({ pieces, isModule }) => (isModule ? [] : pieces))
    .flatMap(({ statement }) => {
      const list = ts.isExportDeclaration(statement) ? statement.exportClause : undefined;
      if (list && ts.isNamedExports(list)) return list.elements.map(({ name }) => name.text);
      return hasModifier(statement, ts.SyntaxKind.ExportKeyword) ? declaredNames(statement) : [];
    });
}
