// What an explorer's page is served from: the workspace's live graphs, or one file.
import type * as vscode from 'vscode';
import type { Destination, ExplorerRequests, ProjectStatus } from '../../operations/explorer-protocol';
import type { Site } from '../../queries/views/picture';

export interface GraphSource extends Pick<ExplorerRequests, 'picture' | 'search'> {
  statuses(): ProjectStatus[];
  /** Asks what to compare with. Undefined where the user declined, or the diff is shown by other means. */
  compare(project: string): Promise<Destination | undefined>;
  open(shown: Destination, site: Site, column: vscode.ViewColumn): Promise<void>;
}
