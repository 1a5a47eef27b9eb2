// Top-level `require` and assignments to `exports`, lowered as the imports and exports that they are.
import type { ts as TS } from 'ts-morph';
import { WHOLE_EXPORT } from '../../model/facts';
import { ts } from './compiler';
import { declareValue, exportValue } from './declarations';
import { lowerReference } from './expressions';
import { declareAlias, moduleExpr, passOn } from './imports';
import type { Lowering } from './lowering';
import { lowerPropertyValue } from './objects';
import { isModuleExports, isNamed, nameOf, requiredSpecifier, unwrap } from './syntax';

function isRequired(node: TS.Expression): boolean {
  return ts.isPropertyAccessExpression(node) ? isRequired(node.expression) : requiredSpecifier(node) !== undefined;
}

/** Lowers `const x = require(…)` in its forms; false if the declaration is something else. */
export function lowerRequire(cx: Lowering, node: TS.VariableDeclaration): boolean {
  const { name, initializer } = node;
  if (!initializer || !isRequired(unwrap(initializer))) return false;
  const isFlat =
    ts.isIdentifier(name) ||
    (ts.isObjectBindingPattern(name) && name.elements.every((one) => ts.isIdentifier(one.name) && !one.dotDotDotToken));
  if (!isFlat) return false;
  const module = lowerReference(cx, unwrap(initializer));
  if (ts.isIdentifier(name)) declareAlias(cx, name.text, module, cx.textOf(node));
  else {
    for (const element of name.elements) {
      const key = nameOf(element.propertyName ?? element.name) ?? '';
      declareAlias(cx, nameOf(element.name)!, cx.builder.member(module, key), cx.textOf(node));
    }
  }
  return true;
}

function lowerExportedProperty(cx: Lowering, property: TS.ObjectLiteralElementLike): void {
  const { builder } = cx;
  const name = nameOf(property.name);
  const passed = ts.isSpreadAssignment(property) ? requiredSpecifier(property.expression) : undefined;
  if (passed !== undefined) {
    moduleExpr(cx, passed, property);
    passOn(cx, passed);
  } else if (!name) lowerPropertyValue(cx, property, undefined, undefined);
  else if (ts.isShorthandPropertyAssignment(property)) builder.export(name, builder.name(name), name);
  else if (ts.isPropertyAssignment(property)) exportValue(cx, name, property.initializer, property);
  else
    builder.export(
      name,
      declareValue(cx, name, 'function', property, () => lowerPropertyValue(cx, property, undefined, undefined)),
      name,
    );
}

/** Lowers `module.exports = …` and `exports.name = …`; false if the statement is something else. */
export function lowerExportsAssignment(cx: Lowering, statement: TS.ExpressionStatement): boolean {
  const node = statement.expression;
  if (!ts.isBinaryExpression(node) || node.operatorToken.kind !== ts.SyntaxKind.EqualsToken) return false;
  const { left } = node;
  let right = node.right;
  // `exports = module.exports = x` and its mirror image.
  const isExports = (side: TS.Node): boolean => isModuleExports(side) || isNamed(side, 'exports');
  if (isExports(left) && ts.isBinaryExpression(right) && isExports(right.left)) right = right.right;
  else if (ts.isPropertyAccessExpression(left) && isExports(left.expression)) {
    // Compiled code opens with `exports.a = exports.b = void 0`.
    if (ts.isVoidExpression(right) || (ts.isBinaryExpression(right) && /=\s*void 0$/.test(cx.textOf(right))))
      return true;
    exportValue(cx, left.name.text, right, statement);
    return true;
  } else if (!isModuleExports(left)) return false;
  if (ts.isObjectLiteralExpression(right)) right.properties.forEach((property) => lowerExportedProperty(cx, property));
  else exportValue(cx, WHOLE_EXPORT, right, statement);
  return true;
}
