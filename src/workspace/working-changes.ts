// What differs between a commit and the files on disk. Contents are compared here, because `git diff` would run
// the filters that a repository's configuration names.
import { createHash, hash } from 'node:crypto';
import { createReadStream, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../model/collections';
import { withPlainBreaks, type FileChange } from '../model/file-change';
import { discover } from './discover';
import { isSameText, readBlobs, type GitFile } from './git-blobs';
import { entriesOf, listTree } from './git-tree';
import { isMissing, isWithin, parentOf, realPathOf } from './paths';
import { readInput, type Input } from './read-input';
import { stampOf } from './stamp';

const LFS_POINTER = /^version https:\/\/git-lfs\S+\noid sha256:(\w+)\n/;

/** Of the bytes, or with `asBlob` the id that git would give them. */
async function digestOfFile(root: string, path: string, algorithm: string, asBlob: boolean): Promise<string> {
  const digest = createHash(algorithm);
  const input = readInput(root, path);
  const content = input && 'content' in input ? input.content : undefined;
  try {
    if (asBlob) digest.update(`blob ${content?.length ?? lstatSync(join(root, path)).size}\0`);
    for await (const chunk of content ? [content] : createReadStream(join(root, path))) digest.update(chunk);
  } catch {
    // It then differs from every blob, and is reported as a change that could not be read.
    return '';
  }
  return digest.digest('hex');
}

function isPlainFile(root: string, path: string): boolean {
  const absolute = join(root, path);
  try {
    return realPathOf(absolute) === absolute && lstatSync(absolute).isFile();
  } catch (error) {
    return !isMissing(error);
  }
}

/** Of the project that was last compared: each file's blob id, for as long as its stamp stays. */
let remembered = { project: '', blobs: new Map<string, { stamp: string; blob: string }>() };

function stampAt(absolute: string): string | undefined {
  const now = Date.now();
  try {
    return stampOf(lstatSync(absolute), now);
  } catch {
    return undefined;
  }
}

/** The blob id of each path at which a plain file is. */
async function blobsOnDisk(root: string, paths: string[], algorithm: string): Promise<Map<string, string>> {
  const project = `${algorithm} ${root}`;
  const earlier = remembered.project === project ? remembered.blobs : undefined;
  const { blobs } = (remembered = { project, blobs: new Map() });
  const found = new Map<string, string>();
  for (const [folder, inside] of groupBy(paths, parentOf)) {
    const isReal = realPathOf(join(root, folder)) === join(root, folder);
    for (const path of inside) {
      const stamp = isReal ? stampAt(join(root, path)) : undefined;
      const known = earlier?.get(path);
      const isSame = known !== undefined && known.stamp === stamp;
      if (!isSame && !isPlainFile(root, path)) continue;
      const blob = isSame ? known.blob : await digestOfFile(root, path, algorithm, true);
      if (stamp !== undefined && blob !== '') blobs.set(path, { stamp, blob });
      found.set(path, blob);
    }
  }
  return found;
}

async function isCheckoutOf(root: string, path: string, stored: Input): Promise<boolean> {
  if (!('content' in stored)) return false;
  const pointer = LFS_POINTER.exec(stored.content.toString('latin1', 0, 200))?.[1];
  if (pointer) return pointer === (await digestOfFile(root, path, 'sha256', false));
  const now = readInput(root, path);
  return !!now && 'content' in now && isSameText(stored.content, hash('sha1', now.content));
}

export function changeOf(path: string, status: FileChange['status'], before?: Input, after?: Input): FileChange {
  const change: FileChange = { path, status };
  for (const [side, input] of [['before', before] as const, ['after', after] as const]) {
    if (!input) continue;
    if ('reason' in input) return { path, status, unread: input.reason };
    if (input.content.subarray(0, 8000).includes(0)) return { path, status, unread: 'is binary' };
    change[side] = withPlainBreaks(input.content.toString());
  }
  return change;
}

/** `commit` is a full id. New files count unless git ignores them and the graph lacks them. A rename is seen only if exact. */
export async function changesSince(
  root: string,
  commit: string,
  isInGraph: (path: string) => boolean,
): Promise<FileChange[]> {
  const { files, problems } = await listTree(root, commit);
  const old = new Map(files.filter(({ path }) => !path.startsWith('../')).map((file) => [file.path, file]));
  const algorithm = commit.length === 40 ? 'sha1' : 'sha256';
  const listed = await entriesOf(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const unignored = new Set(listed.map((path) => path.replace(/\/$/, '')));
  const added = discover(root, [''], (path) => !old.has(path) && (isInGraph(path) || isWithin(path, unignored))).files;

  const gone = new Set<GitFile>();
  const suspects: GitFile[] = [];
  const onDisk = await blobsOnDisk(root, [...old.keys()], algorithm);
  for (const file of old.values()) {
    if (!onDisk.has(file.path)) gone.add(file);
    else if (onDisk.get(file.path) !== file.blob) suspects.push(file);
  }
  const changes = problems.map(({ file, message }): FileChange => ({ path: file, status: 'deleted', unread: message }));
  const goneByBlob = new Map([...gone].map((file) => [file.blob, file]));
  for (const path of added.keys()) {
    const now = readInput(root, path);
    const mayBeMoved = gone.size > 0 && now && 'content' in now && now.content.length > 0;
    const source = mayBeMoved ? goneByBlob.get(await digestOfFile(root, path, algorithm, true)) : undefined;
    if (source && gone.delete(source)) changes.push({ ...changeOf(path, 'renamed', now, now), from: source.path });
    else changes.push(changeOf(path, 'added', undefined, now));
  }
  for await (const [file, stored] of readBlobs([...gone, ...suspects])) {
    const { path } = file;
    if (gone.has(file)) changes.push(changeOf(path, 'deleted', stored));
    else if (!(await isCheckoutOf(root, path, stored)))
      changes.push(changeOf(path, 'modified', stored, readInput(root, path)));
  }
  return changes;
}
