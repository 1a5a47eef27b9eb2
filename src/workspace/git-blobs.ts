// Reads files from git's objects: as they are stored, with no filter run and nothing fetched.
import { createHash, hash } from 'node:crypto';
import { groupBy } from '../model/collections';
import { UserError } from '../model/errors';
import { git, GitError } from './git';
import { type Input, MAX_FILE_BYTES, TOO_LARGE } from './read-input';

/** What is held in memory at once. */
const BATCH_BYTES = 32 * 1024 * 1024;

export interface GitFile {
  /** From the project's root. */
  path: string;
  blob: string;
  /** The top of the repository or submodule that has the blob. */
  repository: string;
}

export function missingObjects(repository: string): UserError {
  return new UserError(
    `The clone in ${repository} lacks files of that commit, and Throughline fetches nothing. ` +
      'In a partial clone, `git diff --stat COMMIT` fetches them; in a submodule, `git fetch`.',
  );
}

function catFile(repository: string, mode: string, files: GitFile[]): Promise<Buffer> {
  const input = files.map(({ blob }) => `${blob}\n`).join('');
  return git(repository, ['cat-file', '--buffer', mode], { input }).catch((error) => {
    throw error instanceof GitError && error.message.includes('promisor') ? missingObjects(repository) : error;
  });
}

async function* readFrom(repository: string, files: GitFile[]): AsyncGenerator<[GitFile, Input]> {
  const sizes = String(await catFile(repository, '--batch-check=%(objectsize)', files))
    .trim()
    .split('\n')
    .map(Number);
  if (sizes.some(Number.isNaN)) throw missingObjects(repository);
  for (let next = 0; next < files.length;) {
    const batch: number[] = [];
    for (let bytes = 0; next < files.length && bytes < BATCH_BYTES; next++) {
      if (sizes[next]! > MAX_FILE_BYTES) yield [files[next]!, TOO_LARGE];
      else {
        batch.push(next);
        bytes += sizes[next]!;
      }
    }
    // Each blob comes as a line with its size, its bytes, and a line break.
    const output = await catFile(
      repository,
      '--batch=%(objectsize)',
      batch.map((i) => files[i]!),
    );
    let at = 0;
    for (const i of batch) {
      const start = output.indexOf('\n', at) + 1;
      at = start + sizes[i]! + 1;
      yield [files[i]!, { content: output.subarray(start, at - 1) }];
    }
  }
}

/** In no fixed order. Throws a UserError if the clone lacks one. */
export async function* readBlobs(files: GitFile[]): AsyncGenerator<[GitFile, Input]> {
  for (const [repository, own] of groupBy(files, (file) => file.repository)) yield* readFrom(repository, own);
}

export function blobIdOf(content: Uint8Array, algorithm = 'sha1'): string {
  return createHash(algorithm).update(`blob ${content.length}\0`).update(content).digest('hex');
}

/** Whether a file with this SHA-1 is this content, or a checkout of it with other line endings. */
export function isSameText(content: Buffer, sha1: string | undefined): boolean {
  if (sha1 === undefined) return false;
  if (hash('sha1', content) === sha1) return true;
  const text = content.toString('latin1');
  return ['\r\n', '\n'].some((end) => hash('sha1', Buffer.from(text.replace(/\r?\n/g, end), 'latin1')) === sha1);
}
