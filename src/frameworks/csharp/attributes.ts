// The attributes of libraries on a class or a method.
import type { Linker } from '../../link/linker';
import type { SourceFile } from '../../link/source-file';
import { argumentsOfCall } from '../../link/values/calls';
import type { Frame, Lazy } from '../../link/values/value';
import { type CallExpr, type ExprId, type FunctionExpr, UNKNOWN_EXPR } from '../../model/expressions';
import { classOf } from '../framework';

export interface Attribute {
  /** Without its namespace and the ending `Attribute`. */
  name: string;
  args: Lazy[];
}

/** One of the project stands for that which it extends, with what its constructor hands on. */
function attributeMadeBy(linker: Linker, file: SourceFile, call: CallExpr, frame?: Frame): Attribute | undefined {
  const meaning = linker.types.meaningOf(file, call.callee);
  const args = argumentsOfCall(linker.values, file, call, frame);
  if (meaning?.kind === 'library') return { name: meaning.name.replace(/^.*\.|Attribute$/g, ''), args };
  const expr = meaning?.kind === 'place' ? classOf(meaning) : undefined;
  if (meaning?.kind !== 'place' || expr?.base === undefined) return undefined;
  const home = meaning.file;
  const { baseCall, initializer = UNKNOWN_EXPR, base } = expr;
  const next = baseCall === undefined ? { ...call, callee: base, args: [] } : (home.expr(baseCall) as CallExpr);
  const inner = { function: home.expr(initializer) as FunctionExpr, args };
  return linker.tracker.step(undefined, () => attributeMadeBy(linker, home, next, inner));
}

/** One list for each overload. */
export function attributesOf(linker: Linker, file: SourceFile, ids: readonly ExprId[] = []): Attribute[][] {
  const lists: Attribute[][] = [[]];
  for (const id of ids) {
    if (id === UNKNOWN_EXPR) {
      lists.push([]);
      continue;
    }
    const call = file.expr(id) as CallExpr;
    const attribute = attributeMadeBy(linker, file, call);
    if (attribute) lists.at(-1)!.push(attribute);
  }
  return lists;
}
