// Methods, local functions and lambdas.
import type { ExprId, FunctionExpr } from '../../model/expressions';
import { lowerFunction, type ParameterSyntax, type TypeParameterSyntax } from '../tree/functions';
import type { Syntax } from '../tree/syntax';
import { type Expectation, stated } from '../walk';
import { attributeListsOf, lowerAttributes } from './calls';
import { type CSharpLowering, modifiersOf, nameOf } from './lowering';
import { AWAITED } from './scope';

export function typeParametersOf(node: Syntax): TypeParameterSyntax[] {
  const clauses = node.children.filter(({ type }) => type === 'type_parameter_constraints_clause');
  return (node.find('type_parameter_list')?.children ?? []).map((parameter) => {
    const name = nameOf(parameter.get('name') ?? parameter);
    const constraints = clauses.find(({ children }) => children[0]?.text === name)?.children ?? [];
    return { name, bounds: constraints.flatMap((constraint) => constraint.all('type')) };
  });
}

/** Lowers their attributes on the way. */
export function parametersOf(cx: CSharpLowering, node: Syntax): ParameterSyntax[] {
  const list = node.get('parameters') ?? node.find('parameter_list');
  if (!list) return [];
  if (list.type === 'implicit_parameter') return [{ name: nameOf(list) }];
  const parameters = list.children.flatMap((parameter): ParameterSyntax[] => {
    const name = parameter.type === 'parameter' && parameter.get('name');
    const fallback = parameter.has('=') ? parameter.children.at(-1) : undefined;
    lowerAttributes(cx, attributeListsOf(parameter));
    return name ? [{ name: nameOf(name), type: parameter.get('type'), fallback }] : [];
  });
  // The grammar puts a `params` parameter straight into the list.
  const [name, type] = [list.get('name'), list.get('type')];
  if (name && type)
    parameters.push({ name: nameOf(name), type: type.get('type') ?? type.children[1]?.children[0], rest: true });
  return parameters;
}

export function lowerFunctionBody(cx: CSharpLowering, body: Syntax, result: Expectation): void {
  cx.functions.at(-1)!.expectedResult = result;
  if (body.type === 'block') cx.value(body);
  else cx.returnValue(body.type === 'arrow_expression_clause' ? body.children[0] : body);
}

/** What an `async` function returns is what its task yields. */
function lowerAsyncBody(cx: CSharpLowering, body: Syntax, expr: FunctionExpr): void {
  const task = cx.functions.at(-1)!.expectedResult;
  const stating = expr.returnType === undefined ? undefined : cx.builder.expr(expr.returnType);
  const result =
    stating?.kind === 'typeName'
      ? stated(stating.args?.[0])
      : task && ((): ExprId => cx.typeOf(cx.builder.member(cx.typed(task()), AWAITED)));
  lowerFunctionBody(cx, body, result);
  for (const returned of stating ? [] : expr.returns!)
    returned.expr = cx.typed(cx.runtimeType('Task', cx.typeOf(returned.expr)), returned.expr);
}

interface Surroundings {
  expected?: Expectation;
  /** Runs before the body, with the parameters in scope. */
  first?: () => void;
  /** An `extension` block, whose parameters go before its own. */
  block?: Syntax;
}

export function lowerCode(cx: CSharpLowering, node: Syntax, { expected, first, block }: Surroundings = {}): ExprId {
  const heads = block ? [block, node] : [node];
  const body = node.get('body') ?? node.find('block');
  const lower = (expr: FunctionExpr): void => {
    first?.();
    if (modifiersOf(node).includes('async')) lowerAsyncBody(cx, body!, expr);
    else lowerFunctionBody(cx, body!, cx.functions.at(-1)!.expectedResult);
  };
  const syntax = {
    typeParameters: heads.flatMap(typeParametersOf),
    parameters: heads.flatMap((head) => parametersOf(cx, head)),
    returnType: node.get('returns') ?? node.get('type'),
    body: body && lower,
  };
  return lowerFunction(cx, syntax, expected);
}
