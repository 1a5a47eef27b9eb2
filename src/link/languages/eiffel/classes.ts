// Which class a name means: one in the clusters of the asker's target, or in a library that this uses directly.
import { CLASSES, type Library } from '../../../languages/eiffel/terms';
import { NONE, unique } from '../../../model/collections';
import { mark } from '../../../model/offers';
import type { Meaning, Names } from '../../names';
import { nearestTo } from '../../project';
import type { SourceFile } from '../../source-file';
import { askOnce, type Asked } from './asking';
import { ecfAt, type Holder, holdersOf, type PlacedTarget, targetsAt, withBases } from './targets';

/** Targets whose classes are seen, and the library through which they are. */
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
    return [{ targets: own }, ...used.filter(({ targets }) => targets.length > 0)];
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

function filesOf(names: Names, name: string): readonly string[] {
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

function nearestClass(names: Names, asker: SourceFile, paths: readonly string[], name: string): Meaning | undefined {
  const [path] = paths.length > 1 ? nearestTo(asker.path, paths, (own) => own) : paths;
  if (path === undefined) return undefined;
  const file = names.project.file(path);
  return names.meaningOf(file, file.marked(mark.inSpace('eiffel', CLASSES, name))[0]!);
}

export function classIn(names: Names, asker: SourceFile, target: PlacedTarget, given: string): Meaning | undefined {
  for (const { targets, library } of askOnce(SUPPLIERS, names, target)) {
    let name = nameIn(library, given);
    if (name === undefined) continue;
    for (const { mappings } of targets) name = mappings.find(([alias]) => alias === name)?.[1] ?? name;
    const isSeen = ({ target: holder, cluster }: Holder): boolean =>
      targets.includes(holder) && !(library && cluster.isHidden);
    const seen = filesOf(names, name).filter((path) => holdersOf(names, path).some(isSeen));
    if (seen.length === 0) continue;
    const overrides = seen.filter((path) => holdersOf(names, path).some((at) => isSeen(at) && at.cluster.isOverride));
    return nearestClass(names, asker, overrides.length > 0 ? overrides : seen, name);
  }
  return undefined;
}

/** A file that no ECF holds sees every class, as the names of classes are global. */
export function classNamed(names: Names, file: SourceFile, name: string): Meaning | undefined {
  const contexts = askOnce(CONTEXTS, names, file.path);
  if (contexts.length === 0) return nearestClass(names, file, filesOf(names, name), name);
  for (const target of contexts) {
    const found = classIn(names, file, target, name);
    if (found) return found;
  }
  return undefined;
}
