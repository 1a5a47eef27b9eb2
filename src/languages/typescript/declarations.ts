// The declarations that are nodes: those at the top of a file or of a namespace.
import type { ts as TS } from 'ts-morph';
import { type ExprId, type Slot, UNKNOWN_EXPR } from '../../model/expressions';
import { type Declaration, FILE_NODE, WHOLE_EXPORT } from '../../model/facts';
import { type Expectation, stated } from '../walk';
import { destructure } from './bindings';
import { lowerClass } from './classes';
import { lowerRequire } from './commonjs';
import { byKind, ts } from './compiler';
import { lowerCast, lowerReference, lowerValue, noteFilled } from './expressions';
import { lowerFunction } from './functions';
import type { Lowering } from './lowering';
import { lowerNamespace } from './namespaces';
import { lowerObject } from './objects';
import { boundNames, isFunctionValue, isNamed, nameOf, requiredSpecifier, unwrap } from './syntax';
import { lowerAlias, lowerEnum, lowerInterface } from './type-declarations';
import { lowerType } from './types';

type Slots = Map<string, Slot>;
type Handler = (cx: Lowering, node: never, slots: Slots) => void;

/** Declares a node and lowers its content. A class offers its own text, member by member. */
export function declare(
  cx: Lowering,
  slots: Slots,
  name: string,
  kind: Declaration['kind'],
  node: TS.Node,
  fill: (slot: Slot) => void,
): void {
  if (cx.builder.owner === FILE_NODE) cx.builder.offerName(name, ts.isClassDeclaration(node) ? kind : cx.textOf(node));
  const slot = cx.declare(slots, name, kind, node);
  cx.builder.within(slot.node, () => fill(slot));
}

function kindOfValue(node: TS.Expression | undefined): Declaration['kind'] {
  return isFunctionValue(node) ? 'function' : node && ts.isClassExpression(unwrap(node)) ? 'class' : 'variable';
}

function isFreeze(node: TS.Node): node is TS.CallExpression {
  if (!ts.isCallExpression(node) || node.arguments.length !== 1 || !ts.isPropertyAccessExpression(node.expression))
    return false;
  return isNamed(node.expression.expression, 'Object') && node.expression.name.text === 'freeze';
}

/** Like `lowerValue`, but an object or a class here has members that are nodes. */
function lowerInitializer(cx: Lowering, node: TS.Expression, expected: Expectation): ExprId {
  if (ts.isObjectLiteralExpression(node)) return noteFilled(cx, lowerObject(cx, node, expected, true), node, expected);
  if (ts.isClassExpression(node)) return lowerClass(cx, node, true);
  if (ts.isParenthesizedExpression(node)) return lowerInitializer(cx, node.expression, expected);
  if (ts.isAssertionExpression(node)) return lowerCast(cx, node, (cast) => lowerInitializer(cx, node.expression, cast));
  if (isFreeze(node)) return lowerInitializer(cx, node.arguments[0]!, expected);
  if (!ts.isSatisfiesExpression(node)) return lowerValue(cx, node, expected);
  const type = lowerType(cx, node.type);
  return lowerInitializer(cx, node.expression, stated(type));
}

/** Declares what an export statement gives no name in scope, and yields the expression for it. */
export function declareValue(
  cx: Lowering,
  name: string,
  kind: Declaration['kind'],
  node: TS.Node,
  lower: () => ExprId,
): ExprId {
  const { builder } = cx;
  const slots: Slots = new Map();
  declare(cx, slots, name, kind, node, (slot) => (slot.value = lower()));
  // Code in the file cannot name it, so it must not hide a global or an import of the same name.
  const hidden = `export ${name}`;
  builder.slots.set(hidden, { ...slots.get(name)!, name: hidden });
  builder.offerName(hidden, cx.textOf(node));
  return builder.name(hidden);
}

/** Exports an expression: a name is passed on, and anything else is a declaration. */
export function exportValue(cx: Lowering, name: string, value: TS.Expression, node: TS.Node): void {
  const inner = unwrap(value);
  if (ts.isIdentifier(inner) || requiredSpecifier(inner) !== undefined)
    return cx.builder.export(name, lowerReference(cx, inner), cx.textOf(inner));
  const ownName =
    name === WHOLE_EXPORT
      ? ((ts.isFunctionExpression(inner) || ts.isClassExpression(inner) ? inner.name?.text : undefined) ?? 'default')
      : name;
  cx.builder.export(
    name,
    declareValue(cx, ownName, kindOfValue(value), node, () => lowerInitializer(cx, value, undefined)),
    ownName,
  );
}

