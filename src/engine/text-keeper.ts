// Keeps the text of what the index has read anew, unless the commit at hand has it.
import { hash } from 'node:crypto';
import { UserError } from '../model/errors';
import type { Texts } from '../store/texts';
import { filesAt } from '../workspace/git-tree';
import { digestOf, readInput } from '../workspace/read-input';
import type { Indexer } from './indexer';

/** Keeping this few is cheaper than asking git about them. */
const FEW_FILES = 20;

async function committedBlobs(root: string, commit: string): Promise<Set<string>> {
  try {
    return new Set((await filesAt(root, commit, () => true)).files.map(({ blob }) => blob));
  } catch (error) {
    // What git cannot list, it cannot give back.
    if (error instanceof UserError) return new Set();
    throw error;
  }
}

/** As it is, or with the line endings that git stores. */
function isAmong(blobs: Set<string>, content: Buffer, algorithm: string): boolean {
  const has = (bytes: Buffer): boolean =>
    blobs.has(hash(algorithm, Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes])));
  return (
    blobs.size > 0 && (has(content) || has(Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')))
  );
}

export async function keepTexts(
  root: string,
  commit: string | undefined,
  indexer: Indexer,
  texts: Texts,
): Promise<void> {
  const { unkeptTexts } = indexer;
  if (unkeptTexts.size === 0) return;
  const blobs = commit && unkeptTexts.size > FEW_FILES ? await committedBlobs(root, commit) : new Set<string>();
  for (const path of [...unkeptTexts]) {
    unkeptTexts.delete(path);
    const input = readInput(root, path);
    if (!input || !('content' in input) || isAmong(blobs, input.content, commit?.length === 64 ? 'sha256' : 'sha1'))
      continue;
    await texts.write(digestOf(input), input.content);
  }
  await texts.sweep(indexer.inputs().map(([, { digest }]) => digest));
}
