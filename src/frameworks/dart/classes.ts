// What a Dart class inherits from libraries, and which classes a call names.
import type { Linker } from '../../link/linker';
import type { Place, SourceFile } from '../../link/source-file';
import { isLibraryTable } from '../../link/types/library';
import { basesOf } from '../../link/types/members';
import { partsOf } from '../../link/types/structure';
import { declaredType, type LibraryType, type Type } from '../../link/types/type';
import { type LibraryCall, libraryResult, type Value } from '../../link/values/value';
import type { ExprId } from '../../model/expressions';
import { classOf, type Output } from '../framework';
import { libraryBaseOf } from '../subclasses';

export const IN_DART = ['dart'] as const;

/** The types of libraries that a class extends, mixes in or implements, also through classes of the project. */
export function libraryBasesOf({ types }: Linker, place: Place): LibraryType[] {
  const expr = classOf(place);
  const found: LibraryType[] = [];
  const seen = new Set<object>();
  const queue: Type[] = expr && expr.addsTo === undefined ? [declaredType('structure', place.file, expr)] : [];
  for (const type of queue) {
    if (type.kind === 'library') found.push(type);
    if (type.kind !== 'structure' || isLibraryTable(type.file) || seen.has(type.expr)) continue;
    seen.add(type.expr);
    for (const base of basesOf(types, type)) queue.push(...partsOf(types, base));
  }
  return found;
}

/** The node of a type that is a class of the project. */
export function classNodeOf(linker: Linker, type: Type | undefined): ReturnType<Linker['node']> | undefined {
  const [part] = type ? partsOf(linker.types, type) : [];
  const isClass = part?.kind === 'structure' && part.expr.kind === 'class' && !isLibraryTable(part.file);
  return isClass && 'node' in part.expr ? linker.node(part.file, part.expr.node) : undefined;
}

export function namedClass(linker: Linker, file: SourceFile, type: ExprId | undefined): ReturnType<typeof classNodeOf> {
  return type === undefined ? undefined : classNodeOf(linker, linker.types.annotations.evaluate(file, type));
}

/** A class depends on the methods that its library calls, so that a change of one reaches the class's users. */
export function referToMethods(out: Output, place: Place, names: RegExp): void {
  for (const { own, name, node, static: isStatic } of classOf(place)?.members ?? [])
    if (own && !isStatic && names.test(name)) out.edge('references', place.file.nodeId(node));
}

/** A call of a library's constructor, or the one that an instance of a subclass makes through `super`. */
export function constructionOf(linker: Linker, value: Value): LibraryCall | undefined {
  if (value.kind === 'library') return value.call && (value as LibraryCall);
  const inherited = value.kind === 'instance' ? libraryBaseOf(linker.values, value) : undefined;
  return inherited?.call && (libraryResult(inherited.base, inherited.call) as LibraryCall);
}
