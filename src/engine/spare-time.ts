// Runs work that nobody waits for, a few milliseconds at a time, so that questions and saves come first.
import { setImmediate } from 'node:timers/promises';
import { messageOf } from '../store/failures';

const SLICE_MS = 4;

export class SpareTime {
  private queue = Promise.resolve();
  private isStopped = false;

  constructor(private readonly log: (line: string) => void) {}

  /** Resolves when this and all earlier work is done or given up. Never rejects. */
  run(steps: () => Iterable<void>): Promise<void> {
    const work = async (): Promise<void> => {
      await setImmediate();
      if (this.isStopped) return;
      const iterator = steps()[Symbol.iterator]();
      while (!this.isStopped) {
        const pauseAt = performance.now() + SLICE_MS;
        while (performance.now() < pauseAt) if (iterator.next().done) return;
        await setImmediate();
      }
    };
    return (this.queue = this.queue.then(work).catch((error) => this.log(`Warming up failed: ${messageOf(error)}`)));
  }

  stop(): void {
    this.isStopped = true;
  }
}
