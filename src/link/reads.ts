// What answers have consulted: keys, and the reads of other answers, which are shared and not copied.
import { unique } from '../model/collections';
import type { Key } from '../model/offers';

/** Nothing, one key, or several of either. */
export type Reads = Key | Consulted | undefined;

interface Consulted {
  readonly reads: readonly (Key | Consulted)[];
  visitedIn: number;
}

/** A list this long is mostly repeats. */
const LONG_LIST = 40;

/** The reads of the open questions, from the outermost to the present one. */
export class ReadStack {
  private readonly reads: (Key | Consulted)[] = [];
  /** Where those of the present question begin. */
  start = 0;
  end = 0;

  add(read: Reads): void {
    if (read !== undefined && (this.end === this.start || this.reads[this.end - 1] !== read))
      this.reads[this.end++] = read;
  }

  /** Takes those of the present question off the stack. */
  take(): Reads {
    const { reads, start, end } = this;
    this.end = start;
    if (end - start <= 1) return end > start ? reads[start] : undefined;
    const own = reads.slice(start, end);
    return { reads: own.length > LONG_LIST ? unique(own) : own, visitedIn: 0 };
  }
}

/** Catches most repeats of a key for much less than a Set costs. */
const seen = new Int32Array(1 << 13).fill(-1);

/** Sorted, and each once. `visit` is a number that no earlier call has used for these reads. */
export function keysOf(roots: readonly Reads[], visit: number): Uint32Array {
  const keys: Key[] = [];
  const pending: Consulted['reads'][] = [roots.filter((read) => read !== undefined)];
  for (let reads; (reads = pending.pop());) {
    for (const read of reads) {
      if (typeof read === 'number') {
        const cell = read & (seen.length - 1);
        if (seen[cell] !== read) keys.push((seen[cell] = read));
      } else if (read.visitedIn !== visit) {
        read.visitedIn = visit;
        pending.push(read.reads);
      }
    }
  }
  for (const key of keys) seen[key & (seen.length - 1)] = -1;
  return new Uint32Array(keys).sort().filter((key, i, sorted) => i === 0 || key !== sorted[i - 1]);
}
