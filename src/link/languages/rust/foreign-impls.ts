// The `impl` blocks that a type's own name does not find: for a library's type, for any that meets a bound, or for an alias.
import { ALIASES, ANY_TYPE, FOREIGN_IMPLS, FORWARDS, splitKey } from '../../../languages/rust/scope';
import type { ClassExpr, ExprOf } from '../../../model/expressions';
import { FILE_NODE } from '../../../model/facts';
import { mark } from '../../../model/offers';
import { slotsNamed, type SourceFile } from '../../source-file';
import type { Addition } from '../../types/additions';
import type { Property } from '../../types/members';
import { isSubtype } from '../../types/nominal';
import { constraintOf, partsOf } from '../../types/structure';
import { bind, type Type, UNKNOWN } from '../../types/type';
import type { Types } from '../../types/types';
import { isOurs, nameOf } from './receivers';
import { seesTrait } from './traits-in-scope';

function implsFor({ names }: Types, typeName: string): Addition[] {
  return names.marked(mark.adds('rust', typeName)).map(({ file, id }) => ({ file, expr: file.expr(id) as ClassExpr }));
}

/** The member that an `impl` of one of our traits gives, or that it leaves to the trait, if `file` sees the trait. */
function givenBy(types: Types, file: SourceFile, impl: Addition, receiver: Type, name: string): Property | undefined {
  const [base] = impl.expr.bases ?? [];
  const [trait] = base === undefined ? [] : partsOf(types, types.annotations.evaluate(impl.file, base));
  if (!trait || !isOurs(trait)) return undefined;
  const inTrait = types.names.classMember(trait.file, trait.expr, name, false);
  if (!inTrait || !seesTrait(types.names, file, trait.file, trait.expr.node)) return undefined;
  return (
    ownMember(types, impl, receiver, name) ?? {
      file: trait.file,
      slot: inTrait,
      bindings: bind(trait.expr, receiver, trait.bindings),
    }
  );
}

function ownMember(types: Types, impl: Addition, receiver: Type, name: string): Property | undefined {
  const [slot] = slotsNamed(impl.expr.members, name);
  types.tracker.read(impl.file.keys.content);
  return slot && { file: impl.file, slot, bindings: types.additions.bindingsFor(impl, receiver) };
}

export function memberOnLibraryType(
  types: Types,
  file: SourceFile,
  receiver: Type,
  name: string,
): Property[] | undefined {
  const typeName = nameOf(receiver);
  for (const impl of typeName ? implsFor(types, typeName) : []) {
    const [target] = partsOf(types, types.annotations.evaluate(impl.file, impl.expr.addsTo!));
    if (!target || isOurs(target)) continue;
    // A type that a macro declares is known by its file and its name.
    const isGenerated = target.kind === 'library' && target.module.endsWith('.rs');
    const module = receiver.kind === 'library' ? receiver.module : '';
    if (isGenerated ? target.module !== module : target.kind === 'library' && !isOfOneCrate(target.module, module))
      continue;
    const own = isGenerated ? ownMember(types, impl, receiver, name) : undefined;
    const member = own ?? givenBy(types, file, impl, receiver, name);
    if (member && !member.slot?.traits?.includes(FORWARDS)) return [member];
  }
  return undefined;
}

/** Whether a library's value of a type that is not known may have this method from one of our traits. */
export function mayBeExtended(types: Types, file: SourceFile, receiver: Type, name: string): boolean {
  const isOpen = receiver.kind === 'library' ? !receiver.model : /^(\$|Iterator$)/.test(nameOf(receiver) ?? '');
  const { names, annotations } = types;
  return (isOpen || receiver.kind === 'primitive' ? names.marked(mark.extends('rust', name)) : []).some(
    ({ file: home, id }) => {
      const { node } = home.expr(id) as ClassExpr;
      const impls = names.marked(mark.inSpace('rust', FOREIGN_IMPLS, splitKey(home.facts.declarations[node]!.name)[1]));
      const isForLibrary = (impl: (typeof impls)[number]): boolean =>
        !partsOf(types, annotations.evaluate(impl.file, (impl.file.expr(impl.id) as ClassExpr).addsTo!)).some(isOurs);
      return impls.some(isForLibrary) && seesTrait(names, file, home, node);
    },
  );
}

export function memberThroughAlias(
  types: Types,
  file: SourceFile,
  receiver: Type,
  name: string,
): Property[] | undefined {
  if (!isOurs(receiver) || receiver.expr.node === FILE_NODE) return undefined;
  const [, typeName] = splitKey(receiver.file.facts.declarations[receiver.expr.node]!.name);
  for (const alias of types.names.marked(mark.inSpace('rust', ALIASES, typeName))) {
    for (const impl of implsFor(types, splitKey((alias.file.expr(alias.id) as ExprOf<'name'>).name)[1])) {
      if (!types.additions.targetsOf(impl).some(({ expr }) => expr === receiver.expr)) continue;
      const member = ownMember(types, impl, receiver, name) ?? givenBy(types, file, impl, receiver, name);
      if (member) return [member];
    }
  }
  return undefined;
}

/** The crate of a name that a glob brings is not known. */
function isOfOneCrate(a: string, b: string): boolean {
  return a === b || [a, b].some((module) => module === '' || module.endsWith(':'));
}

/** A library's trait is taken to be implemented, since the code would not compile otherwise. */
function meetsBounds(types: Types, receiver: Type, parameter: Type): boolean | undefined {
  const constraint = parameter.kind === 'parameter' ? constraintOf(types, parameter) : UNKNOWN;
  const bounds = constraint.kind === 'intersection' ? constraint.parts : [constraint];
  const verdicts = bounds.filter(isOurs).map((bound) => isSubtype(types, receiver, bound));
  return !verdicts.includes(false) && (verdicts.includes(undefined) ? undefined : true);
}

export function blanketMember(types: Types, file: SourceFile, receiver: Type, name: string): Property[] | undefined {
  for (const impl of implsFor(types, ANY_TYPE)) {
    const member = givenBy(types, file, impl, receiver, name);
    const applies = member && meetsBounds(types, receiver, types.annotations.evaluate(impl.file, impl.expr.addsTo!));
    if (member && applies !== false) return [applies ? member : { type: UNKNOWN }];
  }
  return undefined;
}
