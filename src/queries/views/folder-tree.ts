// Splits the files under a folder into the parts that are worth showing.
import { groupBy } from '../../model/collections';
import { compareText } from '../../model/order';

/** A file, or a folder with all the files under it. A folder's path ends in a slash. */
export interface Part {
  path: string;
  files: string[];
}

/** A folder that holds nearly all of its parent's files says nothing, and nor does a `src` that holds most. */
function isWrapper(part: Part, parent: Part): boolean {
  return isFolder(part) && part.files.length > parent.files.length * (/(^|\/)src\/$/.test(part.path) ? 0.5 : 0.9);
}

export function isFolder(part: Part): boolean {
  return part.path === '' || part.path.endsWith('/');
}

function childrenOf(folder: Part): Part[] {
  const byChild = groupBy(folder.files, (file) => {
    const slash = file.indexOf('/', folder.path.length);
    return slash < 0 ? file : file.slice(0, slash + 1);
  });
  return [...byChild].map(([path, files]) => ({ path, files }));
}

/** A folder that holds one folder and nothing else stands for that one, unless it is only a `src`. */
function innermost(part: Part): Part {
  const [child, other] = isFolder(part) ? childrenOf(part) : [];
  return child && !other && isFolder(child) && !child.path.endsWith('/src/') ? innermost(child) : part;
}

/** Largest first. Wrappers are replaced by their contents. */
export function partsOf(folder: Part): Part[] {
  const parts: Part[] = [];
  for (const pending = childrenOf(folder); pending.length > 0;) {
    const part = pending.pop()!;
    if (isWrapper(part, folder)) {
      for (const child of childrenOf(part)) pending.push(child);
    } else parts.push(innermost(part));
  }
  return parts.sort((a, b) => b.files.length - a.files.length || compareText(a.path, b.path));
}
