// Statements that declare no node: the inside of functions, and a file's loose code.
import type { ts as TS } from 'ts-morph';
import { type ExprId, type LocalExpr, UNKNOWN_EXPR } from '../../model/expressions';
import { bindPattern, declareLocal, declareVariables, defineLocal, lowerVariable } from './bindings';
import { lowerClass } from './classes';
import { byKind, ts } from './compiler';
import { lowerValue } from './expressions';
import { lowerFunction, lowerReturn } from './functions';
import type { Lowering } from './lowering';
import { behind, narrow } from './operators';
import { boundNames } from './syntax';
import { lowerAlias, lowerEnum, lowerInterface } from './type-declarations';

type Handler = (cx: Lowering, node: never) => void;
type NamedStatement = TS.DeclarationStatement & { name?: TS.Identifier };

function hoistValue(cx: Lowering, { name }: NamedStatement): void {
  if (name) declareLocal(cx, name.text);
}

function hoistType(cx: Lowering, { name }: NamedStatement): void {
  if (name) cx.locals.bindType(name.text, cx.builder.add({ kind: 'local' }));
}

function hoistBoth(cx: Lowering, node: NamedStatement): void {
  hoistValue(cx, node);
  hoistType(cx, node);
}

const hoisterOf = byKind<Handler>({
  VariableStatement: (cx, node: TS.VariableStatement) => declareVariables(cx, node.declarationList),
  FunctionDeclaration: hoistValue,
  ClassDeclaration: hoistBoth,
  EnumDeclaration: hoistBoth,
  InterfaceDeclaration: hoistType,
  TypeAliasDeclaration: hoistType,
});

function define(cx: Lowering, { name }: NamedStatement, value: ExprId | undefined, type?: ExprId): void {
  if (name && value !== undefined) defineLocal(cx, name.text, { value });
  if (name && type !== undefined) (cx.builder.expr(cx.locals.findType(name.text)!) as LocalExpr).value = type;
}

function leaves(node: TS.Statement | undefined): boolean {
  if (node && ts.isBlock(node)) return leaves(node.statements.at(-1));
  return (
    node !== undefined &&
    (ts.isReturnStatement(node) || ts.isThrowStatement(node) || ts.isBreakOrContinueStatement(node))
  );
}

function lowerIf(cx: Lowering, { expression, thenStatement, elseStatement }: TS.IfStatement): void {
  const test = lowerValue(cx, expression);
  behind(cx, expression, test, true, () => lowerStatements(cx, [thenStatement]));
  if (elseStatement) behind(cx, expression, test, false, () => lowerStatements(cx, [elseStatement]));
  if (!leaves(thenStatement)) return;
  cx.functions.at(-1)?.passed.push(cx.builder.not(test));
  narrow(cx, expression, false);
}

function lowerSwitch(cx: Lowering, { expression, caseBlock: { clauses } }: TS.SwitchStatement): void {
  const { builder } = cx;
  const subject = lowerValue(cx, expression);
  cx.locals.inBlock(() => {
    for (const clause of clauses) hoist(cx, clause.statements);
    let fallsFrom: ExprId | undefined;
    for (const clause of clauses) {
      const own = ts.isCaseClause(clause) ? builder.equals(subject, lowerValue(cx, clause.expression)) : UNKNOWN_EXPR;
      const test =
        fallsFrom === undefined ? own : builder.add({ kind: 'logical', operator: '||', left: own, right: fallsFrom });
      cx.inBranch(test, () => lowerHoisted(cx, clause.statements));
      fallsFrom = leaves(clause.statements.at(-1)) ? undefined : test;
    }
  });
}

function lowerLoop(cx: Lowering, { initializer, condition, incrementor, statement }: TS.ForStatement): void {
  cx.locals.inBlock(() => {
    if (initializer && ts.isVariableDeclarationList(initializer)) {
      declareVariables(cx, initializer);
      for (const declaration of initializer.declarations) lowerVariable(cx, declaration);
    } else if (initializer) lowerValue(cx, initializer);
    cx.perhaps(() => {
      // The step comes first, so that the body does not take a counter for its starting value.
      if (incrementor) lowerValue(cx, incrementor);
      if (condition) lowerValue(cx, condition);
      lowerStatements(cx, [statement]);
    });
  });
}

