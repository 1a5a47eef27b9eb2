// Which class a name means: one in the clusters of the asker's target, or in a library that this uses directly.
import { posix } from 'node:path';
import { CLASSES, ecfMark, type Library } from '../../../languages/eiffel/terms';
import { flatMap, NONE, unique } from '../../../model/collections';
import { mark } from '../../../model/offers';
import type { Meaning, Names } from '../../names';
import { nearestTo } from '../../project';
import type { SourceFile } from '../../source-file';
import { missing } from '../rules';
import { askOnce, type Asked } from './asking';
import { ecfAt, type Holder, holdersOf, isInProject, type PlacedTarget, targetsAt, withBases } from './targets';

/** Targets whose classes are seen, and the library through which they are. One that is not found has none. */
interface Supplier {
  targets: PlacedTarget[];
  library?: Library;
}

const SUPPLIERS: Asked<Names, PlacedTarget, readonly Supplier[]> = {
  fallback: NONE,
  compute(names, target) {
    const own = withBases(names, target);
    const used = own.flatMap(({ ecf, libraries }) =>
      libraries.map((library) => ({
        targets: targetsAt(names, ecf, library, library.name).flatMap((found) => withBases(names, found)),
        library,
      })),
    );
    return [{ targets: own }, ...used];
  },
};

/** The targets in which a file is compiled. A target that is no library may leave classes to those that extend it. */
const CONTEXTS: Asked<Names, string, readonly PlacedTarget[]> = {
  fallback: NONE,
  compute(names, path) {
    const own = holdersOf(names, path).map(({ target }) => target);
    const heirs = own.flatMap((target) =>
      target.isLibrary
        ? []
        : ecfAt(names, target.ecf).targets.filter((heir) => withBases(names, heir).includes(target)),
    );
    // Whoever borrows a library's folder does not change what its names mean.
    return unique(own[0]?.isLibrary ? own.filter(({ isLibrary }) => isLibrary) : [...own, ...heirs]);
  },
};

export function filesOf(names: Names, name: string): readonly string[] {
  return names.project.markedPaths(mark.inSpace('eiffel', CLASSES, name));
}

/** What a library itself calls the class that its client knows by `name`. */
function nameIn(library: Library | undefined, name: string): string | undefined {
  if (!library) return name;
  if (!name.startsWith(library.prefix)) return undefined;
  const bare = name.slice(library.prefix.length);
  const renamed = library.renames.find(([, to]) => to === bare);
  return renamed ? renamed[0] : library.renames.some(([from]) => from === bare) ? undefined : bare;
}

/** The files of the classes that a target knows by a name. Conditions are not evaluated, so there may be several. */
function seenFrom(names: Names, target: PlacedTarget, given: string): string[] {
  const seen: string[] = [];
  const overrides: string[] = [];
  for (const { targets, library } of askOnce(SUPPLIERS, names, target)) {
    let name = nameIn(library, given);
    if (name === undefined || targets.length === 0) continue;
    for (const { mappings } of targets) name = mappings.find(([alias]) => alias === name)?.[1] ?? name;
    for (const path of filesOf(names, name)) {
      for (const { target: holder, cluster } of holdersOf(names, path))
        if (targets.includes(holder) && !(library && cluster.isHidden))
          (cluster.isOverride ? overrides : seen).push(path);
    }
  }
  return overrides.length > 0 ? overrides : seen;
}

function nearest(asker: string, paths: readonly string[]): readonly string[] {
  return paths.length > 1 ? nearestTo(asker, unique(paths), (path) => path) : paths;
}

function classAt(names: Names, path: string): Meaning | undefined {
  const file = names.project.file(path);
  return names.meaningOf(file, file.marked(mark.inSpace('eiffel', CLASSES, file.facts.slots[0]!.name))[0]!);
}

export function rootClass(names: Names, target: PlacedTarget, name: string): Meaning | undefined {
  const [path] = nearest(target.ecf, seenFrom(names, target, name));
  return path === undefined ? undefined : classAt(names, path);
}

/** The classes that a name means in a file, in any of the builds that hold the file. */
export function classesNamed(names: Names, asker: string, name: string): readonly string[] {
  return nearest(
    asker,
    flatMap(askOnce(CONTEXTS, names, asker), (target) => seenFrom(names, target, name)),
  );
}

/** Where no ECF tells, the names of classes are global. A class that may be meant, and need not be, is missing. */
export function classNamed(names: Names, file: SourceFile, name: string): Meaning | undefined {
  const [seen] = classesNamed(names, file.path, name);
  if (seen !== undefined) return classAt(names, seen);
  const namesakes = filesOf(names, name);
  if (namesakes.length === 0) return undefined;
  const contexts = askOnce(CONTEXTS, names, file.path);
  const unfound = contexts
    .flatMap((target) => askOnce(SUPPLIERS, names, target))
    .flatMap(({ targets, library }) => (targets.length === 0 ? library! : []));
  const strays = unfound.some(isInProject) ? namesakes.filter((path) => holdersOf(names, path).length === 0) : NONE;
  const candidates = nearest(file.path, contexts.length === 0 ? namesakes : strays);
  if (candidates.length === 1) return classAt(names, candidates[0]!);
  // A library that is installed elsewhere may be a copy of one of the project's.
  const isCopied = ({ target }: Holder): boolean =>
    unfound.some(({ path }) => ecfMark.named(posix.basename(path)) === ecfMark.named(posix.basename(target.ecf)));
  const mayBeOurs = candidates.length > 1 || namesakes.some((path) => holdersOf(names, path).some(isCopied));
  return mayBeOurs ? missing(file, '', name) : undefined;
}
