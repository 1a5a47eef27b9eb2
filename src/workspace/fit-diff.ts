// Lays a diff over the files on disk, which must be wholly its old side or wholly its new one, and works out the other.
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { applyPatch, reversePatch, type StructuredPatch } from 'diff';
import { UserError } from '../model/errors';
import type { FileChange } from '../model/file-change';
import { IgnoreRules } from './ignore-rules';
import { parseDiff, type FilePatch } from './parse-diff';
import { parentOf, realPathOf, toProjectPath } from './paths';
import { readInput } from './read-input';
import { findRepository } from './repository';
import { changeOf } from './working-changes';

/** A hunk is looked for all over its file, which takes quadratic time among identical lines. */
const MOST_COMPARISONS = 50_000_000;
const SHOWN_MISFITS = 5;

export interface FittedDiff {
  /** The files on disk are its new side. */
  isApplied: boolean;
  changes: FileChange[];
}

/** Undefined where there is no file. */
type OnDisk = { text?: string; unread?: string } | undefined;

function diskReader(root: string): (path: string) => OnDisk {
  const rules = new IgnoreRules(root);
  return (path) => {
    // Whether a diff fits would tell what is in a file that is not ours to read.
    if (!rules.includesFile(path)) return { unread: 'is ignored' };
    const folder = join(root, parentOf(path));
    if (realPathOf(folder) !== folder) return { unread: 'lies behind a link' };
    const input = readInput(root, path);
    if (input) {
      const { after, unread } = changeOf(path, 'added', undefined, input);
      return { text: after, unread };
    }
    try {
      lstatSync(join(root, path));
      return { unread: 'is a link or a submodule' };
    } catch {
      return undefined;
    }
  };
}

function applier(): (text: string, patch: StructuredPatch) => string | false {
  let comparisons = 0;
  const compareLine = (_: number, line: string, __: string, wanted: string): boolean => {
    if (++comparisons > MOST_COMPARISONS)
      throw new UserError('The hunks of the diff are too far from their places to be found.');
    return line === wanted;
  };
  return (text, patch) => applyPatch(text, patch, { compareLine });
}

function bare({ oldPath, newPath }: FilePatch): FileChange {
  if (!oldPath || !newPath) return { path: (newPath ?? oldPath)!, status: newPath ? 'added' : 'deleted' };
  return oldPath === newPath
    ? { path: newPath, status: 'modified' }
    : { path: newPath, status: 'renamed', from: oldPath };
}

/** The changes that fit, and the paths that do not. */
function fit(root: string, files: FilePatch[], isApplied: boolean): { changes: FileChange[]; misfits: string[] } {
  const [read, apply] = [diskReader(root), applier()];
  const sides = ({ oldPath, newPath }: FilePatch): (string | undefined)[] =>
    isApplied ? [newPath, oldPath] : [oldPath, newPath];
  const present = new Set(files.map((file) => sides(file)[0]));

  function fitOne(file: FilePatch): FileChange | undefined {
    const { patch, source } = file;
    const [here, there] = sides(file);
    if (there && !present.has(there) && read(there)?.text !== undefined) return undefined;
    const start = here ?? source;
    const disk = start ? read(start) : { text: '' };
    if (!disk) return undefined;
    const unread = patch.isBinary ? 'is binary' : disk.unread;
    if (unread) return { ...bare(file), unread };
    const other = apply(disk.text!, isApplied ? reversePatch({ ...patch, isCopy: false }) : patch);
    if (other === false || (!there && !source && other.trim() !== '' && patch.hunks.length > 0)) return undefined;
    const [mine, theirs] = [here && disk.text, there && other];
    return { ...bare(file), before: isApplied ? theirs : mine, after: isApplied ? mine : theirs };
  }

  const fitted = files.map(fitOne);
  return {
    changes: fitted.flatMap((change) => change ?? []),
    misfits: files.filter((_, i) => !fitted[i]).map((file) => bare(file).path),
  };
}

/** Git writes paths from the top of the repository, which may lie above the project. */
function placed(root: string, files: FilePatch[], isFromTop: boolean): { inside: FilePatch[]; outside: FileChange[] } {
  const folder = toProjectPath(findRepository(root)?.top ?? root, root);
  const own = (path?: string): string | undefined =>
    path?.startsWith(`${folder}/`) ? path.slice(folder!.length + 1) : undefined;
  if (!folder || !(isFromTop || files.some(({ oldPath, newPath }) => own(oldPath) ?? own(newPath))))
    return { inside: files, outside: [] };
  const up = '../'.repeat(folder.split('/').length);
  const [inside, outside] = [[] as FilePatch[], [] as FileChange[]];
  for (const file of files) {
    const paths = [file.oldPath, file.newPath, file.source];
    const [oldPath, newPath, source] = paths.map(own);
    if (paths.every((path) => !path || own(path))) inside.push({ ...file, oldPath, newPath, source });
    else {
      const { path, status } = bare(file);
      outside.push({ path: newPath ?? oldPath ?? up + path, status, unread: 'lies or lay outside the project' });
    }
  }
  return { inside, outside };
}

/** Gives the paths that do not fit, if neither side does. */
function fitEitherSide(root: string, files: FilePatch[]): FittedDiff | string[] {
  // Lines added at a file's end also fit the old side, and removed ones the new: the longer side is the better evidence.
  const growth = files
    .flatMap(({ patch }) => patch.hunks)
    .reduce((sum, hunk) => sum + hunk.newLines - hunk.oldLines, 0);
  let nearest: string[] | undefined;
  for (const isApplied of growth >= 0 ? [true, false] : [false, true]) {
    const { changes, misfits } = fit(root, files, isApplied);
    if (misfits.length === 0) return { isApplied, changes };
    if (!nearest || misfits.length < nearest.length) nearest = misfits;
  }
  return nearest!;
}

/** For a diff that names nothing below the project's folder, and does not fit from there. */
function fitAbove(root: string, files: FilePatch[], mayReadAnywhere: boolean): FittedDiff | undefined {
  const { inside, outside } = placed(root, files, true);
  if (inside.length > 0) return undefined;
  if (mayReadAnywhere) {
    const fitted = fitEitherSide(findRepository(root)!.top, files);
    return Array.isArray(fitted) ? undefined : { ...fitted, changes: outside };
  }
  // Whether it fits up there is not ours to tell. It is taken on trust, unless it could mean a file of the project.
  const read = diskReader(root);
  const couldBeOurs = files.some(({ oldPath, newPath }) => [oldPath, newPath].some((path) => path && read(path)));
  return couldBeOurs ? undefined : { isApplied: true, changes: outside };
}

export function fitDiff(root: string, text: string, { mayReadAnywhere = false } = {}): FittedDiff {
  const files = parseDiff(text);
  const { inside, outside } = placed(root, files, false);
  const nearest = fitEitherSide(root, inside);
  if (!Array.isArray(nearest)) return { ...nearest, changes: [...nearest.changes, ...outside] };
  const above = fitAbove(root, files, mayReadAnywhere);
  if (above) return above;
  const more = nearest.length > SHOWN_MISFITS ? ` and ${nearest.length - SHOWN_MISFITS} more` : '';
  throw new UserError(
    `The diff does not fit the files, either as applied or as still to apply: see ${nearest
      .slice(0, SHOWN_MISFITS)
      .map((path) => JSON.stringify(path))
      .join(', ')}${more}. ` + 'Check out one of its sides, or give a base instead.',
  );
}