function lowerEachLoop(cx: Lowering, node: TS.ForInOrOfStatement): void {
  let of = UNKNOWN_EXPR;
  const mentions = cx.locals.mentionsOf(() => (of = lowerValue(cx, node.expression)));
  const item = ts.isForOfStatement(node) ? cx.builder.add({ kind: 'item', of }) : cx.builder.primitive('string');
  cx.perhaps(() => {
    if (ts.isVariableDeclarationList(node.initializer)) {
      declareVariables(cx, node.initializer);
      for (const { name } of node.initializer.declarations) bindPattern(cx, name, item, mentions);
    }
    lowerStatements(cx, [node.statement]);
  });
}

function lowerWhile(cx: Lowering, node: TS.WhileStatement | TS.DoStatement | TS.WithStatement): void {
  lowerValue(cx, node.expression);
  cx.perhaps(() => lowerStatements(cx, [node.statement]));
}

function lowerTry(cx: Lowering, { tryBlock, catchClause, finallyBlock }: TS.TryStatement): void {
  lowerStatement(cx, tryBlock);
  if (catchClause) {
    cx.perhaps(() => {
      const name = catchClause.variableDeclaration?.name;
      for (const { text } of name ? boundNames(name) : []) declareLocal(cx, text);
      lowerStatement(cx, catchClause.block);
    });
  }
  if (finallyBlock) lowerStatement(cx, finallyBlock);
}

const handlerOf = byKind<Handler>({
  ExpressionStatement: (cx, node: TS.ExpressionStatement) => lowerValue(cx, node.expression),
  ThrowStatement: (cx, node: TS.ThrowStatement) => lowerValue(cx, node.expression),
  ReturnStatement: (cx, node: TS.ReturnStatement) => lowerReturn(cx, node.expression),
  VariableStatement: (cx, node: TS.VariableStatement) =>
    node.declarationList.declarations.forEach((one) => lowerVariable(cx, one)),
  Block: (cx, node: TS.Block) => cx.locals.inBlock(() => lowerStatements(cx, node.statements)),
  LabeledStatement: (cx, node: TS.LabeledStatement) => lowerStatements(cx, [node.statement]),
  IfStatement: lowerIf,
  SwitchStatement: lowerSwitch,
  ForStatement: lowerLoop,
  ForInStatement: lowerEachLoop,
  ForOfStatement: lowerEachLoop,
  WhileStatement: lowerWhile,
  DoStatement: lowerWhile,
  WithStatement: lowerWhile,
  TryStatement: lowerTry,
  FunctionDeclaration: (cx, node: TS.FunctionDeclaration) =>
    define(
      cx,
      node,
      cx.withReceiver(undefined, () => lowerFunction(cx, node)),
    ),
  ClassDeclaration: (cx, node: TS.ClassDeclaration) => {
    const id = lowerClass(cx, node);
    define(cx, node, id, id);
  },
  EnumDeclaration: (cx, node: TS.EnumDeclaration) => {
    const { value, type } = lowerEnum(cx, node);
    define(cx, node, value, type);
  },
  InterfaceDeclaration: (cx, node: TS.InterfaceDeclaration) =>
    define(cx, node, undefined, lowerInterface(cx, node, false)),
  TypeAliasDeclaration: (cx, node: TS.TypeAliasDeclaration) => define(cx, node, undefined, lowerAlias(cx, node, false)),
});

export function hoist(cx: Lowering, statements: readonly TS.Statement[]): void {
  for (const statement of statements) hoisterOf(statement)?.(cx, statement as never);
}

function lowerStatement(cx: Lowering, statement: TS.Statement): void {
  handlerOf(statement)?.(cx, statement as never);
}

export function lowerHoisted(cx: Lowering, statements: readonly TS.Statement[]): void {
  const passed = cx.functions.at(-1)?.passed;
  const outerCount = passed?.length ?? 0;
  for (const statement of statements) lowerStatement(cx, statement);
  if (passed) passed.length = outerCount;
}

/** Lowers statements in the present scope. */
export function lowerStatements(cx: Lowering, statements: readonly TS.Statement[]): void {
  hoist(cx, statements);
  lowerHoisted(cx, statements);
}
