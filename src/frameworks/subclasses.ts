// Instances of the project's classes that extend a library's.
import { argumentsOfCall } from '../link/values/calls';
import { type InstanceValue, instanceOf, type Lazy, type LibraryValue } from '../link/values/value';
import type { Values } from '../link/values/values';
import type { CallExpr, FunctionExpr } from '../model/expressions';

export interface LibraryBase {
  base: LibraryValue;
  /** What its constructor is given, and the call that does so, if one is written. */
  args: Lazy[];
  call: LibraryValue['call'];
}

export function libraryBaseOf(values: Values, self: InstanceValue): LibraryBase | undefined {
  const { file, expr } = self;
  const call = expr.baseCall === undefined ? undefined : (file.expr(expr.baseCall) as CallExpr);
  const callee = call?.callee ?? expr.base;
  const base = callee === undefined ? undefined : values.evaluate(file, callee)[0]?.value;
  const own = self.args ?? [];
  const args = call
    ? argumentsOfCall(values, file, call, { function: file.expr(expr.initializer!) as FunctionExpr, args: own, self })
    : own;
  if (base?.kind === 'library') return { base, args, call: call && { file, expr: call, args } };
  return base?.kind === 'class'
    ? values.tracker.step(undefined, () => libraryBaseOf(values, instanceOf(base, args)))
    : undefined;
}
