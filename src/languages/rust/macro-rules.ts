// `macro_rules!`. What its rules call, the macro calls.
import { type ExprId, type FunctionExpr, UNKNOWN_EXPR } from '../../model/expressions';
import type { Syntax } from '../tree/syntax';
import { blank } from '../tree/unbalanced';
import type { RustLowering } from './lowering';
import { lowerTokens } from './macros';
import { MACRO } from './scope';
import { parseBetween } from './tokens';

/** Of a rule without white space, such as `($a:expr,$b:expr$(,)?)`. */
const TAKES_A_LIST = /^.(\$\w+:(expr|ident)(,\$\w+:(expr|ident))*,?(\$\(,\)[?*])?)?.$/;

/** The text of a rule's right side as plain code: a repetition is written once, and `$name` becomes `_name`. */
function withoutMetavariables(node: Syntax, names: Set<string>): string {
  if (node.type === 'metavariable') {
    if (node.text === '$crate') return ' crate';
    names.add(`_${node.text.slice(1)}`);
    return `_${node.text.slice(1)}`;
  }
  const { text } = node.source;
  let [code, from] = ['', node.start];
  for (const child of node.children) {
    code += text.slice(from, child.start) + withoutMetavariables(child, names);
    from = child.end;
  }
  code += text.slice(from, node.end);
  return node.type === 'token_repetition' ? code.replace(/^\$\s*\(|\)[^)]*$/g, blank) : code;
}

function lowerRule(cx: RustLowering, right: Syntax, parameters: readonly string[]): ExprId {
  const { builder, locals } = cx;
  const names = new Set<string>();
  const tree = parseBetween('m!', withoutMetavariables(right, names), ';', right.line)?.[0];
  const tokens = (tree?.type === 'macro_invocation' ? tree : tree?.children[0])?.find('token_tree');
  const expr: FunctionExpr = { kind: 'function', parameters: [] };
  const id = builder.add(expr);
  expr.parameters = parameters.map((name, index) => builder.add({ kind: 'parameter', function: id, index, name }));
  locals.inBlock(() => {
    for (const name of names) {
      locals.bind(name, expr.parameters[parameters.indexOf(name.slice(1))] ?? UNKNOWN_EXPR);
      locals.bind(name + MACRO, UNKNOWN_EXPR);
      locals.bindType(name, builder.add({ kind: 'typeParameter' }));
    }
    const [value = UNKNOWN_EXPR] = tokens ? cx.with('errorType', undefined, () => lowerTokens(cx, tokens, '')) : [];
    expr.returns = [{ expr: value }];
  });
  return id;
}

/** Yields as functions the rules that a call's number of arguments can choose between. */
export function lowerMacroRules(cx: RustLowering, node: Syntax): ExprId[] {
  const functions: ExprId[] = [];
  let mayBeHidden = false;
  for (const rule of node.children) {
    const right = rule.get('right');
    if (!right) continue;
    const left = rule.get('left')?.text.replace(/\s/g, '') ?? '';
    const isList = TAKES_A_LIST.test(left);
    const id = lowerRule(cx, right, (isList && left.match(/\w+(?=:)/g)) || []);
    if (isList && !mayBeHidden) functions.push(id);
    mayBeHidden ||= !isList && left[1] !== '@';
  }
  return functions;
}
