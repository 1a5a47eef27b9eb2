// The `diff` operation.
import * as z from 'zod';
import type { Baseline } from '../../engine/baselines';
import { UserError } from '../../model/errors';
import type { Problem } from '../../model/graph';
import { diffGraphs, type GraphDiff } from '../../queries/diff';
import { unreadBefore } from '../../queries/diff-parts/wording';
import { History } from '../../store/history';
import { resolveCommit } from '../../workspace/git-refs';
import { diffReport } from '../markdown/diff';
import { problemList } from '../markdown/gaps';
import { list } from '../markdown/report';
import { code, prose } from '../markdown/text';
import { defineOperation, type EngineContext } from '../operation';

export interface SnapshotDiff extends GraphDiff {
  /** What was compared with, as it was asked for. */
  snapshot: string;
  baseline: Baseline;
  /** The names of all snapshots, newest first. */
  snapshots: string[];
  unreadBefore: Problem[];
}

async function diffAgainst(
  { engine, mayReadAnywhere }: EngineContext,
  input: { snapshot?: string },
): Promise<SnapshotDiff> {
  // Writing the graph archives the one before it, which is then the newest snapshot.
  if (input.snapshot === undefined) await engine.flush();
  const unreplaced = input.snapshot === undefined ? await engine.unreplacedGraph() : undefined;
  const snapshots = (await engine.snapshots()).map(({ name }) => name);
  const snapshot = input.snapshot ?? unreplaced ?? snapshots[0];
  if (snapshot === undefined) {
    throw new UserError(
      'There is no snapshot to compare with yet. One is kept whenever the indexed graph changes. ' +
        'In a git repository, give a branch or a commit, such as HEAD.',
    );
  }
  const baseline = await engine.baselines.find(snapshot, { mayBePath: mayReadAnywhere || !!unreplaced });
  const before = await engine.baselines.graphOf(baseline);
  const diff = diffGraphs(before, engine.graph, engine.packageFolders());
  return { snapshot, baseline, snapshots, ...diff, unreadBefore: unreadBefore(before, engine.graph) };
}

export const diffOperation = defineOperation({
  command: 'diff',
  tool: 'graph_diff',
  isListed: true,
  description: 'Structural changes since a snapshot or git ref: broken endpoints, new cycles, moves, nodes and edges.',
  input: z.object({
    snapshot: z
      .string()
      .min(1)
      .optional()
      .describe('A snapshot (default: the newest), a git ref, or `main...` for the merge base'),
  }),
  positionals: ['snapshot'],
  claims: async (word, root) => !!((await new History(root).find(word)) ?? (await resolveCommit(root, word))),
  query: diffAgainst,
  report({ snapshot, baseline, snapshots, unreadBefore, ...diff }, nameIn) {
    const { summary, lists } = diffReport(diff, nameIn);
    const isCommit = baseline.kind === 'commit';
    const about = isCommit ? `commit ${baseline.id.slice(0, 7)}: ${prose(baseline.subject!)}` : baseline.kind;
    return {
      summary: [`# Changes since ${code(snapshot)} (${about})`, ...summary],
      lists: [
        ...lists,
        { ...problemList(unreadBefore), title: 'Unread in the older graph, so their content may look added' },
        list('Other snapshots', isCommit ? [] : snapshots.filter((name) => name !== baseline.id), code),
      ],
    };
  },
});
