// A protocol is structural: what is passed or returned as one is called through it, without inheriting from it.
import { PROTOCOL } from '../../languages/python/definitions';
import { methodsOf } from '../../link/conformance';
import { expectedArgument } from '../../link/types/calls';
import { basesOf, placesOf, propertiesOf } from '../../link/types/members';
import { awaited, partsOf } from '../../link/types/structure';
import type { Type } from '../../link/types/type';
import type { Types } from '../../link/types/types';
import type { ExprId, FunctionExpr } from '../../model/expressions';
import { classOf, type Framework, type Output } from '../framework';

function isProtocol(types: Types, type: Type): boolean {
  const bases = type.kind === 'structure' ? basesOf(types, type) : [];
  return bases.some((base) => base.kind === 'library' && base.name?.endsWith('Protocol'));
}

function addConformance(out: Output, value: ExprId, expected: Type): void {
  const { file, linker } = out;
  const { types } = linker;
  for (const protocol of partsOf(types, expected).filter((part) => isProtocol(types, part))) {
    const wanted = methodsOf(linker, protocol);
    for (const actual of partsOf(types, types.typeOf(file, value))) {
      const methods = wanted.map(({ slot }) => placesOf(propertiesOf(types, actual, slot.name))[0]);
      if (methods.includes(undefined)) continue;
      methods.forEach((method, index) => {
        if (method!.slot.own) out.foreignEdge(linker.nodeOf(method!).id, 'overrides', linker.nodeOf(wanted[index]!).id);
      });
    }
  }
}

function addResults(out: Output, { returnType, returns = [] }: FunctionExpr): void {
  const { types } = out.linker;
  if (returnType === undefined) return;
  const expected = awaited(types, types.annotations.evaluate(out.file, returnType));
  for (const { expr } of returns) addConformance(out, expr, expected);
}

const hasProtocols = ({ linker }: Output): boolean => linker.names.marked(PROTOCOL).length > 0;

export const protocols: Framework = {
  languages: ['python'],

  declaration(place, out) {
    const { file, linker } = out;
    if (!hasProtocols(out)) return;
    for (const { type, value, assigned = [] } of classOf(place)?.members ?? [place.slot]) {
      const expr = value === undefined ? undefined : file.expr(value);
      if (expr?.kind === 'function') addResults(out, expr);
      if (type === undefined) continue;
      for (const id of value === undefined ? assigned : [value, ...assigned])
        addConformance(out, id, linker.types.annotations.evaluate(file, type));
    }
  },

  site(call, out) {
    const { file, linker } = out;
    if (!hasProtocols(out)) return;
    call.args.forEach((id, index) => {
      const expr = file.expr(id);
      for (const { name, value } of expr.kind === 'object' ? expr.members : [{ name: undefined, value: id }]) {
        const isOurs = partsOf(linker.types, linker.types.typeOf(file, value!)).some(
          ({ kind }) => kind === 'structure' || kind === 'parameter',
        );
        if (isOurs) addConformance(out, value!, expectedArgument(linker.types, file, call, index, name));
      }
    });
  },
};
