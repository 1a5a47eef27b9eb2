// When a live engine keeps the graph that it replaces. Were it always, twenty saves would flush the history.
const INTERVAL_MS = 10 * 60_000;

export class ArchivePolicy {
  private archivedAt = -Infinity;

  /** At the first change, when HEAD has moved, and otherwise at most every ten minutes. */
  isDue(hasHeadMoved: boolean): boolean {
    // A clock that was set back must not put the next one off.
    return hasHeadMoved || Math.abs(Date.now() - this.archivedAt) >= INTERVAL_MS;
  }

  noteArchived(): void {
    this.archivedAt = Date.now();
  }
}
