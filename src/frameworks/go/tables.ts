// A registration in a loop over a table. It is read once for each row, so that a path keeps its own method and handler.
import { fieldsOf } from '../../link/languages/go/members';
import { isLoop } from '../../link/languages/go/results';
import type { Linker } from '../../link/linker';
import type { SourceFile } from '../../link/source-file';
import { type Frame, type Lazy, type Options, UNKNOWN_VALUE } from '../../link/values/value';
import type { Expr, ExprId } from '../../model/expressions';
import { type Code, inputsOf } from './patterns';

type Row = [key: Lazy, value: Lazy];

/** All that some expressions are made of, each after its own inputs. */
function partsOf({ tracker }: Linker, file: SourceFile, ids: readonly ExprId[]): Expr[] {
  const seen = new Set<ExprId>();
  const parts: Expr[] = [];
  const visit = (id: ExprId): void => {
    if (seen.has(id)) return;
    seen.add(id);
    tracker.step(undefined, () => inputsOf(file.expr(id)).forEach(visit));
    parts.push(file.expr(id));
  };
  ids.forEach(visit);
  return parts;
}

/** For a loop's variable, or an item that one picks: the table. */
function tableOf(file: SourceFile, expr: Expr): ExprId | undefined {
  if (expr.kind === 'item') return expr.of;
  const pair = expr.kind === 'member' ? file.expr(expr.object) : undefined;
  return pair?.kind === 'call' && isLoop(file, pair) ? pair.args[0] : undefined;
}

function rowsOf({ values }: Linker, table: Code): Row[] {
  return values.of(table).flatMap(({ value }): Row[] => {
    if (value.kind === 'array') return value.items.map((item) => [UNKNOWN_VALUE, item]);
    if (value.kind !== 'object') return [];
    const at = (id: ExprId): Code => ({ file: value.file, id, frame: value.frame });
    return value.expr.members.flatMap(({ name, key, value: id }): Row[] =>
      name === '...' ? [] : [[key === undefined ? UNKNOWN_VALUE : at(key), at(id!)]],
    );
  });
}

/** What the literal of a struct gives a field, by its name or by its position. */
function fieldIn({ values, types }: Linker, row: Lazy, object: Code, name: string): Lazy | undefined {
  const [first, second] = values.of(row);
  const value = second ? undefined : first?.value;
  if (value?.kind === 'array')
    return value.items[fieldsOf(types, types.typeOf(object.file, object.id)).findIndex((slot) => slot.name === name)];
  const id = value?.kind === 'object' ? value.expr.members.find((slot) => slot.name === name)?.value : undefined;
  return value?.kind === 'object' && id !== undefined ? { file: value.file, id, frame: value.frame } : undefined;
}

function inRow(linker: Linker, code: Code, parts: readonly Expr[], table: ExprId, [key, value]: Row): Code {
  const { file } = code;
  const row = new Map(code.row);
  const givenTo = (expr: Expr): Lazy | undefined => {
    if (tableOf(file, expr) === table) return expr.kind === 'member' && expr.name === '0' ? key : value;
    if (expr.kind === 'local') return expr.value === undefined ? undefined : row.get(file.expr(expr.value));
    const object = expr.kind === 'member' && row.get(file.expr(expr.object));
    return object ? fieldIn(linker, object, { file, id: expr.object }, expr.name) : undefined;
  };
  for (const expr of parts) {
    const given = givenTo(expr);
    if (given) row.set(expr, given);
  }
  // A frame of its own, in which the row's values are known from the start.
  const frame: Frame = { function: undefined, ...code.frame };
  const known = linker.tracker.notesOn<Expr, Options>(frame);
  for (const [expr, given] of row) known.set(expr, linker.values.of(given));
  return { ...code, frame, row };
}

function expand(linker: Linker, code: Code, parts: readonly Expr[], [table, ...inner]: readonly ExprId[]): Code[] {
  if (table === undefined) return [code];
  const rows = rowsOf(linker, { ...code, id: table }).map((row) => inRow(linker, code, parts, table, row));
  return (rows.length > 0 ? rows : [code]).flatMap((one) =>
    linker.tracker.step([], () => expand(linker, one, parts, inner)),
  );
}

/** A call as it is in each row of the tables that its arguments come from. */
export function perRow(linker: Linker, code: Code, args: readonly ExprId[]): Code[] {
  const parts = partsOf(linker, code.file, args);
  return expand(linker, code, parts, [...new Set(parts.flatMap((expr) => tableOf(code.file, expr) ?? []))]);
}
