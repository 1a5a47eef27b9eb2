// Reads a unified diff into one patch for each file, with the paths as the project spells them.
import { posix } from 'node:path';
import { parsePatch, type StructuredPatch } from 'diff';
import { UserError } from '../model/errors';
import { withPlainBreaks } from '../model/file-change';

export const MAX_DIFF_BYTES = 16 * 1024 * 1024;
export const DIFF_TOO_LARGE = `The diff is larger than ${MAX_DIFF_BYTES / 1024 / 1024} MiB. Give a base to compare with instead.`;
/** `a/` and `b/`, and those of `diff.mnemonicPrefix`. */
const GIT_PREFIX = /^[abciwo12]\//;
/** The parser reads this line only with `a/` and `b/`, and a binary or empty file is named nowhere else. */
const GIT_HEADER = /^diff --git (?:[abciwo12]\/)??([^"\n]{1,2048}) (?:[abciwo12]\/)?\1$/gm;
/** How `diff -N` dates a file that is not there. */
const EPOCH = /^(1970-01-01|1969-12-31) /;

export interface FilePatch {
  /** Undefined where that side has no such file. A copy has no old path, but a `source`. */
  oldPath: string | undefined;
  newPath: string | undefined;
  source?: string;
  patch: StructuredPatch;
}

function parse(text: string): StructuredPatch[] {
  if (Buffer.byteLength(text) > MAX_DIFF_BYTES) throw new UserError(DIFF_TOO_LARGE);
  if (/^diff --(cc|combined) /m.test(text)) {
    throw new UserError('A combined diff of a merge cannot be read. Give the diff against one parent.');
  }
  let patches: StructuredPatch[];
  try {
    const plain = withPlainBreaks(text.replace(/^\uFEFF/, ''));
    patches = parsePatch(plain.replace(GIT_HEADER, 'diff --git a/$1 b/$1'));
  } catch (error) {
    throw new UserError(`The diff is damaged: ${(error as Error).message.slice(0, 200)}`);
  }
  patches = patches.filter(({ isGit, hunks }) => isGit || hunks.length > 0);
  const isWhole = ({ oldFileName, hunks }: StructuredPatch): boolean =>
    oldFileName !== undefined && hunks.every(({ oldStart }) => Number.isFinite(oldStart));
  if (!patches.every(isWhole) || (patches.length === 0 && text.trim() !== '')) {
    throw new UserError('That is not a unified diff with file names, as `git diff --no-color` writes.');
  }
  if (
    /^(Only in |Submodule \S+ )/m.test(text) ||
    (!patches.some(({ isGit }) => isGit) && /^Binary files /m.test(text))
  ) {
    throw new UserError('The diff mentions files without giving their changes. Make it with plain `git diff`.');
  }
  return patches;
}

function checked(path: string): string {
  const normal = posix.normalize(path);
  if (/^(\/|[a-z]:)|(^|[\\/])\.\.([\\/]|$)|\0|^\.\/?$/i.test(normal)) {
    throw new UserError(`The diff names ${JSON.stringify(path)}, which is no path inside the project.`);
  }
  return normal;
}

export function parseDiff(text: string): FilePatch[] {
  const patches = parse(text);
  const hasNoPrefixes = patches.some(({ oldFileName, newFileName }) => oldFileName === newFileName);
  const rest = (name: string): string => name.slice(name.indexOf('/') + 1);
  const files = patches.map((patch): FilePatch => {
    const names = [patch.oldFileName!, patch.newFileName!];
    const real = names.filter((name) => name !== '/dev/null');
    const inTwinFolders = real.length === 2 && real[0] !== real[1] && rest(real[0]!) === rest(real[1]!) && !patch.isGit;
    // The parser itself puts `a/` and `b/` before the names of a rename that has no hunks.
    const mayHavePrefixes = !hasNoPrefixes || patch.hunks.length === 0;
    const isPrefixed = inTwinFolders || (mayHavePrefixes && real.every((name) => GIT_PREFIX.test(name)));
    const [from, to] = names.map((name) =>
      name === '/dev/null' ? undefined : checked(isPrefixed ? rest(name) : name),
    );
    if (patch.isCopy) return { oldPath: undefined, newPath: to, source: from, patch };
    const isNew = patch.isCreate || EPOCH.test(patch.oldHeader ?? '');
    const isGone = patch.isDelete || EPOCH.test(patch.newHeader ?? '');
    // `diff -u x.orig x` is no rename.
    const oldPath = patch.isRename ? from : from && (to ?? from);
    return { oldPath: isNew ? undefined : oldPath, newPath: isGone ? undefined : to, patch };
  });
  for (const side of ['oldPath', 'newPath'] as const) {
    const seen = new Set<string>();
    for (const path of files.flatMap((file) => file[side] ?? [])) {
      if (seen.has(path))
        throw new UserError(`The diff changes ${JSON.stringify(path)} twice. Give one diff for the whole range.`);
      seen.add(path);
    }
  }
  if (files.some(({ oldPath, newPath }) => !oldPath && !newPath))
    throw new UserError('A patch of the diff names no file.');
  return files;
}
