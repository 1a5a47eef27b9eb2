import type { ExplorerEvents, ExplorerRequests } from '../../src/operations/protocol';
import type { Place } from '../history';

/** The surroundings of the explorer. */
export interface Host {
  requests: ExplorerRequests;
  canOpenFiles: boolean;
  /** Where the explorer was before the page was reloaded. */
  recall(): Place | undefined;
  remember(place: Place): void;
}

export type HostFactory = (events: ExplorerEvents) => Host;
