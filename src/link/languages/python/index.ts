// The module rules of Python. The search path is not known without running anything, so it is told from the folders.
import { posix } from 'node:path';
import { mark } from '../../../model/offers';
import type { Meaning, ModuleMeaning, Names } from '../../names';
import { foldersUpFrom } from '../../project';
import type { SourceFile } from '../../source-file';
import { type LanguageRules, libraryOf, missing } from '../rules';
import { LIBRARY_TYPES } from './library-types';

const PACKAGE_FILE = /(^|\/)__init__\.py$/i;

function fileAt({ project }: Names, stem: string): ModuleMeaning | undefined {
  const path = project.findSource(posix.join(stem, '__init__'), ['.py']) ?? project.findSource(stem, ['.py']);
  return path === undefined ? undefined : { kind: 'module', file: project.file(path) };
}

/** A module, a package, or a folder without `__init__.py` that holds some. */
function moduleAt(names: Names, asker: SourceFile, stem: string): ModuleMeaning | undefined {
  const isFolder = (): boolean => stem === '.' || names.project.markedPaths(mark.space('python', stem)).length > 0;
  return fileAt(names, stem) ?? (isFolder() ? { kind: 'module', file: asker, space: stem } : undefined);
}

/** The folders above a file that are no packages, then those of the other projects; each with its `src`. */
function rootsOf({ project }: Names, importer: SourceFile): string[] {
  const above = foldersUpFrom(posix.dirname(importer.path)).filter(
    (folder) => folder === '.' || project.findSource(`${folder}/__init__`, ['.py']) === undefined,
  );
  const projects = project.markedPaths(mark.manifest('python')).map((path) => posix.dirname(path));
  return [...new Set([...above, ...projects])].flatMap((folder) => [folder, posix.join(folder, 'src')]);
}

function absolute(names: Names, importer: SourceFile, [top = '', ...rest]: string[]): Meaning {
  const roots = rootsOf(names, importer);
  // A script that bears a library's name, such as `api/redis.py`, means the library by that name.
  const holdsTop = (root: string): boolean =>
    (fileAt(names, posix.join(root, top))?.file ?? importer) !== importer ||
    posix.join(root, top, '__init__.py') === importer.path;
  const root = roots.find(holdsTop);
  if (root !== undefined)
    return moduleAt(names, importer, posix.join(root, top, ...rest)) ?? missing(importer, top, rest.join('.'));
  for (const other of roots) {
    const module = moduleAt(names, importer, posix.join(other, top, ...rest));
    if (module && (module.file !== importer || module.space !== undefined)) return module;
  }
  return libraryOf(importer, top === 'builtins' ? '' : top, rest.join('.'));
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

  /** Each item of a tuple has its own type. */
  result(types, file, { callee, args: [key] }) {
    const member = file.expr(callee);
    const index = member.kind === 'member' && member.name === '__getitem__' && key ? file.expr(key) : undefined;
    if (member.kind !== 'member' || index?.kind !== 'literal' || typeof index.value !== 'number') return undefined;
    const receiver = types.typeOf(file, member.object);
    return receiver.kind === 'tuple' ? receiver.parts[index.value] : undefined;
  },

  calledByRuntime: /^__\w+__$/,
  libraryTypes: LIBRARY_TYPES,
  listType: 'list',
  isDynamic: true,
};
