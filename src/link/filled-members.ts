// An object that is written for a type depends on each member of that type that it fills in, as do an element's properties.
import type { ExprId, ObjectExpr } from '../model/expressions';
import type { FileOutput } from './file-output';
import { placesOf, propertiesOf, typeOfProperties } from './types/members';
import { itemOf } from './types/structure';
import type { Type } from './types/type';

const DEEPEST_LITERAL = 4;

export function addFilledMembers(out: FileOutput<unknown>, id: ExprId, expected: () => Type, depth = 0): void {
  const { file, linker } = out;
  const { types } = linker;
  const expr = file.expr(id);
  if (expr.kind !== 'object' && expr.kind !== 'array') return;
  const type = expected();
  if (type.kind === 'unknown' || type.kind === 'library') return;
  if (depth > DEEPEST_LITERAL) return linker.tracker.past('depth', undefined);
  if (expr.kind === 'array') {
    const item = itemOf(types, type);
    for (const inner of expr.items) addFilledMembers(out, inner, () => item, depth + 1);
    return;
  }
  for (const { name, value } of expr.members) {
    const properties = name === '' || name === '...' ? [] : propertiesOf(types, type, name);
    const places = placesOf(properties);
    for (const place of places) if (place.slot.own) out.edge('references', linker.nodeOf(place).id, { typeOnly: true });
    if (places.length > 0) addFilledMembers(out, value!, () => typeOfProperties(types, properties), depth + 1);
  }
}

/** An argument that a constructor is given by name fills the field of that name. */
export function addNamedFields(out: FileOutput<unknown>, { members }: ObjectExpr, callee: Type): void {
  const { linker } = out;
  for (const { name } of callee.kind === 'class' ? members : []) {
    for (const place of placesOf(propertiesOf(linker.types, callee, name))) {
      const { id, type } = linker.nodeOf(place);
      if (type === 'property' && !place.slot.getter) out.edge('references', id, { typeOnly: true });
    }
  }
}
