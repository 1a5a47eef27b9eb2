// Which router a value is.
import type { SourceFile } from '../../link/source-file';
import { type LibraryValue, lineage } from '../../link/values/value';
import type { CallExpr, FunctionExpr } from '../../model/expressions';
import type { Output } from '../framework';

function positionOf(out: Output, file: SourceFile, expr: CallExpr | FunctionExpr): string {
  out.sourceIn(file, 1);
  return `${file.path}@${file.idOf(expr)}`;
}

export function parameterKey(out: Output, file: SourceFile, owner: FunctionExpr, index: number): string {
  return `${positionOf(out, file, owner)}(${index})`;
}

/**
 * The key of the router that `creation` made and `value` stands for. Each call of a factory makes a router of its own,
 * which also has what the factory registered.
 */
export function createdKey(out: Output, value: LibraryValue, creation: LibraryValue): string {
  const { file, expr } = creation.call!;
  let key = positionOf(out, file, expr);
  if (expr.isEager) return key;
  const steps = lineage(value);
  for (const factory of steps
    .slice(0, steps.indexOf(creation) + 1)
    .reverse()
    .flatMap(({ returnedBy }) => returnedBy ?? [])) {
    const child = key;
    key = `${key} ${positionOf(out, factory.file, factory.expr)}`;
    out.claim({ kind: 'router-mount', router: key, child, path: '', source: { file: '', line: 0 }, handlers: [] });
    if (factory.expr.isEager) break;
  }
  return key;
}
