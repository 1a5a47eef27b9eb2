// A class that is written once for each platform or build: its users depend on all of these.
import type { Place, SourceFile } from '../../source-file';
import type { Types } from '../../types/types';
import { classesNamed, filesOf } from './classes';
import { heritageOf, ownMember } from './heritage';

export function variantsOf(types: Types, asker: SourceFile, { file, slot }: Place): Place[] | undefined {
  const { names } = types;
  const whole = file.facts.slots[0]!;
  if (file === asker || !whole.declares || filesOf(names, whole.name).length === 1) return undefined;
  const paths = classesNamed(names, asker.path, whole.name);
  if (!paths.includes(file.path)) return undefined;
  return paths.flatMap((path) => {
    const variant = names.project.file(path);
    const own = slot === whole ? heritageOf(types, variant)?.slot : ownMember(types, variant, slot.name);
    return own ? { file: variant, slot: own } : [];
  });
}