/** Each name of `const { a, b } = make()` is a node, and each depends on all that the statement does. */
function declarePattern(cx: Lowering, node: TS.VariableDeclaration, span: TS.Node, slots: Slots): void {
  const { builder } = cx;
  const { sites } = builder.facts;
  const names = boundNames(node.name);
  for (const { text } of names) declare(cx, slots, text, 'variable', span, () => {});
  const [first, ...others] = names.map(({ text }) => slots.get(text)!.node);
  const firstSite = sites.length;
  const source = builder.within(first ?? builder.owner, () => {
    const type = node.type && lowerType(cx, node.type);
    const value = node.initializer
      ? (type === undefined ? lowerReference : lowerValue)(cx, node.initializer)
      : UNKNOWN_EXPR;
    return type === undefined ? value : builder.add({ kind: 'local', value, type });
  });
  const common = sites.slice(firstSite);
  for (const owner of others) for (const [use, expr, line] of common) sites.push([use, expr, line, owner]);
  let nextSite = sites.length;
  destructure(cx, node.name, source, ({ text }, value) => {
    const slot = Object.assign(slots.get(text)!, { value });
    for (; nextSite < sites.length; nextSite++)
      sites[nextSite] = [sites[nextSite]![0], sites[nextSite]![1], sites[nextSite]![2], slot.node];
  });
}

function declareVariables(cx: Lowering, statement: TS.VariableStatement, slots: Slots): void {
  const { declarations } = statement.declarationList;
  for (const node of declarations) {
    if (cx.builder.owner === FILE_NODE && lowerRequire(cx, node)) continue;
    const span = declarations.length === 1 ? statement : node;
    if (!ts.isIdentifier(node.name)) declarePattern(cx, node, span, slots);
    else {
      declare(cx, slots, node.name.text, kindOfValue(node.initializer), span, (slot) => {
        const type = (slot.type = node.type && lowerType(cx, node.type));
        if (node.initializer) slot.value = lowerInitializer(cx, node.initializer, stated(type));
      });
    }
  }
}

function named<Node extends TS.DeclarationStatement>(
  kind: Declaration['kind'],
  fill: (cx: Lowering, node: Node, slot: Slot) => void,
): Handler {
  return (cx, node: Node, slots) =>
    declare(cx, slots, nameOf(node.name) ?? 'default', kind, node, (slot) => fill(cx, node, slot));
}

function addMeaning(slot: Slot, type: ExprId): void {
  (slot.declares ??= []).push(type);
}

const handlerOf = byKind<Handler>({
  VariableStatement: declareVariables,
  FunctionDeclaration: named('function', (cx, node: TS.FunctionDeclaration, slot) => {
    if (node.body) slot.value = lowerFunction(cx, node);
    else (slot.overloads ??= []).push(lowerFunction(cx, node));
  }),
  ClassDeclaration: named('class', (cx, node: TS.ClassDeclaration, slot) =>
    addMeaning(slot, (slot.value = lowerClass(cx, node, true))),
  ),
  InterfaceDeclaration: named('interface', (cx, node: TS.InterfaceDeclaration, slot) =>
    addMeaning(slot, lowerInterface(cx, node, true)),
  ),
  TypeAliasDeclaration: named('type', (cx, node: TS.TypeAliasDeclaration, slot) =>
    addMeaning(slot, lowerAlias(cx, node, true)),
  ),
  EnumDeclaration: named('enum', (cx, node: TS.EnumDeclaration, slot) => {
    const { value, type } = lowerEnum(cx, node);
    slot.value = value;
    addMeaning(slot, type);
  }),
  ModuleDeclaration: (cx, node, slots) => lowerNamespace(cx, node, slots),
});

/** The names that a statement declares. */
export function declaredNames(statement: TS.Statement): string[] {
  if (ts.isVariableStatement(statement))
    return statement.declarationList.declarations.flatMap(({ name }) => boundNames(name).map(({ text }) => text));
  return handlerOf(statement) ? [nameOf((statement as TS.DeclarationStatement).name) ?? 'default'] : [];
}

/** False if the statement is no declaration. */
export function lowerDeclaration(cx: Lowering, statement: TS.Statement, slots: Slots): boolean {
  const handler = handlerOf(statement);
  handler?.(cx, statement as never, slots);
  return handler !== undefined;
}
