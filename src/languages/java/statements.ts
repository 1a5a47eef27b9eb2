// Statements, and the scopes that they open.
import { UNKNOWN_EXPR } from '../../model/expressions';
import type { Handler, Handlers } from '../tree/lowering';
import type { Syntax } from '../tree/syntax';
import { lowerAnnotations } from './annotations';
import { lowerLocalClass } from './classes';
import { lowerDirective } from './imports';
import type { JavaLowering } from './lowering';
import { variable } from './names';
import { KINDS } from './outline';
import { declaredType, withDimensions } from './types';

type Lower = Handler<JavaLowering>;

const block: Lower = (cx, node) => cx.inBlock(node.children);
const nothing: Lower = () => {};

/** Whether a pattern in a condition has matched where that has the given outcome. */
function hasMatched(node: Syntax | undefined, outcome: boolean): boolean {
  if (!node || node.type === 'instanceof_expression') return node !== undefined && outcome;
  if (node.has('!')) return hasMatched(node.children[0], !outcome);
  const holdsOfParts = node.type === 'parenthesized_expression' || node.has(outcome ? '&&' : '||');
  return holdsOfParts && node.children.some((part) => hasMatched(part, outcome));
}

/** After `if (!(x instanceof T name)) return;` the name is still in scope. */
const branch: Lower = (cx, node) =>
  hasMatched(node.get('condition'), false) ? cx.each(node.children) : cx.inBlock(node.children);

function declareVariables(cx: JavaLowering, node: Syntax, declarators: readonly Syntax[]): void {
  lowerAnnotations(cx, node);
  const written = declaredType(cx, node.get('type') ?? node.find('catch_type'));
  for (const declarator of declarators) {
    const type = written === undefined ? undefined : withDimensions(cx, written, declarator.all('dimensions'));
    cx.declareLocal(variable(declarator.get('name')?.text ?? '_'), type, declarator.get('value'), false);
  }
}

const loop: Lower = (cx, node) =>
  cx.locals.inBlock(() => {
    const item = cx.builder.add({ kind: 'item', of: cx.value(node.get('value')) });
    const written = declaredType(cx, node.get('type'));
    const type = written === undefined ? undefined : withDimensions(cx, written, node.all('dimensions'));
    cx.bindLocal(variable(node.get('name')?.text ?? '_'), written === undefined ? item : UNKNOWN_EXPR, type);
    cx.value(node.get('body'));
  });

export const STATEMENTS: Handlers<JavaLowering> = {
  ...Object.fromEntries(Object.keys(KINDS).map((type) => [type, lowerLocalClass])),
  block,
  for_statement: block,
  catch_clause: block,
  try_with_resources_statement: block,
  if_statement: branch,
  while_statement: branch,
  enhanced_for_statement: loop,
  local_variable_declaration: (cx, node) => declareVariables(cx, node, node.all('declarator')),
  catch_formal_parameter: (cx, node) => declareVariables(cx, node, [node]),
  resource: (cx, node) => (node.get('type') ? declareVariables(cx, node, [node]) : cx.each(node.children)),
  return_statement: (cx, node) => cx.returnValue(node.children[0]),
  labeled_statement: (cx, node) => cx.each(node.children.slice(1)),
  break_statement: nothing,
  continue_statement: nothing,
  import_declaration: nothing,
  scoped_identifier: nothing,
  package_declaration: (cx, node) => cx.each(node.children.slice(0, -1)),
  uses_module_directive: lowerDirective,
  provides_module_directive: lowerDirective,
};
