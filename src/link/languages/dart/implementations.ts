// An app often reaches its HTTP client through an abstract class that just one class implements.
import { dartMark } from '../../../languages/dart/scope';
import type { ClassExpr } from '../../../model/expressions';
import type { Place } from '../../source-file';
import { basesOf } from '../../types/members';
import { declaredType } from '../../types/type';
import type { Types } from '../../types/types';

export function implementation(types: Types, { file: home, slot: method }: Place): Place | undefined {
  if (method.value !== undefined || !method.overloads) return undefined;
  const { declarations } = home.facts;
  const { owner } = declarations[method.node]!;
  const heirs = declarations[owner] ? types.names.marked(dartMark.inherits(declarations[owner].name)) : [];
  const [only, ...others] = heirs.flatMap(({ file, id }) => {
    const expr = file.expr(id) as ClassExpr;
    const slot = file.isTest ? undefined : types.names.classMember(file, expr, method.name, false);
    const isHeir = basesOf(types, declaredType('structure', file, expr)).some(
      (base) => base.kind === 'structure' && base.expr.members.includes(method),
    );
    return isHeir && slot?.value !== undefined ? { file, slot } : [];
  });
  return others.length === 0 ? only : undefined;
}
