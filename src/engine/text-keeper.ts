// Keeps the text of what the index has read anew, unless the commit at hand has it.
import { UserError } from '../model/errors';
import { inSlices } from '../store/slices';
import { PACK_BYTES, type Texts } from '../store/texts';
import { blobIdOf } from '../workspace/git-blobs';
import { listTree } from '../workspace/git-tree';
import { digestOf, readInput } from '../workspace/read-input';
import type { Indexer } from './indexer';

/** Keeping this few is cheaper than asking who has them. */
const FEW_FILES = 20;
const FILES_PER_SLICE = 200;

/** By path. */
async function committedBlobs(root: string, commit: string): Promise<Map<string, string>> {
  try {
    return new Map((await listTree(root, commit)).files.map(({ path, blob }) => [path, blob]));
  } catch (error) {
    // What git cannot list, it cannot give back.
    if (error instanceof UserError) return new Map();
    throw error;
  }
}

/** As it is, or with the line endings that git stores. */
function isBlob(blob: string, content: Buffer): boolean {
  const is = (bytes: Buffer): boolean => blobIdOf(bytes, blob.length === 64 ? 'sha256' : 'sha1') === blob;
  return is(content) || is(Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'));
}

export async function keepTexts(
  root: string,
  commit: string | undefined,
  indexer: Indexer,
  texts: Texts,
): Promise<void> {
  const unkept = [...indexer.unkeptTexts];
  if (unkept.length === 0) return;
  const areMany = unkept.length > FEW_FILES;
  const blobs = commit && areMany ? await committedBlobs(root, commit) : undefined;
  const kept = areMany ? await texts.kept() : undefined;
  let pack = new Map<string, Buffer>();
  let size = 0;
  for await (const slice of inSlices(unkept, FILES_PER_SLICE)) {
    for (const [path, blob] of slice) {
      const committed = blobs?.get(path);
      if (blob === committed || kept?.has(indexer.digestOf(path)!)) continue;
      const input = readInput(root, path);
      if (!input || !('content' in input) || (committed && isBlob(committed, input.content))) continue;
      pack.set(digestOf(input), input.content);
      if ((size += input.content.length) < PACK_BYTES) continue;
      await texts.write(pack);
      [pack, size] = [new Map(), 0];
    }
  }
  if (pack.size > 0) await texts.write(pack);
  // A file may have been saved again meanwhile.
  for (const [path, blob] of unkept) if (indexer.unkeptTexts.get(path) === blob) indexer.unkeptTexts.delete(path);
  await texts.sweep(() => indexer.inputs().map(([, { digest }]) => digest));
}
