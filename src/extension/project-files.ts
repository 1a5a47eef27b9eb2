// Between a project's relative paths and the disk.
import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../model/errors';

/** Undefined for a path outside the folder. */
export function relativeFile(folder: string, absolute: string): string | undefined {
  const relative = path.relative(folder, absolute);
  const parts = relative.split(path.sep);
  return relative === '' || parts[0] === '..' || path.isAbsolute(relative) ? undefined : parts.join('/');
}

/** The path of a file that a page names. It must be inside the folder, also once links are followed. */
export async function locateFile(folder: string, file: string): Promise<string> {
  const absolute = path.resolve(folder, file);
  const outside = new UserError(`${file} is not a file of this project.`);
  if (relativeFile(folder, absolute) === undefined) throw outside;
  const real = await realpath(absolute).catch(() => {
    throw new UserError(`${file} no longer exists.`);
  });
  if (relativeFile(await realpath(folder), real) === undefined) throw outside;
  return absolute;
}
