// What `#[cfg]` chooses between. Code that names one of the choices depends on all of them.
import { keyIn, splitKey } from '../../../languages/rust/scope';
import { groupBy } from '../../../model/collections';
import type { LibraryName, Meaning, ModuleMeaning, Names } from '../../names';
import type { Place, SourceFile } from '../../source-file';
import { placesOf, propertiesOf } from '../../types/members';
import type { Types } from '../../types/types';
import { ancestryOf, choicesOf, isSame, moduleAt, scopeOf } from './module-tree';
import { follow, globTarget, itemIn } from './paths';
import { question } from './questions';

type Fork = Exclude<Meaning, LibraryName>[];

/** The files of one `mod`, what one name is imported as, and the modules of globs. */
const forksIn = question<Fork[]>([], (names, file) => {
  const { uses, modulesByKey } = scopeOf(names, file);
  const chosen = uses.filter(({ isConditional, name }) => isConditional && name !== '_');
  const imported = [...groupBy(chosen, ({ module, name }) => keyIn(module, name)).values()].map((group) =>
    (group.length > 1 ? group : []).flatMap(({ module, name, path }) => {
      const meaning =
        name === '*'
          ? globTarget(names, file, keyIn(module, path))
          : (follow(names, moduleAt(file, module), path, true) ?? globTarget(names, file, keyIn(module, path)));
      return meaning && meaning.kind !== 'library' ? meaning : [];
    }),
  );
  const declared = [...modulesByKey.values()].map((items) =>
    items.length > 1 || items[0]!.isPlaced ? choicesOf(names, file, items) : [],
  );
  return [...imported, ...declared].filter((fork) => fork.length > 1);
});

const forksAround = question<Fork[]>([], (names, file) =>
  ancestryOf(names, moduleAt(file)).flatMap(({ file: outer, space }) => (space ? [] : forksIn(names, outer))),
);

function homeOf({ file, slot }: Place): ModuleMeaning {
  return moduleAt(file, splitKey(slot.name)[0]);
}

/** The other choices for an item of a module. */
function twinsOf(names: Names, asker: SourceFile, item: Place): Place[] {
  const [home, [, name]] = [homeOf(item), splitKey(item.slot.name)];
  const isOwn = (choice: Fork[number]): boolean =>
    choice.kind === 'place' ? choice.slot === item.slot : isSame(choice, home);
  return forksAround(names, item.file).flatMap((fork) => {
    // Code inside one choice is built with that one.
    const isInside = (choice: Fork[number]): boolean =>
      ancestryOf(names, moduleAt(asker)).some((outer) =>
        isSame(outer, choice.kind === 'place' ? homeOf(choice) : choice),
      );
    if (!fork.some(isOwn) || fork.some(isInside)) return [];
    return fork.flatMap((choice) => {
      const twin = choice.kind === 'place' ? choice : itemIn(names, choice, name);
      return twin?.kind === 'place' && twin.slot !== item.slot ? twin : [];
    });
  });
}

export function variantsOf(types: Types, asker: SourceFile, place: Place): Place[] | undefined {
  const { names } = types;
  const { file, slot } = place;
  if (file === asker || file.language !== 'rust' || forksAround(names, file).length === 0) return undefined;
  if (file.slots.get(slot.name) === slot) return [place, ...twinsOf(names, asker, place)];
  const [typeName] = splitKey(file.facts.declarations[slot.node]!.name);
  const owner = typeName ? itemIn(names, moduleAt(file, splitKey(typeName)[0]), splitKey(typeName)[1]) : undefined;
  const twins = owner?.kind === 'place' && owner.file === file ? twinsOf(names, asker, owner) : [];
  const members = twins.flatMap((twin) =>
    placesOf(propertiesOf(types, types.typeOfSlot(twin.file, twin.slot), slot.name)),
  );
  return [place, ...members.filter((member) => member.slot.own)];
}
