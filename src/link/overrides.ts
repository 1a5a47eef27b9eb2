// Which members stand in for which: by inheritance, or by an annotation.
import { type ClassExpr, type Slot, UNKNOWN_EXPR } from '../model/expressions';
import { FILE_NODE } from '../model/facts';
import { mark } from '../model/offers';
import { methodsOf } from './conformance';
import type { FileOutput } from './file-output';
import { callingLibrary, rootsOf } from './library-callers';
import { type Place, slotsNamed } from './source-file';
import { isLibraryTable } from './types/library';
import { basesOf, placesOf, propertiesOf } from './types/members';
import { holderOf, isSubtype } from './types/nominal';
import { declaredType, type Type } from './types/type';
import type { Types } from './types/types';

type Output = FileOutput<unknown>;

/** The types whose members a declaration's own members implement. */
function contractsOf({ file, linker }: Output, slot: Slot): { members: readonly Slot[]; types: Type[] }[] {
  const { types } = linker;
  const value = slot.value === undefined ? undefined : file.expr(slot.value);
  const exprs = [...new Set([...(slot.declares ?? []).map((id) => file.expr(id)), value])];
  const contracts = exprs.flatMap((expr) => {
    if ((expr?.kind !== 'class' || expr.addsTo !== undefined) && expr?.kind !== 'shape') return [];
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

function aritiesOf({ file, slot }: Place): number[] {
  return (slot.overloads ?? [slot.value ?? UNKNOWN_EXPR]).flatMap((id) => {
    const expr = file.expr(id);
    return expr.kind === 'function' ? expr.parameters.length : [];
  });
}

/** The members of the types that one stands in for. A namesake with other parameters hides none behind it. */
function overridden(types: Types, member: Place, contracts: Type[], direct = contracts): Place[] {
  const rules = types.names.rulesOf(member.file);
  if (rules?.overridden) return rules.overridden(types, member);
  return contracts
    .flatMap((type) => propertiesOf(types, type, member.slot.name))
    .flatMap((property) => {
      const [base] = placesOf([property]);
      if (!base || base.slot === member.slot) return [];
      const arities = rules?.hasOverloads ? aritiesOf(base) : [];
      const isOverload = arities.length > 0 && !aritiesOf(member).some((arity) => arities.includes(arity));
      if (!isOverload && (rules?.overrides?.(member, base, types, direct) ?? true)) return base;
      const holder = rules?.hasOverloads ? holderOf(property) : undefined;
      return holder ? types.tracker.step([], () => overridden(types, member, basesOf(types, holder), direct)) : [];
    });
}

function addOverridesOf(out: Output, members: readonly Slot[], contracts: Type[], isOfType: boolean): void {
  const { file, linker } = out;
  for (const member of members) {
    if (member.own && member.declares && !file.isScript) addOverrides(out, member);
    // A member that only restates a field of its base has no behaviour for the base's users to depend on.
    else if (!member.static && member.own && (member.value !== undefined || member.overloads)) {
      const { line, kind } = file.facts.declarations[member.node]!;
      out.enter(member.node, line);
      linker.tracker.metered(() => {
        const bases = overridden(linker.types, { file, slot: member }, contracts);
        for (const base of bases) if (base.slot.own) out.edge('overrides', linker.nodeOf(base).id);
        const mayBeCalled = kind === 'method' && member.value !== undefined && isOfType;
        const asking = file.isScript || bases.length > 0 ? contracts : rootsOf(linker.types, contracts);
        const library = mayBeCalled ? callingLibrary(out, member, asking) : undefined;
        if (library) out.unresolved('caller', library);
      });
    }
  }
}

/** In `class C extends B implements I`, a method of `B` may implement one of `I`, of which `B` knows nothing. */
function addInheritedImplementations(out: Output, slot: Slot): void {
  const { file, linker } = out;
  const { types } = linker;
  const expr = file.isScript || slot.value === undefined ? undefined : file.expr(slot.value);
  if (expr?.kind !== 'class' || expr.base === undefined || (expr.bases?.length ?? 0) < 2) return;
  const [parent, ...others] = basesOf(types, declaredType('structure', file, expr));
  out.enter(slot.node, file.facts.declarations[slot.node]!.line);
  for (const other of others.filter((type) => !isSubtype(types, parent!, type))) {
    for (const { slot: wanted } of methodsOf(linker, other)) {
      if (wanted.value !== undefined || slotsNamed(expr.members, wanted.name).length > 0) continue;
      for (const method of placesOf(propertiesOf(types, parent!, wanted.name)))
        for (const base of method.slot.own && method.slot.value !== undefined ? overridden(types, method, [other]) : [])
          out.foreignEdge(linker.nodeOf(method).id, 'overrides', linker.nodeOf(base).id);
    }
  }
}

export function addOverrides(out: Output, slot: Slot): void {
  addInheritedImplementations(out, slot);
  for (const { members, types } of contractsOf(out, slot)) addOverridesOf(out, members, types, !!slot.declares);
  for (const inner of slot.attached ?? []) if (inner.own) addOverrides(out, inner);
}

/** Ties what the file adds to a type to that type, which may lie in another. */
export function addAdditions(out: Output): void {
  const { file, linker } = out;
  const { types } = linker;
  if (!linker.names.rulesOf(file)?.hasAdditions) return;
  const prefix = mark.adds(file.language, '');
  for (const [key, id] of file.facts.marks) {
    if (!key.startsWith(prefix)) continue;
    linker.tracker.metered(() => {
      const expr = file.expr(id) as ClassExpr;
      const targets = types.additions.targetsOf({ file, expr }).filter((target) => !isLibraryTable(target.file));
      for (const { file: home, expr: type } of targets) {
        for (const { own, node } of type.kind === 'class' ? expr.members : []) {
          if (!own || file.facts.declarations[node]!.owner !== FILE_NODE) continue;
          out.enter(node, file.facts.declarations[node]!.line);
          out.foreignEdge(home.nodeId((type as ClassExpr).node), 'has_member', file.nodeId(node));
        }
      }
      // A part that is a node, as that of a partial class is, answers to the bases that the other parts name too.
      const stated = expr.node === FILE_NODE ? expr.bases : undefined;
      const contracts =
        stated?.map((base) => types.annotations.evaluate(file, base)) ??
        targets.flatMap((target) => basesOf(types, target));
      addOverridesOf(out, expr.members, contracts, true);
    });
  }
}
