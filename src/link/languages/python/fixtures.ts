// Where pytest finds a fixture: in the file, or else in the nearest `conftest.py` above it.
import { posix } from 'node:path';
import { FIXTURE } from '../../../languages/python/fixtures';
import type { Meaning, Names } from '../../names';
import { foldersUpFrom } from '../../project';
import type { SourceFile } from '../../source-file';

/** One that the file declares, or imports by name. */
function fixtureIn(names: Names, file: SourceFile, name: string): Meaning | undefined {
  const declared = names.exportOf(file, FIXTURE + name);
  if (declared?.kind === 'place') return declared;
  const imported = names.exportOf(file, name);
  const original = imported?.kind === 'place' ? names.exportOf(imported.file, FIXTURE + name) : undefined;
  return original?.kind === 'place' ? original : undefined;
}

export function fixtureNamed(names: Names, asker: SourceFile, name: string, isOuter: boolean): Meaning | undefined {
  const { project } = names;
  const above = foldersUpFrom(posix.dirname(asker.path))
    .flatMap((folder) => project.findSource(posix.join(folder, 'conftest'), ['.py']) ?? [])
    .filter((path) => path !== asker.path)
    .map((path) => project.file(path));
  for (const file of isOuter ? above : [asker, ...above]) {
    const fixture = fixtureIn(names, file, name);
    if (fixture) return fixture;
  }
  return undefined;
}
