// The declaration that serves an endpoint, behind conversions and middleware.
import type { Linker } from '../../link/linker';
import type { Place, SourceFile } from '../../link/source-file';
import { placesOf, propertiesOf } from '../../link/types/members';
import { partsOf } from '../../link/types/structure';
import { itemsOf } from '../../link/values/calls';
import type { ExprId, ExprOf, FunctionExpr } from '../../model/expressions';
import { HANDLER_TYPE, typeName } from './libraries';
import { argumentAt, type Code, givenTo } from './patterns';

/** A function without a name is the endpoint's own code. */
export type Served = Place | { file: SourceFile; inline: FunctionExpr };

/** Whether an argument is what a wrapper hands the request on to. */
function isHandler(linker: Linker, { file, id }: Code): boolean {
  const { types } = linker;
  return partsOf(types, types.typeOf(file, id)).some((type) => {
    if (type.kind === 'library')
      return HANDLER_TYPE.test(typeName(linker, type)) || (!type.name && isWrapping(file, id));
    if (type.kind !== 'function') return placesOf(propertiesOf(types, type, 'ServeHTTP')).length > 0;
    return type.expr.parameters.some((parameter) =>
      /^(net\/http Request|gin Context)$/.test(typeName(linker, types.typeOf(type.file, parameter))),
    );
  });
}

function isWrapping(file: SourceFile, id: ExprId): boolean {
  return /^(call|local)$/.test(file.expr(id).kind);
}

/** Of a chain of middleware that ends in the handler. */
function lastOf(linker: Linker, list: Code): readonly Served[] {
  const expr = list.file.expr(list.id);
  if (expr.kind === 'call' && (list.file.expr(expr.callee) as ExprOf<'name'>).name === 'append')
    return servedBy(linker, argumentAt(list, expr.args, -1));
  const last = itemsOf(linker.values, list).at(-1);
  return last && 'id' in last ? servedBy(linker, last) : [];
}

function find(linker: Linker, code: Code): readonly Served[] {
  const { types, values } = linker;
  const { file, id } = code;
  const expr = file.expr(id);
  const inRow = code.row?.get(expr);
  if (inRow) return 'id' in inRow ? servedBy(linker, inRow) : [];
  if (expr.kind === 'spread') return lastOf(linker, { ...code, id: expr.of });
  const type = types.typeOf(file, id);
  const isConverted = expr.kind === 'call' && types.typeOf(file, expr.callee).kind === 'class';
  const serving = isConverted ? [] : placesOf(propertiesOf(types, type, 'ServeHTTP')).filter(({ slot }) => slot.own);
  if (serving.length > 0 && expr.kind !== 'parameter') return serving;
  if (expr.kind === 'function') return [{ file, inline: expr }];
  if (expr.kind === 'local') return expr.value === undefined ? [] : servedBy(linker, { ...code, id: expr.value });
  if (expr.kind === 'parameter') {
    const given = givenTo(code, expr);
    return given && 'id' in given ? servedBy(linker, given) : serving;
  }
  const functions = (of: ExprId): Place[] =>
    placesOf(types.declarationsOf(file, of)).filter((place) => /^(function|method)$/.test(linker.nodeOf(place).type));
  if (expr.kind === 'call') {
    const wrapped = expr.args.flatMap((argument) => {
      const inner = { ...code, id: argument };
      return isHandler(linker, inner) ? servedBy(linker, inner) : [];
    });
    // Else it is a function that returns its handler.
    return wrapped.length > 0 ? wrapped.slice(-1) : functions(expr.callee);
  }
  const named = functions(id);
  return named.length > 0
    ? named
    : values.of(code).flatMap(({ value, place }) => (value.kind === 'function' && place) || []);
}

export function servedBy(linker: Linker, code: Code): readonly Served[] {
  return linker.tracker.step([], () => find(linker, code));
}
