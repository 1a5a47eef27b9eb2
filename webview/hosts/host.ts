import type { ExplorerEvents, ExplorerRequests } from '../../src/operations/explorer-protocol';
import type { State } from '../navigator';

/** The surroundings of the explorer. */
export interface Host {
  requests: Omit<ExplorerRequests, 'save'>;
  isEditor: boolean;
  save(name: string, content: Blob): Promise<void>;
  /** How the explorer was before the page was reloaded. */
  recall(): State | undefined;
  remember(state: State): void;
}

export type HostFactory = (events: ExplorerEvents) => Host;
