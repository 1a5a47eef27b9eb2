// The file or the library that a URI names.
import { posix } from 'node:path';
import { dartMark, KNOWN, type Pubspec } from '../../../languages/dart/scope';
import type { LibraryName, ModuleMeaning, Names } from '../../names';
import { foldersUpFrom, nearestTo } from '../../project';
import type { SourceFile } from '../../source-file';
import { libraryOf, missing } from '../rules';
import { familyOf } from './packages';

/** A build makes these, so a checkout may well lack them. */
export const GENERATED = /\.(g|freezed|gr|gen|mocks|config|chopper|mapper|drift|steps|template)\.dart$/;

/** The folder of a package: the importer's own, a path dependency, or else the nearest of that name. */
function folderOf({ project }: Names, importer: SourceFile, name: string): string | undefined {
  const manifest = project.manifestOf('dart', importer.path);
  const own = manifest === undefined ? undefined : project.scopeOf<Pubspec>(project.file(manifest));
  if (own?.name === name) return posix.dirname(manifest!);
  if (own && Object.hasOwn(own.paths, name) && !own.paths[name]!.startsWith('..')) return own.paths[name];
  const [nearest] = nearestTo(importer.path, project.markedPaths(dartMark.package(name)), (path) => path);
  return nearest && posix.dirname(nearest);
}

function fileAt({ project }: Names, path: string): ModuleMeaning | undefined {
  const found = project.findSource(path.replace(/\.dart$/, ''), ['.dart']);
  return found === undefined ? undefined : { kind: 'module', file: project.file(found) };
}

/** Where `lib` is indexed without its pubspec, nothing tells the package's name. */
function inUnnamedPackage(names: Names, importer: SourceFile, name: string, path: string): ModuleMeaning | undefined {
  if (path === `${name}.dart` || name === 'flutter' || names.project.manifestOf('dart', importer.path))
    return undefined;
  const lib = foldersUpFrom(posix.dirname(importer.path)).find((folder) => /(^|\/)lib$|^\.$/.test(folder))!;
  return fileAt(names, posix.join(lib, path));
}

export function resolveUri(names: Names, importer: SourceFile, uri: string): ModuleMeaning | LibraryName {
  if (uri.startsWith(KNOWN)) return libraryOf(importer, uri.slice(KNOWN.length));
  const [, name, path = ''] = /^package:([^/]+)\/(.*)/.exec(uri) ?? [];
  if (name === undefined && /^\w+:/.test(uri)) return libraryOf(importer, '');
  const folder = name === undefined ? posix.dirname(importer.path) : folderOf(names, importer, name);
  if (folder === undefined)
    return inUnnamedPackage(names, importer, name!, path) ?? libraryOf(importer, familyOf(name!));
  const found = fileAt(names, name === undefined ? posix.join(folder, uri) : posix.join(folder, 'lib', path));
  return found ?? (GENERATED.test(uri) ? libraryOf(importer, 'generated') : missing(importer, uri));
}
