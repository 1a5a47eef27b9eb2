// Statements. A block opens no scope.
import { type ExprId, UNKNOWN_EXPR } from '../../model/expressions';
import type { Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { assign, define, lowerAlias, lowerAssignment } from './bindings';
import { lowerClass, lowerDefinedFunction } from './definitions';
import { lowerImport } from './imports';
import type { PythonLowering } from './lowering';

/** `isinstance(name, Class)` types the name in a block that does not assign to it. */
function narrowBy(cx: PythonLowering, condition: Syntax | undefined, block: Syntax): void {
  if (condition?.has('and')) for (const side of condition.children) narrowBy(cx, side, block);
  if (condition?.get('function')?.text !== 'isinstance') return;
  const [subject, type] = condition.get('arguments')!.children;
  if (subject?.type !== 'identifier' || !type) return;
  if (new RegExp(`(?<![\\w.])${subject.text}(,[\\w, ]*)? *=[^=]`).test(block.text)) return;
  const parts = (type.type === 'tuple' ? type.children : [type]).map((part) => cx.type(part)!);
  cx.locals.narrow(subject.text, cx.builder.add({ kind: 'union', parts }));
}

function lowerBranches(cx: PythonLowering, [clause, ...rest]: readonly Syntax[]): void {
  const condition = clause?.get('condition');
  const block = clause?.get('consequence');
  if (!condition || !block) return void cx.value(clause?.get('body'));
  const test = cx.value(condition);
  const { isForChecker } = cx;
  cx.isForChecker ||= condition.text.endsWith('TYPE_CHECKING') && condition.type !== 'not_operator';
  cx.inBranch(test, () => cx.locals.inBlock(() => (narrowBy(cx, condition, block), cx.value(block))));
  cx.isForChecker = isForChecker;
  if (rest.length > 0) cx.inBranch(cx.builder.not(test), () => lowerBranches(cx, rest));
}

function branching(cx: PythonLowering, lower: () => void): void {
  cx.branches++;
  lower();
  cx.branches--;
}

function lowerLoopHead(cx: PythonLowering, node: Syntax): void {
  const left = node.get('left')!;
  assign(cx, left, cx.builder.add({ kind: 'item', of: cx.value(node.get('right')) }), left);
}

function lowerHandler(cx: PythonLowering, node: Syntax): void {
  const pattern = node.find('as_pattern');
  const [caught, alias] = pattern ? pattern.children : [node.get('value'), node.get('alias')];
  cx.perhaps(() => {
    if (caught && alias) {
      const parts = (caught.type === 'tuple' ? caught.children : [caught]).map((part) => cx.value(part));
      const types = parts.map((of) => cx.builder.add({ kind: 'instanceOf', of }));
      cx.bindLocal(alias.text, UNKNOWN_EXPR, cx.builder.add({ kind: 'union', parts: types }));
    }
    cx.each(alias ? [node.find('block')].filter((block) => block !== undefined) : node.children);
  });
}

function lowerWithItem(cx: PythonLowering, node: Syntax): void {
  const [value, target] = node.find('as_pattern')?.children ?? node.children;
  const manager = cx.value(value);
  if (target) assign(cx, target, cx.implicitCall(manager, '__enter__', [], node.line), target);
}

function dottedName(cx: PythonLowering, { children: [first, ...rest] }: Syntax): ExprId {
  return rest.reduce((object, { text }) => cx.builder.member(object, text), cx.read(first!.text));
}

/** In a `case`, a bare name captures, and a dotted one or one before brackets is read. */
function lowerCasePattern(cx: PythonLowering, node: Syntax, isClass = false): void {
  const { children } = node;
  if (node.type === 'dotted_name' && (isClass || children.length > 1)) {
    cx.noteRead(dottedName(cx, node), node);
  } else if (node.type === 'as_pattern') {
    const matched = children[0]!.find('class_pattern')?.children[0];
    const type = matched && cx.builder.add({ kind: 'instanceOf', of: dottedName(cx, matched) });
    lowerCasePattern(cx, children[0]!);
    cx.bindLocal(children.at(-1)!.text, UNKNOWN_EXPR, type);
  } else if (node.type === 'identifier') cx.bindLocal(node.text, UNKNOWN_EXPR);
  else {
    const parts = node.type === 'keyword_pattern' ? children.slice(1) : children;
    parts.forEach((part, index) => lowerCasePattern(cx, part, node.type === 'class_pattern' && index === 0));
  }
}

function declareOuter({ body }: PythonLowering, node: Syntax): void {
  if (body.kind === 'function') for (const { text } of node.children) body.outerNames.add(text);
}

export const STATEMENTS: Handlers<PythonLowering> = {
  import_statement: lowerImport,
  import_from_statement: lowerImport,
  future_import_statement() {},
  function_definition: (cx, node) => lowerDefinedFunction(cx, node),
  class_definition: (cx, node) => lowerClass(cx, node),
  decorated_definition(cx, node) {
    const definition = node.get('definition')!;
    (definition.type === 'class_definition' ? lowerClass : lowerDefinedFunction)(cx, definition, node);
  },
  type_alias_statement(cx, node) {
    const [left, right] = node.children;
    define(cx, /\w+/.exec(left!.text)![0], 'type', node, (slot) => lowerAlias(cx, slot, right!));
  },
  assignment: lowerAssignment,
  augmented_assignment(cx, node) {
    const left = node.get('left')!;
    const parts = [cx.value(left), cx.value(node.get('right'))];
    const isText = node.has('+=') && node.get('right')!.type === 'string';
    if (isText && left.type === 'identifier' && cx.body.kind === 'function')
      assign(cx, left, cx.builder.add({ kind: 'template', parts }), node);
  },
  named_expression(cx, node) {
    const [name, value] = [node.get('name')!, cx.value(node.get('value'))];
    assign(cx, name, value, name);
    return cx.read(name.text);
  },
  // A docstring is no value.
  expression_statement: (cx, node) => cx.each(node.children.filter(({ type }) => type !== 'string')),
  return_statement: (cx, node) => cx.returnValue(node.children[0]),
  if_statement: (cx, node) => branching(cx, () => lowerBranches(cx, [node, ...node.all('alternative')])),
  for_statement: (cx, node) => cx.perhaps(() => (lowerLoopHead(cx, node), cx.each(node.children.slice(2)))),
  while_statement: (cx, node) => cx.perhaps(() => cx.each(node.children)),
  try_statement: (cx, node) => branching(cx, () => cx.each(node.children)),
  except_clause: lowerHandler,
  with_item: lowerWithItem,
  case_clause: (cx, node) => cx.perhaps(() => cx.each(node.children)),
  case_pattern: (cx, node) => lowerCasePattern(cx, node),
  global_statement: declareOuter,
  nonlocal_statement: declareOuter,
};
