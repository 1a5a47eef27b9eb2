// The attributes of libraries on a class or a method.
import type { Linker } from '../../link/linker';
import type { SourceFile } from '../../link/source-file';
import { argumentsOfCall } from '../../link/values/calls';
import type { Lazy } from '../../link/values/value';
import { type CallExpr, type ExprId, UNKNOWN_EXPR } from '../../model/expressions';

export interface Attribute {
  /** Without its namespace and the ending `Attribute`. */
  name: string;
  args: Lazy[];
}

/** One list for each overload. */
export function attributesOf({ types, values }: Linker, file: SourceFile, ids: readonly ExprId[] = []): Attribute[][] {
  const lists: Attribute[][] = [[]];
  for (const id of ids) {
    if (id === UNKNOWN_EXPR) {
      lists.push([]);
      continue;
    }
    const call = file.expr(id) as CallExpr;
    const meaning = types.meaningOf(file, call.callee);
    if (meaning?.kind !== 'library') continue;
    const name = meaning.name.replace(/^.*\.|Attribute$/g, '');
    lists.at(-1)!.push({ name, args: argumentsOfCall(values, file, call, undefined) });
  }
  return lists;
}
