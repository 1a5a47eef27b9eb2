// Where a value is not known, its declared type may still say enough: which class it is an instance of, or which strings it can be.
import { isLibraryTable } from '../types/library';
import { partsOf } from '../types/structure';
import type { Type } from '../types/type';
import type { Types } from '../types/types';
import {
  libraryResult,
  libraryValue,
  type LibraryValue,
  type Option,
  optionOf,
  type Options,
  textValue,
  type Value,
} from './value';

const MOST_LITERALS = 16;

export function libraryExport(module: string, path: string): LibraryValue {
  return libraryValue(module, path, path.slice(path.lastIndexOf('.') + 1));
}

function valueOfPart(types: Types, type: Type): Value | undefined {
  if (type.kind === 'primitive')
    return type.isStated && typeof type.value === 'string' ? textValue([type.value]) : undefined;
  if (type.kind === 'library')
    return type.name === undefined
      ? undefined
      : libraryResult(libraryExport(type.module, type.name), undefined, type.args);
  if (type.kind === 'unknown') return undefined;
  if (type.kind === 'intersection')
    return type.parts.map((part) => valuesOfType(types, part)?.[0]?.value).find((value) => value?.kind === 'instance');
  if (!('expr' in type) || isLibraryTable(type.file) || type.expr.kind !== 'class') return undefined;
  return { kind: type.kind === 'class' ? 'class' : 'instance', file: type.file, expr: type.expr, frame: undefined };
}

/** Undefined unless the type says something of each of its alternatives. */
export function valuesOfType(types: Types, type: Type): Options | undefined {
  if (type.kind === 'unknown') return undefined;
  const parts = partsOf(types, type);
  if (parts.length === 0 || parts.length > MOST_LITERALS) return undefined;
  const found: Option[] = [];
  for (const part of parts) {
    const value = types.tracker.enter() ? types.tracker.leave(valueOfPart(types, part)) : undefined;
    if (!value) return undefined;
    found.push(optionOf(value));
  }
  return found;
}
