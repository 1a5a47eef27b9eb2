// Spring's annotations on a declaration, and the constants in them.
import { type JavaScope, variable } from '../../languages/java/names';
import type { Linker } from '../../link/linker';
import type { SourceFile } from '../../link/source-file';
import { placesOf } from '../../link/types/members';
import type { CallExpr, ExprId, ObjectExpr } from '../../model/expressions';
import { classOf } from '../framework';

const SPRING = /^(java:)?org\.springframework\./;
const DEEPEST_COMPOSITION = 3;

export interface Annotation {
  name: string;
  /** Where it is written, after the project's annotations that stand for it. The first that sets an element decides. */
  uses: { file: SourceFile; call: CallExpr }[];
}

/** Also those on an annotation of the project, which then stands for them. */
export function springAnnotations(
  linker: Linker,
  file: SourceFile,
  ids: readonly ExprId[] = [],
  outer: Annotation['uses'] = [],
): Annotation[] {
  return ids.flatMap((id) => {
    const call = file.expr(id) as CallExpr;
    const uses = [...outer, { file, call }];
    const meaning = linker.types.meaningOf(file, call.callee);
    if (meaning?.kind === 'place' && outer.length < DEEPEST_COMPOSITION)
      return springAnnotations(linker, meaning.file, classOf(meaning)?.decorators, uses);
    if (meaning?.kind !== 'library') return [];
    const packages = meaning.module === 'java:' ? linker.project.scopeOf<JavaScope>(file)?.wildcards : [meaning.module];
    return packages?.some((name) => SPRING.test(name)) ? { name: meaning.name, uses } : [];
  });
}

/** The texts of a constant, or of a list of them. With `ofLibrary`, the constant of a library stands for its name. */
function textsOf(linker: Linker, file: SourceFile, given: ExprId, ofLibrary: boolean): string[] | undefined {
  const { types, tracker } = linker;
  const id = types.chosen(file, given);
  const expr = file.expr(id);
  const inner = (home: SourceFile, part: ExprId | undefined): string[] | undefined =>
    part === undefined ? undefined : tracker.step(undefined, () => textsOf(linker, home, part, ofLibrary));
  if (expr.kind === 'literal') return [String(expr.value)];
  if (expr.kind === 'local') return inner(file, expr.value);
  if (expr.kind === 'array' || expr.kind === 'template') {
    const parts = (expr.kind === 'array' ? expr.items : expr.parts).map((part) => inner(file, part));
    if (parts.includes(undefined)) return undefined;
    return expr.kind === 'array' ? (parts.flat() as string[]) : [parts.join('')];
  }
  if (expr.kind !== 'name' && expr.kind !== 'member') return undefined;
  const [place] = placesOf(types.declarationsOf(file, id));
  if (place) return inner(place.file, place.slot.value);
  return ofLibrary ? [expr.name.replace(variable(''), '')] : undefined;
}

/** The texts of an element that goes by any of these names: none if it is not set, and undefined if it is not known. */
export function elementOf(
  linker: Linker,
  { uses }: Annotation,
  names: readonly string[],
  ofLibrary = false,
): string[] | undefined {
  for (const { file, call } of uses) {
    const element = (file.expr(call.args[1]!) as ObjectExpr).members.find(({ name }) => names.includes(name));
    if (element) return textsOf(linker, file, element.value!, ofLibrary);
  }
  return [];
}
