// Reads one input of the index, or says why it cannot.
import { createHash } from 'node:crypto';
import { closeSync, constants, fstatSync, opendirSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isMisdecoded, isMissing } from './paths';

/** Larger files are generated in practice, and would cost more memory than the rest of a project. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024;

export type Input = { content: Buffer } | { reason: string };
export const TOO_LARGE: Input = { reason: `is larger than ${MAX_FILE_BYTES / 1024 / 1024} MiB` };

/** Undefined where no regular file is. A path that ends in '/' is a folder that could not be listed. */
export function readInput(root: string, path: string): Input | undefined {
  try {
    if (!path.endsWith('/')) return readRegularFile(join(root, path));
    opendirSync(join(root, path)).closeSync();
    return { reason: 'could not be listed' };
  } catch (error) {
    if (!isMissing(error)) return { reason: `cannot be read (${(error as NodeJS.ErrnoException).code})` };
    return isMisdecoded(path) ? { reason: 'has a name that is not UTF-8' } : undefined;
  }
}

/** Follows no link and waits on no pipe, even one that has just taken the file's place. */
function readRegularFile(absolutePath: string): Input | undefined {
  const descriptor = openSync(absolutePath, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) return undefined;
    if (stats.size > MAX_FILE_BYTES) return TOO_LARGE;
    return { content: readFileSync(descriptor) };
  } finally {
    closeSync(descriptor);
  }
}

/** The text of a small control file such as .gitignore. Empty where there is none. */
export function readText(folder: string, name: string): string {
  const input = readInput(folder, name);
  return input && 'content' in input ? input.content.toString() : '';
}

/** Equal for inputs that the index would treat alike: the SHA-1 of the bytes, or why there are none. */
export function digestOf(input: Input): string {
  return 'content' in input ? createHash('sha1').update(input.content).digest('hex') : input.reason;
}
