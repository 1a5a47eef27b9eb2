// TypeScript's types are structural: a value overrides the methods of the interface that it is passed as.
import type { CallExpr, Expr, ExprId, ParameterExpr } from '../model/expressions';
import type { FileOutput } from './file-output';
import type { Linker } from './linker';
import type { Place } from './source-file';
import { isLibraryTable } from './types/library';
import { basesOf, placesOf, propertiesOf } from './types/members';
import { partsOf } from './types/structure';
import type { Structure, Type } from './types/type';

type Output = FileOutput<unknown>;

const HELD = new Set<Expr['kind']>(['name', 'local', 'member', 'this']);

function structuresOf({ types }: Linker, type: Type): Structure[] {
  return partsOf(types, type).filter(
    (part): part is Structure => part.kind === 'structure' && !isLibraryTable(part.file),
  );
}

/** The methods that a class, an interface or a top-level object has as nodes, inherited ones too. */
export function methodsOf(linker: Linker, type: Type): Place[] {
  const methods = structuresOf(linker, type).flatMap((structure) => {
    const { file, expr } = structure;
    const slots = expr.kind === 'class' ? linker.names.classMembers(file, expr) : expr.members;
    const own = slots.filter(
      (slot) => slot.own && !slot.static && file.facts.declarations[slot.node]!.kind === 'method',
    );
    const inherited = basesOf(linker.types, structure).flatMap((base) =>
      linker.tracker.step([], () => methodsOf(linker, base)),
    );
    return [...inherited, ...own.map((slot) => ({ file, slot }))];
  });
  return [...new Map(methods.map((method) => [method.slot.name, method])).values()];
}

/** Types are structural: what is passed as an interface is called through it, with or without `implements`. */
function addConformance(out: Output, value: ExprId, expected: Type): void {
  const { file, linker } = out;
  const interfaces = structuresOf(linker, expected).filter(({ expr, isClosed }) => expr.kind === 'shape' && isClosed);
  const wanted = interfaces.length === 1 ? methodsOf(linker, interfaces[0]!) : [];
  if (wanted.length === 0) return;
  for (const actual of structuresOf(linker, linker.types.typeOf(file, value))) {
    for (const base of actual.expr.kind === 'shape' ? [] : wanted) {
      for (const method of placesOf(propertiesOf(linker.types, actual, base.slot.name))) {
        if (method.slot.own && method.slot !== base.slot)
          out.foreignEdge(linker.nodeOf(method).id, 'overrides', linker.nodeOf(base).id);
      }
    }
  }
}

export function addConformances(out: Output, id: ExprId, callees: readonly Place[]): void {
  const { file, linker } = out;
  const { annotations } = linker.types;
  const call = file.expr(id) as CallExpr;
  if (call.form === 'new' && call.expected !== undefined)
    addConformance(out, id, annotations.evaluate(file, call.expected));
  if (call.form === 'element' || call.args.length === 0) return;
  for (const { file: home, slot } of callees) {
    const value = slot.value === undefined ? undefined : home.expr(slot.value);
    const callee = value?.kind === 'class' && value.initializer !== undefined ? home.expr(value.initializer) : value;
    call.args.forEach((argument, index) => {
      const parameter = callee?.kind === 'function' ? callee.parameters[index] : undefined;
      const type = parameter === undefined ? undefined : (home.expr(parameter) as ParameterExpr).type;
      if (type !== undefined && home.expr(type).kind === 'typeName' && HELD.has(file.expr(argument).kind))
        addConformance(out, argument, annotations.evaluate(home, type));
    });
  }
}
