// Which package an import path names, and what a bare name means in one.
import { posix } from 'node:path';
import { BUILT_IN, goMark, type GoModule, type GoScope } from '../../../languages/go/scope';
import type { ExprOf } from '../../../model/expressions';
import { mark } from '../../../model/offers';
import type { Meaning, Names } from '../../names';
import { foldersUpFrom, nearestTo, type Project } from '../../project';
import type { SourceFile } from '../../source-file';
import { libraryOf, missing } from '../rules';
import { canCoincide } from './builds';

const PREDECLARED =
  /^(append|cap|clear|close|complex|copy|delete|imag|len|make|max|min|new|panic|print(ln)?|real|recover|error|any|comparable|nil|string|bool|byte|rune|u?int\d*|uintptr|float\d+|complex\d+)$/;
const STANDARD =
  /^(archive|bufio|bytes|cmp|compress|container|context|crypto|database|debug|embed|encoding|errors|expvar|flag|fmt|go|hash|html|image|index|io|iter|log|maps|math|mime|net|os|path|plugin|reflect|regexp|runtime|slices|sort|strconv|strings|sync|syscall|testing|text|time|unicode|unique|unsafe|weak)$/;
const UNREAD: GoScope = { package: '', space: '', imports: [], opened: [], builds: '' };

export function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

export function scopeOf(project: Project, file: SourceFile): GoScope {
  return project.scopeOf<GoScope>(file) ?? UNREAD;
}

export function areBuiltTogether(project: Project, a: SourceFile, b: SourceFile): boolean {
  return a === b || canCoincide(scopeOf(project, a).builds, scopeOf(project, b).builds);
}

export function moduleOf(project: Project, file: SourceFile): (GoModule & { folder: string }) | undefined {
  const path = project.manifestOf('go', file.path);
  const module = path === undefined ? undefined : project.scopeOf<GoModule>(project.file(path));
  return module && { ...module, folder: posix.dirname(path!) };
}

/** The folders that an import path may name, by the modules whose paths it begins with. The longest comes first. */
function foldersFor(project: Project, importer: SourceFile, path: string): { folder: string; isOwn: boolean }[] {
  const own = moduleOf(project, importer);
  return foldersUpFrom(path).flatMap((prefix) => {
    const within = (root: string, isOwn = false): { folder: string; isOwn: boolean } => ({
      folder: posix.join(root, `.${path.slice(prefix.length)}`).replace(/\/$/, ''),
      isOwn,
    });
    if (own?.path === prefix) return within(own.folder, true);
    const replaced = own?.replaced.find(([module]) => module === prefix);
    if (replaced) return within(posix.join(own!.folder, replaced[1]));
    const [manifest] = nearestTo(importer.path, project.markedPaths(goMark.module(prefix)), (other) => other);
    return manifest === undefined ? [] : within(posix.dirname(manifest));
  });
}

/**
 * Without a `go.mod`, as when a folder inside a module is opened, an import names the folder that its path ends in,
 * provided that this declares all that the file takes from it.
 */
function guessedSpace(project: Project, importer: SourceFile, path: string): string | undefined {
  const parts = path.split('/');
  if (STANDARD.test(parts[0]!)) return undefined;
  project.readPositions(importer);
  const exprs = Array.from({ length: importer.facts.exprCount }, (_, id) => importer.expr(id));
  const { slots } = importer.facts;
  const alias = slots.find(({ alias }) => alias && (exprs[alias] as ExprOf<'import'>).specifier === path)?.name;
  const taken = exprs.flatMap((expr) => {
    const object = expr.kind === 'member' ? exprs[expr.object]! : undefined;
    const isTaken = object?.kind === 'name' && (alias ? [alias] : assumedName(path)).includes(object.name);
    return isTaken ? (expr as ExprOf<'member'>).name : [];
  });
  const roots = foldersUpFrom(posix.dirname(importer.path));
  const shortestModule = /^(git(hub|lab)\.com|golang\.org)$/.test(parts[0]!) ? 3 : 1;
  for (let start = shortestModule; start <= parts.length && taken.length > 0; start++) {
    const fits = (space: string): boolean =>
      space !== scopeOf(project, importer).space &&
      assumedName(path).some((name) => project.markedPaths(goMark.named(space, name)).length > 0) &&
      taken.every((name) => project.markedPaths(mark.inSpace('go', space, name)).length > 0);
    const space = roots.map((root) => posix.join(root, ...parts.slice(start))).find(fits);
    if (space !== undefined) return space;
  }
  return undefined;
}

export function packageAt({ project }: Names, importer: SourceFile, path: string): Meaning {
  if (path === BUILT_IN) return libraryOf(importer, '');
  const folders = /^[./]/.test(path)
    ? [{ folder: posix.join(importer.path, '..', path, '.'), isOwn: true }]
    : foldersFor(project, importer, path);
  for (const { folder } of folders) {
    // A program's external tests may import it.
    for (const space of [folder, `${folder} main`])
      if (project.markedPaths(mark.space('go', space)).length > 0) return { kind: 'module', file: importer, space };
  }
  const own = moduleOf(project, importer);
  const guessed = own?.path ? undefined : guessedSpace(project, importer, path);
  if (guessed !== undefined) return { kind: 'module', file: importer, space: guessed };
  const isRequired = own?.requires.some(
    (module) => module.length > own.path.length && `${path}/`.startsWith(`${module}/`),
  );
  return folders.some(({ isOwn }) => isOwn) && !isRequired ? missing(importer, path) : libraryOf(importer, path);
}

/** A library's source is not read, so its name is told from its path, as `goimports` does. */
function assumedName(path: string): string[] {
  const last = posix.basename(path);
  const named = /^v\d+$/.test(last) ? posix.basename(posix.dirname(path)) : last;
  return [last, /^\w*/.exec(named.replace(/^go-/, ''))![0]];
}

function importNamed(names: Names, file: SourceFile, paths: readonly string[], name: string): Meaning | undefined {
  let assumed: Meaning | undefined;
  for (const path of paths) {
    const module = names.module(file, path);
    if (module?.kind === 'module') {
      if (names.project.markedPaths(goMark.named(module.space!, name)).length > 0) return module;
    } else if (path.includes(name) && assumedName(path).includes(name)) assumed ??= module;
  }
  return assumed;
}

/** All declarations of a name in a package. There are several where files differ by their build constraints. */
export function declarationsIn(names: Names, space: string, name: string): (Meaning & { kind: 'place' })[] {
  return names.marked(mark.inSpace('go', space, name)).flatMap(({ file, id }) => {
    const meaning = names.meaningOf(file, id);
    return meaning?.kind === 'place' ? meaning : [];
  });
}

export function bareName(names: Names, file: SourceFile, name: string): Meaning | undefined {
  const { project } = names;
  const { space, imports, opened } = scopeOf(project, file);
  const own = declarationsIn(names, space, name);
  if (own.length > 1) return own.find((other) => areBuiltTogether(project, file, other.file)) ?? own[0];
  if (own.length > 0 || PREDECLARED.test(name)) return own[0];
  const imported = importNamed(names, file, imports, name);
  if (imported) return imported;
  const modules = isExported(name) ? opened.flatMap((path) => names.module(file, path) ?? []) : [];
  const members = modules.flatMap((module) => names.memberOf(module, name) ?? []);
  const member = members.find(({ kind }) => kind === 'place') ?? members[0];
  if (member) return member;
  // Either a library whose name its path does not show, or something of a generated file that is not there.
  const isInPath = imports.some((path) => path.includes('.') && path.replaceAll('-', '').includes(name));
  return isInPath ? libraryOf(file, name) : missing(file, '', name);
}
