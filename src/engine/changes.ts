// Compares the disk with what the index holds, reading as little as it can: stamps first, then hashes.
import { isInputPath } from '../languages';
import { discover, type FoundFile, type Survey } from '../workspace/discover';
import { isWithin } from '../workspace/paths';
import { digestOf, readInput } from '../workspace/read-input';

/** What the index remembers of a file that it has read. */
export interface KnownFile {
  digest: string;
  /** A source file whose bytes were read, so that its digest is their SHA-1. */
  isSource: boolean;
  stamp: string | undefined;
}

export interface Changes {
  changed: FoundFile[];
  removed: string[];
  /** The same bytes under a new stamp. */
  restamped: FoundFile[];
  /** After a look at the whole project. */
  survey?: Survey;
}

/** `scopes` are files or folders of the project; '' is all of it. */
export function findChanges(
  root: string,
  scopes: string[],
  known: ReadonlyMap<string, KnownFile>,
  earlier?: Survey,
): Changes {
  const { files, searched, survey } = discover(root, scopes, isInputPath, earlier);
  const changes: Changes = { changed: [], removed: [], restamped: [], survey };
  let met = 0;
  for (const file of files.values()) {
    const before = known.get(file.path);
    if (before) met++;
    if (file.stamp !== undefined && file.stamp === before?.stamp) continue;
    const input = before && readInput(root, file.path);
    if (!input || digestOf(input) !== before.digest) changes.changed.push(file);
    else if ('content' in input && file.stamp !== undefined) changes.restamped.push(file);
  }
  if (met === known.size) return changes;
  // Nothing lies below a known file, which spares a save the walk through all paths.
  const candidates = [...searched].every((scope) => known.has(scope)) ? searched : known.keys();
  for (const path of candidates) if (!files.has(path) && isWithin(path, searched)) changes.removed.push(path);
  return changes;
}
