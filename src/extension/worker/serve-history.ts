// Answers the editor's questions about history. A review stays here, and crosses to the host a page at a time.
import type { Engine } from '../../engine/engine';
import type { Graph } from '../../graph/graph';
import type { HistoryRequests } from '../../operations/history-protocol';
import type { GraphDiff } from '../../queries/diff';
import { reviewOf, type ReviewRow } from '../../queries/diff-parts/review';
import { unreadBefore } from '../../queries/diff-parts/wording';
import { keptDiff } from '../../queries/views/kept-diff';
import { recentRevisions } from '../../workspace/git-refs';

/** Never a path, which a page must not be able to choose. */
export async function baselineGraph(engine: Engine, name: string): Promise<Graph> {
  return engine.baselines.graphOf(await engine.baselines.find(name));
}

export function serveHistory(ready: () => Promise<Engine>, readyToCompare: () => Promise<Engine>): HistoryRequests {
  const reviews = new WeakMap<GraphDiff, ReviewRow[]>();

  async function review(name: string): Promise<ReviewRow[]> {
    const engine = await readyToCompare();
    const before = await baselineGraph(engine, name);
    const after = engine.graph;
    const diff = keptDiff(before, after, engine.packageFolders());
    if (!reviews.has(diff)) reviews.set(diff, reviewOf(diff, before, after, unreadBefore(before, after)));
    return reviews.get(diff)!;
  }

  return {
    async snapshots() {
      const engine = await ready();
      await engine.flush();
      return engine.snapshots();
    },
    revisions: async () => recentRevisions((await ready()).root),
    baseline: async (name) => (await ready()).baselines.find(name),
    nameSnapshot: async (name, earlier) => (await ready()).nameSnapshot(name, earlier),
    async reviewRows(name, path, start, end) {
      let rows = await review(name);
      for (const index of path) rows = rows[index]?.children ?? [];
      const page = rows.slice(start, end).map(({ children, ...row }) => ({ ...row, childCount: children.length }));
      return { total: rows.length, rows: page };
    },
    async oldText(name, file) {
      const { baselines } = await ready();
      return baselines.textOf(await baselines.find(name), file);
    },
  };
}
