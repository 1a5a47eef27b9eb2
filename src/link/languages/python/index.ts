// The module rules of Python. The search path is not known without running anything, so it is told from the folders.
import { posix } from 'node:path';
import { FIXTURE, OUTER_FIXTURE } from '../../../languages/python/fixtures';
import { mark } from '../../../model/offers';
import { isTestFile } from '../../../model/test-files';
import type { Meaning, ModuleMeaning, Names } from '../../names';
import { foldersUpFrom } from '../../project';
import type { SourceFile } from '../../source-file';
import { type LanguageRules, libraryOf, missing } from '../rules';
import { fixtureNamed } from './fixtures';
import { LIBRARY_TYPES } from './library-types';
import { resultOf } from './results';

const PACKAGE_FILE = /(^|\/)__init__\.py$/i;
/** A file of such a name would break the standard library if its folder were on the search path, so the folder is not. */
const OFTEN_SHADOWED =
  /^(abc|asyncio|collections|copy|csv|dataclasses|datetime|email|enum|functools|html|http|io|json|logging|math|os|random|re|string|sys|time|token|types|typing|uuid|warnings|xml)$/;

function fileAt({ project }: Names, stem: string): ModuleMeaning | undefined {
  const path = project.findSource(posix.join(stem, '__init__'), ['.py']) ?? project.findSource(stem, ['.py']);
  return path === undefined ? undefined : { kind: 'module', file: project.file(path) };
}

/** A module, a package, or a folder without `__init__.py` that holds some. */
function moduleAt(names: Names, asker: SourceFile, stem: string): ModuleMeaning | undefined {
  const isFolder = (): boolean => stem === '.' || names.project.markedPaths(mark.space('python', stem)).length > 0;
  return fileAt(names, stem) ?? (isFolder() ? { kind: 'module', file: asker, space: stem } : undefined);
}

/** The folders above a file that are no packages, then those of other projects that have the package `top`; each with its `src`. */
function rootsOf({ project }: Names, importer: SourceFile, top: string): string[] {
  const projects = project.markedPaths(mark.manifest('python')).map((path) => posix.dirname(path));
  // What lies directly in a project's `src` is a package even without that file.
  const isPackage = (folder: string): boolean =>
    project.findSource(`${folder}/__init__`, ['.py']) !== undefined ||
    projects.some((root) => posix.dirname(folder) === posix.join(root, 'src'));
  const above = foldersUpFrom(posix.dirname(importer.path)).filter(
    (folder) => folder === '.' || projects.includes(folder) || !isPackage(folder),
  );
  const withSource = (folder: string): string[] => [folder, posix.join(folder, 'src')];
  const others = projects
    .flatMap(withSource)
    .filter(
      (root) => !isTestFile(`${root}/`) && project.markedPaths(mark.space('python', posix.join(root, top))).length > 0,
    );
  return [...new Set([...above.flatMap(withSource), ...others])];
}

function absolute(names: Names, importer: SourceFile, [top = '', ...rest]: string[]): Meaning {
  const library = libraryOf(importer, top === 'builtins' ? '' : top, rest.join('.'));
  if (OFTEN_SHADOWED.test(top)) return library;
  // A script that bears a library's name, such as `api/redis.py`, means the library by that name.
  const roots = rootsOf(names, importer, top).filter((root) => posix.join(root, `${top}.py`) !== importer.path);
  // A folder without `__init__.py` counts only where nothing else does.
  const proper = roots.filter((root) => fileAt(names, posix.join(root, top)));
  for (const root of new Set([...proper, ...roots])) {
    const module = moduleAt(names, importer, posix.join(root, top, ...rest));
    if (module) return module;
  }
  return proper.length > 0 ? missing(importer, top, rest.join('.')) : library;
}

export const python: LanguageRules = {
  module(names, importer, specifier) {
    const path = specifier.replace(/^\.+/, '');
    const dots = specifier.length - path.length;
    if (dots === 0) return absolute(names, importer, path.split('.'));
    const stem = posix.join(importer.path, '../'.repeat(dots), ...path.split('.'), '.');
    return moduleAt(names, importer, stem) ?? missing(importer, specifier);
  },

  freeName(names, file, name) {
    const prefix = [FIXTURE, OUTER_FIXTURE].find((start) => name.startsWith(start));
    if (prefix) return fixtureNamed(names, file, name.slice(prefix.length), prefix === OUTER_FIXTURE);
    const { suppliers, rest } = names.passedOn(file);
    const supplier = suppliers.get(name);
    return supplier === undefined
      ? rest && names.memberOf(rest, name)
      : names.exportOf(names.project.file(supplier), name);
  },

  moduleMember(names, { file, space }, name) {
    if (space === undefined)
      return PACKAGE_FILE.test(file.path) ? moduleAt(names, file, posix.join(file.path, '..', name)) : undefined;
    // An installed package outranks a folder of its name, as with `alembic`.
    return moduleAt(names, file, posix.join(space, name)) ?? libraryOf(file, posix.basename(space), name);
  },

  result: resultOf,
  calledByRuntime: /^__\w+__$/,
  isCalledBy: ({ module }) => !/^python:(typing|typing_extensions|abc)$/.test(module),
  libraryTypes: LIBRARY_TYPES,
  listType: 'list',
  isDynamic: true,
};
