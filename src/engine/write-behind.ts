// Decides when a live engine writes: soon after a change, but never for more than a small share of its time.
const MIN_DELAY_MS = 1000;
const MAX_DELAY_MS = 60_000;
const REST_PER_WORK = 10;

export class WriteBehind {
  private timer?: NodeJS.Timeout;
  private running?: Promise<void>;
  private delay = MIN_DELAY_MS;
  private due = false;
  private stopped = false;

  /** `write` must not reject. */
  constructor(private readonly write: () => Promise<void>) {}

  /** Further calls do not put the write off, so that steady editing cannot starve it. */
  schedule(): void {
    this.due = true;
    if (this.timer || this.running || this.stopped) return;
    this.timer = setTimeout(() => (this.running = this.run()), this.delay);
  }

  /** Waits for a write that is under way, and starts no other. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.running;
  }

  private async run(): Promise<void> {
    this.timer = undefined;
    this.due = false;
    const start = performance.now();
    await this.write();
    this.delay = Math.min(MAX_DELAY_MS, Math.max(MIN_DELAY_MS, (performance.now() - start) * REST_PER_WORK));
    this.running = undefined;
    if (this.due) this.schedule();
  }
}
