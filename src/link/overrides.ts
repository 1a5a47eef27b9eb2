// Which members stand in for which: by `extends` and `implements`, by an annotation, or by being passed where a type is expected.
import type { CallExpr, Expr, ExprId, ParameterExpr, Slot } from '../model/expressions';
import type { FileOutput } from './file-output';
import type { Linker } from './linker';
import type { Place } from './source-file';
import { isLibraryTable } from './types/library';
import { basesOf, placesOf, propertiesOf } from './types/members';
import { partsOf } from './types/structure';
import { declaredType, type Structure, type Type } from './types/type';

type Output = FileOutput<unknown>;

/** Libraries whose calls of a class's members a plugin draws as edges. */
const DRAWN_BY_PLUGINS = /^(react|preact|global)$/;

const HELD = new Set<Expr['kind']>(['name', 'local', 'member', 'this']);

/** The types whose members a declaration's own members implement. */
function contractsOf({ file, linker }: Output, slot: Slot): { members: readonly Slot[]; types: Type[] }[] {
  const { types } = linker;
  const value = slot.value === undefined ? undefined : file.expr(slot.value);
  const exprs = [...new Set([...(slot.declares ?? []).map((id) => file.expr(id)), value])];
  const contracts = exprs.flatMap((expr) => {
    if (expr?.kind !== 'class' && expr?.kind !== 'shape') return [];
    const implemented =
      (expr.kind === 'class' && expr.implements?.map((id) => types.annotations.evaluate(file, id))) || [];
    return {
      members: expr.members,
      types: [...basesOf(types, declaredType('structure', file, expr)), ...implemented],
    };
  });
  const cast = value?.kind === 'local' && value.value !== undefined ? file.expr(value.value) : undefined;
  const literal = slot.type === undefined ? cast : value;
  return literal?.kind === 'object'
    ? [...contracts, { members: literal.members, types: [types.typeOfSlot(file, slot)] }]
    : contracts;
}

/** A library may call a method of a class that extends or implements one of its types, or that it decorates. */
function callingLibrary({ file, linker }: Output, member: Slot, contracts: Type[]): string | undefined {
  const decorators = member.decorators?.map((id) => linker.types.typeOf(file, id)) ?? [];
  const parts = [...decorators, ...contracts].flatMap((type) => partsOf(linker.types, type));
  // An interface such as `OnModuleInit` is named after its one method.
  const mayAskFor = (name = ''): boolean =>
    !/^(On|After|Before)[A-Z]/.test(name) ||
    member.name.toLowerCase().endsWith(name.toLowerCase()) ||
    decorators.length > 0;
  return parts.flatMap((part) =>
    part.kind === 'library' && !DRAWN_BY_PLUGINS.test(part.module) && mayAskFor(part.name) ? part.module : [],
  )[0];
}

export function addOverrides(out: Output, slot: Slot): void {
  const { file, linker } = out;
  for (const { members, types } of contractsOf(out, slot)) {
    for (const member of members) {
      // A member that only restates a field of its base has no behaviour for the base's users to depend on.
      if (member.static || !member.own || (member.value === undefined && !member.overloads)) continue;
      const { line, kind } = file.facts.declarations[member.node]!;
      out.enter(member.node, line);
      linker.tracker.metered(() => {
        const bases = placesOf(types.flatMap((type) => propertiesOf(linker.types, type, member.name)));
        for (const base of bases) if (base.slot.own) out.edge('overrides', linker.nodeOf(base).id);
        const library =
          kind === 'method' && member.value !== undefined && slot.declares
            ? callingLibrary(out, member, types)
            : undefined;
        if (library) out.unresolved('caller', library);
      });
    }
  }
  for (const inner of slot.attached ?? []) if (inner.own) addOverrides(out, inner);
}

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
