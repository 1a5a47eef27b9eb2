// pytest's fixtures: a parameter of a test or of a fixture names one, and is given what that provides.
import type { ExprId, FunctionExpr, ParameterExpr } from '../../model/expressions';
import { isTestFile } from '../../model/test-files';
import type { Syntax } from '../tree/syntax';
import type { PythonLowering } from './lowering';

/** Before a fixture's name, which makes one that no Python code can bear. */
export const FIXTURE = '$fixture ';
/** The same, where a fixture asks for the namesake that it overrides. */
export const OUTER_FIXTURE = '$outer ';
/** The function that yields what a fixture provides. */
export const PROVIDE = '$provide';

const IS_FIXTURE = /^@(pytest\.|pytest_asyncio\.)?fixture\b/;
const RENAMED = /\bname *= *["'](\w+)/;
const PARAMETRIZED = /\bparametrize\(\s*("[^"]*"|'[^']*'|[([][^)\]]*)/;

function fixtureName(name: string, decorators: readonly Syntax[]): string | undefined {
  const decorator = decorators.find(({ text }) => IS_FIXTURE.test(text));
  return decorator && (RENAMED.exec(decorator.text)?.[1] ?? name);
}

function request(cx: PythonLowering, name: string, own: string | undefined): ExprId {
  if (name === own) return cx.builder.name(OUTER_FIXTURE + name);
  return cx.body.kind === 'class' && cx.body.names.has(name) ? cx.read(name) : cx.builder.name(FIXTURE + name);
}

/** For the function `id` that `node` defines. */
export function lowerFixtures(cx: PythonLowering, node: Syntax, decorators: readonly Syntax[], id: ExprId): void {
  const { builder, body } = cx;
  const name = node.get('name')!.text;
  const own = fixtureName(name, decorators);
  const isTest = name.startsWith('test') && isTestFile(builder.path);
  if (body.kind === 'function' || (own === undefined && !isTest)) return;
  if (own !== undefined && body.kind === 'module') builder.export(FIXTURE + own, builder.name(name), name);
  const given = decorators.flatMap(({ text }) => PARAMETRIZED.exec(text)?.[1]!.match(/\w+/g) ?? []);
  for (const parameterId of (builder.expr(id) as FunctionExpr).parameters) {
    const parameter = builder.expr(parameterId) as ParameterExpr;
    if (parameter.fallback !== undefined || parameter.rest || given.includes(parameter.name)) continue;
    const fixture = cx.noteRead(request(cx, parameter.name, own), node);
    parameter.fallback = builder.add({ kind: 'call', callee: builder.name(PROVIDE), args: [fixture], line: node.line });
  }
}
