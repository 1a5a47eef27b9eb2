// What a type has through the types that it embeds. The shallowest member of a name hides the others.
import type { Trait } from '../../../languages/go/scope';
import type { ClassExpr } from '../../../model/expressions';
import type { Place } from '../../source-file';
import { isLibraryTable } from '../../types/library';
import { basesOf } from '../../types/members';
import { partsOf } from '../../types/structure';
import type { LibraryType, Structure, Type } from '../../types/type';
import type { Types } from '../../types/types';
import { LIBRARY_METHODS } from './library-types';

export type Declared = Structure & { expr: ClassExpr };

export function isDeclared(type: Type): type is Declared {
  return type.kind === 'structure' && type.expr.kind === 'class' && !isLibraryTable(type.file);
}

/** Undefined for a type without a name, or one that is declared in a function. */
export function traitOf({ file, expr }: Structure): Trait | undefined {
  const slot = expr.kind === 'class' ? file.topLevelSlot(expr.node) : undefined;
  return slot?.declares && file.expr(slot.declares[0]!) === expr ? (slot.traits?.[0] as Trait) : undefined;
}

export interface Layer {
  type: Type;
  /** In `type A B`, A has the fields of B and none of the methods that are declared for B. */
  hasMethods: boolean;
}

/** A type and all that it embeds, the shallowest first. */
export function layersOf(types: Types, start: Type): Layer[] {
  const layers: Layer[] = [];
  const seen = new Set<ClassExpr>();
  const add = (given: Type, hasMethods: boolean): void => {
    for (const type of partsOf(types, given)) {
      if (isDeclared(type) && seen.has(type.expr)) continue;
      layers.push({ type, hasMethods });
      if (!isDeclared(type)) continue;
      seen.add(type.expr);
      if (traitOf(type) === 'defined') for (const base of basesOf(types, type)) add(base, false);
    }
  };
  add(start, true);
  for (const { type } of layers)
    if (isDeclared(type) && traitOf(type) !== 'defined') for (const base of basesOf(types, type)) add(base, true);
  return layers;
}

export interface MethodSet {
  /** Several of a name differ by their build constraints. A library's method has none. */
  methods: Map<string, Place[]>;
  /** The types that it embeds whose methods are not known. */
  unread: LibraryType[];
}

/** That of a pointer to the type. */
export function methodSetOf(types: Types, start: Declared): MethodSet {
  const set: MethodSet = { methods: new Map(), unread: [] };
  const hidden = new Set<string>();
  for (const { type, hasMethods } of layersOf(types, start)) {
    if (isDeclared(type)) {
      const own = types.names.classMembers(type.file, type.expr).map((slot) => ({ file: type.file, slot }));
      const added = (hasMethods ? types.additions.to(type) : []).flatMap(({ file, expr }) =>
        expr.members.map((slot) => ({ file, slot })),
      );
      const places = [...own, ...added].filter(({ slot }) => !hidden.has(slot.name));
      for (const place of places) {
        const { name, traits } = place.slot;
        hidden.add(name);
        if (traits) set.methods.set(name, [...(set.methods.get(name) ?? []), place]);
      }
    } else if (type.kind === 'library') {
      const known = LIBRARY_METHODS.get(`${type.module} ${type.name}`);
      if (!known) set.unread.push(type);
      for (const name of known ?? []) if (!hidden.has(name) && !set.methods.has(name)) set.methods.set(name, []);
    }
  }
  return set;
}
