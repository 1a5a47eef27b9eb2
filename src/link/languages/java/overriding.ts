// Whether a method overrides its namesake in a base, or only overloads it.
import { ANY_TYPE, TAKES, variable } from '../../../languages/java/names';
import type { Slot } from '../../../model/expressions';
import type { Place } from '../../source-file';
import { type Property, typeOfProperties } from '../../types/members';
import { isSubtype } from '../../types/nominal';
import { parameterTypeOf, signaturesOf } from '../../types/signatures';
import type { Type } from '../../types/type';
import type { Types } from '../../types/types';

function isApart({ name, declares, traits }: Slot): boolean {
  return (
    name.startsWith(variable('')) ||
    declares !== undefined ||
    (traits?.some((trait) => trait === 'private' || trait === 'static') ?? false)
  );
}

/** The erased types of the parameters, for each overload in order. */
function erasuresOf({ traits = [] }: Slot): string[][] {
  return traits.filter((trait) => trait.startsWith(TAKES)).map((trait) => trait.slice(TAKES.length).split(','));
}

/** With the type arguments under which the look-up found the method. */
function parameterOf(types: Types, method: Place, overload: number, index: number): Type {
  const signatures = signaturesOf(types, typeOfProperties(types, [method as Property]));
  return parameterTypeOf(types, signatures[overload]!, index);
}

export function overrides(member: Place, base: Place, types: Types): boolean {
  if (isApart(member.slot) || isApart(base.slot)) return false;
  const [own, inherited] = [erasuresOf(member.slot), erasuresOf(base.slot)];
  // A generated method has no signature to compare.
  if (own.length === 0 || inherited.length === 0) return true;
  const fits = (one: number, other: number, index: number): boolean => {
    const [type, wanted] = [own[one]![index]!, inherited[other]![index]!];
    if (type === wanted) return true;
    if (!wanted.startsWith(ANY_TYPE) || /^[a-z]+$/.test(type)) return false;
    if (type.endsWith('[]')) return true;
    return isSubtype(types, parameterOf(types, member, one, index), parameterOf(types, base, other, index)) !== false;
  };
  return own.some((given, one) =>
    inherited.some(({ length }, other) => length === given.length && given.every((_, at) => fits(one, other, at))),
  );
}
