// What the editor asks its worker about history. A `baseline` is a snapshot's name or a git ref. Types only.
import type { Baseline, OldText } from '../engine/baselines';
import type { ReviewRow } from '../queries/diff-parts/review';
import type { SnapshotInfo } from '../store/history';
import type { Revision } from '../workspace/git-refs';

export type ShownRow = Omit<ReviewRow, 'children'> & { childCount: number };

export interface HistoryRequests {
  snapshots(): Promise<SnapshotInfo[]>;
  revisions(): Promise<Revision[]>;
  baseline(name: string): Promise<Baseline>;
  nameSnapshot(name: string, earlier?: string): Promise<void>;
  /** Some of the children of the row that `path` leads to, by the index of each row on the way. */
  reviewRows(
    baseline: string,
    path: number[],
    start: number,
    end: number,
  ): Promise<{ total: number; rows: ShownRow[] }>;
  oldText(baseline: string, file: string): Promise<OldText>;
}
