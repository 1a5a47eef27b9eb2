// Between the paths of the operating system and project paths, which are relative to the root and '/'-separated.
// The root's own project path is ''.
import { realpathSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../model/errors';

/** The real path, so that a project is the same one however it is reached. */
export async function resolveRoot(dir: string): Promise<string> {
  const stats = await stat(dir).catch((error: NodeJS.ErrnoException) => {
    const why = isMissing(error) ? 'does not exist' : `cannot be opened (${error.code})`;
    throw new UserError(`The folder ${path.resolve(dir)} ${why}.`);
  });
  if (!stats.isDirectory()) throw new UserError(`${path.resolve(dir)} is a file, not a folder.`);
  const root = await realpath(dir);
  const owned = root.split(path.sep).find((name) => /^\.(git|pixelcontextifly)$/i.test(name));
  if (owned) throw new UserError(`${root} is no project: what lies in ${owned} is never indexed.`);
  return root;
}

export function projectName(root: string): string {
  return path.basename(root) || root;
}

export function isMissing(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === 'ENOENT' || code === 'ENOTDIR' || code === 'ELOOP';
}

/** Node gives this character for the bytes of a name that are not UTF-8, and then cannot find the file by it. */
export function isMisdecoded(path: string): boolean {
  return path.includes('\ufffd');
}

/** Undefined outside the root. */
export function toProjectPath(root: string, absolutePath: string, system = path): string | undefined {
  const relative = system.relative(root, absolutePath);
  const segments = relative.split(system.sep);
  return segments[0] === '..' || system.isAbsolute(relative) ? undefined : segments.join('/');
}

/** With links resolved and letter case as on disk, as far as the path exists. */
export function realPathOf(absolutePath: string): string {
  try {
    return realpathSync.native(absolutePath);
  } catch {
    const parent = path.dirname(absolutePath);
    return parent === absolutePath ? parent : path.join(realPathOf(parent), path.basename(absolutePath));
  }
}

/** The project paths that a change at this path may concern: as it is spelled, then where it really leads. */
export function projectPathsOf(root: string, absolutePath: string): string[] {
  const spelled = path.resolve(root, absolutePath);
  return [spelled, realPathOf(spelled)].flatMap((candidate) => toProjectPath(root, candidate) ?? []);
}

export function childOf(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

export function parentOf(projectPath: string): string {
  return projectPath.slice(0, Math.max(0, projectPath.lastIndexOf('/')));
}

export function nameOf(projectPath: string): string {
  return projectPath.slice(projectPath.lastIndexOf('/') + 1);
}

/** Whether a path is one of `scopes` or lies below one. */
export function isWithin(projectPath: string, scopes: ReadonlySet<string>): boolean {
  return scopes.has(projectPath) || (projectPath !== '' && isWithin(parentOf(projectPath), scopes));
}
