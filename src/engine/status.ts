// Folds what an engine is doing, and what has gone wrong, into the one state that a status bar shows.
import type { EngineState } from './types';

/** Gravest first. Each stands until the same kind of work succeeds. */
const FAULT_KINDS = ['index', 'watch', 'write'] as const;
type FaultKind = (typeof FAULT_KINDS)[number];

export class Status {
  private readonly faults: Partial<Record<FaultKind, string>> = {};
  private busy = false;

  constructor(
    private readonly onState: (state: EngineState) => void,
    private readonly log: (line: string) => void,
  ) {}

  fault(kind: FaultKind): string | undefined {
    return this.faults[kind];
  }

  setFault(kind: FaultKind, message: string | undefined): void {
    if (this.faults[kind] === message) return;
    this.faults[kind] = message;
    if (message) this.log(message);
    if (!this.busy) this.announce();
  }

  setBusy(busy: boolean): void {
    this.busy = busy;
    this.announce();
  }

  private announce(): void {
    const message = FAULT_KINDS.map((kind) => this.faults[kind]).find(Boolean);
    if (this.busy) this.onState({ state: 'updating' });
    else this.onState(message ? { state: 'error', message } : { state: 'fresh' });
  }
}
