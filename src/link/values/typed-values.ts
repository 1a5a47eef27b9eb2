// Where a value is not known, its declared type may still say enough: which class it is an instance of, or which strings it can be.
import { isLibraryTable } from '../types/library';
import { partsOf } from '../types/structure';
import type { Type } from '../types/type';
import type { Types } from '../types/types';
import { libraryResult, type LibraryValue, type Options, textValue, type Value } from './value';

const MOST_LITERALS = 16;

export function libraryExport(module: string, path: string): LibraryValue {
  return { kind: 'library', module, path, name: path.slice(path.lastIndexOf('.') + 1) };
}

function valueOfPart(types: Types, type: Type): Value | undefined {
  if (type.kind === 'primitive')
    return type.isStated && typeof type.value === 'string' ? textValue([type.value]) : undefined;
  if (type.kind === 'library' && type.name !== undefined) {
    return { ...libraryResult(libraryExport(type.module, type.name)), typeArguments: type.args };
  }
  if (type.kind === 'intersection')
    return type.parts.map((part) => valuesOfType(types, part)?.[0]?.value).find((value) => value?.kind === 'instance');
  if (!('expr' in type) || isLibraryTable(type.file) || type.expr.kind !== 'class') return undefined;
  return { kind: type.kind === 'class' ? 'class' : 'instance', file: type.file, expr: type.expr };
}

/** Undefined unless the type says something of each of its alternatives. */
export function valuesOfType(types: Types, type: Type): Options | undefined {
  const parts = partsOf(types, type);
  if (parts.length === 0 || parts.length > MOST_LITERALS) return undefined;
  const found = parts.map((part) => types.tracker.step(undefined, () => valueOfPart(types, part)));
  return found.includes(undefined) ? undefined : found.map((value) => ({ value: value! }));
}
