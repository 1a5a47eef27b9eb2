// Subtypes in languages where a type is what it is declared to be, whatever members it has.
import { isLibraryTable } from './library';
import { basesOf, type Property } from './members';
import { constraintOf, partsOf } from './structure';
import { argumentsOf, declaredType, type LibraryType, type Structure, type Type } from './type';
import type { Types } from './types';

type Verdict = boolean | undefined;

function any(verdicts: Verdict[]): Verdict {
  return verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
}

function lastName({ name }: LibraryType): string | undefined {
  return name?.slice(name.lastIndexOf('.') + 1);
}

function isOurs(type: Type): boolean {
  return type.kind === 'structure' && !isLibraryTable(type.file);
}

/** `List<Order>` is no `List<User>`. Variance is not known, so an argument may differ in either direction. */
function argumentsAgree(types: Types, actual: readonly Type[] = [], target: readonly Type[] = []): Verdict {
  const verdicts = target.map((wanted, index) => {
    const given = actual[index];
    if (!given || wanted.kind === 'parameter') return true;
    return (
      any([isSubtype(types, given, wanted), isSubtype(types, wanted, given)]) ?? (isOurs(wanted) ? undefined : true)
    );
  });
  return verdicts.includes(false) ? false : verdicts.includes(undefined) ? undefined : true;
}

function partIsSubtype(types: Types, actual: Type, target: Type): Verdict {
  const up = (base: Type): Verdict => isSubtype(types, base, target);
  if (actual.kind === 'unknown' || target.kind === 'unknown') return undefined;
  if (target.kind === 'parameter') {
    const constraint = constraintOf(types, target);
    return constraint.kind === 'unknown' || isSubtype(types, actual, constraint);
  }
  if (actual.kind === 'parameter') return up(constraintOf(types, actual));
  if (actual.kind === 'intersection') return any(actual.parts.map(up));
  if (actual.kind === 'structure' && target.kind === 'structure' && actual.expr === target.expr)
    return argumentsAgree(types, argumentsOf(actual), argumentsOf(target));
  if (target.kind === 'library') {
    if (/^(Object|object|Any|ANY)$/.test(lastName(target) ?? '')) return true;
    if (actual.kind === 'library' && actual.name !== undefined && lastName(actual) === lastName(target))
      return argumentsAgree(types, actual.args, target.args);
    if (target.model && isSubtype(types, actual, target.model)) return true;
  }
  if (actual.kind === 'library') {
    if (actual.model && up(actual.model)) return true;
    // A library's type extends none of ours, and what else it extends is not known.
    return isOurs(target) && !actual.mayBeOurs && actual.name !== undefined ? false : undefined;
  }
  if (actual.kind === 'structure') {
    const verdict = any(basesOf(types, actual).map(up));
    return verdict || (isOurs(actual) || isOurs(target) ? verdict : undefined);
  }
  if (actual.kind === 'function' && target.kind === 'function')
    return actual.expr.parameters.length === target.expr.parameters.length || undefined;
  if (actual.kind === 'primitive' && target.kind === 'primitive') return actual.name === target.name;
  return actual.kind === 'primitive' && isOurs(target) ? false : undefined;
}

/** Undefined where it cannot be told. */
export function isSubtype(types: Types, actual: Type, target: Type): Verdict {
  return types.tracker.step(undefined, () => {
    const targets = partsOf(types, target);
    const verdicts = partsOf(types, actual).map((part) =>
      any(targets.map((other) => partIsSubtype(types, part, other))),
    );
    return verdicts.every((verdict) => verdict === verdicts[0]) ? verdicts[0] : undefined;
  });
}

/** The class in which the look-up of a member found it. Undefined for one that another file adds. */
export function holderOf(property: Property): Structure | undefined {
  if (!property.slot || property.bindings?.key.kind !== 'class') return undefined;
  const { file, slot, bindings } = property;
  const expr = bindings.key as Structure['expr'];
  return expr.members.includes(slot) ? declaredType('structure', file, expr, bindings.next) : undefined;
}

/** Of the members that several bases offer, the first that none of the others overrides. */
export function dominant(types: Types, declared: readonly Property[]): Property {
  const holders = declared.map(holderOf);
  const isOverridden = (holder: Structure | undefined): boolean =>
    holders.some((other) => holder && other && other.expr !== holder.expr && isSubtype(types, other, holder));
  return declared.find((_, index) => !isOverridden(holders[index])) ?? declared[0]!;
}
