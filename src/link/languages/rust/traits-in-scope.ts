// Which traits a file can call methods of. Which of the file's modules imports one is not told apart.
import { keyIn, splitKey } from '../../../languages/rust/scope';
import type { Meaning, Names } from '../../names';
import type { SourceFile } from '../../source-file';
import { isSame, moduleAt, scopeOf } from './module-tree';
import { follow, globTarget } from './paths';

export function seesTrait(names: Names, file: SourceFile, home: SourceFile, node: number): boolean {
  const isTrait = (meaning: Meaning | undefined): boolean =>
    meaning?.kind === 'place' && meaning.file === home && meaning.slot.node === node;
  const [, name] = splitKey(home.facts.declarations[node]!.name);
  const inline = scopeOf(names, file).modules.filter(({ files }) => !files);
  const modules = [moduleAt(file), ...inline.map(({ key }) => moduleAt(file, key))];
  for (const module of modules) {
    if (module.file === home) return true;
    // It may be imported under another name, or with none.
    for (const use of scopeOf(names, module.file).uses) {
      if (use.module !== (module.space ?? '')) continue;
      if (use.path.endsWith(name) && isTrait(follow(names, module, use.path, true))) return true;
      const target = use.name === '*' ? globTarget(names, module.file, keyIn(use.module, use.path)) : undefined;
      if (target?.kind === 'module' && !modules.some((other) => isSame(other, target))) modules.push(target);
    }
  }
  return false;
}
