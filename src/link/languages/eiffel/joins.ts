// A class may take a feature from one parent to implement another's, and write no code for it.
import { DEFERRED } from '../../../languages/eiffel/terms';
import { NONE, unique } from '../../../model/collections';
import type { ClassExpr } from '../../../model/expressions';
import type { Place, SourceFile } from '../../source-file';
import type { Types } from '../../types/types';
import { askOnce, type Asked } from './asking';
import { fileOf, inParents, versionsOf } from './features';
import { descends, heritageOf, isClass, ownMember } from './heritage';

/** The names under which a class inherits features without their code. */
function inheritedAsDeferred(types: Types, file: SourceFile): string[] {
  const names = heritageOf(types, file)?.parents.flatMap(({ actual, renames, undefines }) => {
    const deferred = isClass(actual) ? askOnce(DEFERRED_NAMES, types, actual.file.path) : NONE;
    return [...deferred.map((name) => renames.find(({ from }) => from === name)?.to ?? name), ...undefines];
  });
  return unique(names ?? NONE);
}

const DEFERRED_NAMES: Asked<Types, string, readonly string[]> = {
  fallback: NONE,
  compute(types, path) {
    const file = types.names.project.file(path);
    const own = types.names
      .classMembers(file, file.expr(file.facts.slots[0]!.value!) as ClassExpr)
      .filter(({ own, traits }) => own && traits?.includes(DEFERRED));
    const inherited = inheritedAsDeferred(types, file).filter((name) => versionsOf(types, file, name)[0]?.isDeferred);
    return unique([...own.map(({ name }) => name), ...inherited]);
  },
};

export function joinsIn(types: Types, file: SourceFile): [effective: Place, deferred: Place][] {
  if ((heritageOf(types, file)?.parents.length ?? 0) < 2) return [];
  return inheritedAsDeferred(types, file).flatMap((name) => {
    const [taken] = ownMember(types, file, name) ? NONE : versionsOf(types, file, name);
    if (!taken?.slot || taken.isDeferred) return [];
    const effective = { file: fileOf(taken), slot: taken.slot };
    return inParents(types, file, name).flatMap((version): [Place, Place][] => {
      const { slot } = version;
      if (!slot || slot === taken.slot || descends(types, effective.file, fileOf(version).path)) return [];
      // To go back to an ancestor's version is not to override.
      return descends(types, fileOf(version), effective.file.path)
        ? []
        : [[effective, { file: fileOf(version), slot }]];
    });
  });
}
