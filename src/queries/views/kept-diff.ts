// The Diff view, each of its filters and folds, and the review all need the same diff. It is made once for them.
import type { Graph } from '../../graph/graph';
import { perRevision } from '../../graph/per-revision';
import { diffGraphs, type GraphDiff } from '../diff';

const diffsOf = perRevision(() => new WeakMap<Graph, { packages: string; diff: GraphDiff }>());

/** `before` must not change. The result is shared, and the same object for as long as it holds. */
export function keptDiff(before: Graph, after: Graph, packageFolders: string[]): GraphDiff {
  const diffs = diffsOf(after);
  const packages = packageFolders.join('\0');
  if (diffs.get(before)?.packages !== packages) {
    diffs.set(before, { packages, diff: diffGraphs(before, after, packageFolders) });
  }
  return diffs.get(before)!.diff;
}
