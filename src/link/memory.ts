// The answers that are known about the things of one file, or of the whole project.
import type { Key } from '../model/offers';

/** An expression's id, or any other value that stands for what is asked about. */
export type Subject = number | string | object;

/** What an answer consulted: nothing, one key, or several of either. */
export type Reads = Key | Consulted | undefined;

export interface Consulted {
  readonly reads: readonly (Key | Consulted)[];
  visitedIn: number;
}

/** Catches most repeats of a key for much less than a Set costs. */
const seen = new Int32Array(1 << 13).fill(-1);

/** Sorted, and each once. `visit` is a number that no earlier call has used. */
export function keysOf(root: Reads, visit: number): Uint32Array {
  const keys: Key[] = [];
  const pending = [root === undefined ? [] : [root]] as Consulted['reads'][];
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

export const NO_LIMIT = -1;

export class Answer<Value = unknown> {
  isOpen = true;
  reads: Reads = undefined;
  /** How deeply the work below it nests. */
  height = 0;
  /** The one run for which it holds; 0 if it holds for all. */
  run = 0;
  /** The gravest limit that it or an answer below it has met, as its place in LIMITS. */
  limit = NO_LIMIT;

  constructor(
    readonly question: object,
    public value: Value,
    /** An earlier answer about the same subject: to another question, or one that this one hides. */
    public earlier: Answer | undefined,
  ) {}
}

export class Memory {
  private byId: (Answer | undefined)[] | undefined;
  private byKey: Map<Subject, Answer | undefined> | undefined;

  constructor(private readonly idCount = 0) {}

  latest(subject: Subject): Answer | undefined {
    return typeof subject === 'number' ? this.byId?.[subject] : this.byKey?.get(subject);
  }

  setLatest(subject: Subject, answer: Answer | undefined): void {
    if (typeof subject === 'number') (this.byId ??= new Array<Answer>(this.idCount))[subject] = answer;
    else (this.byKey ??= new Map()).set(subject, answer);
  }

  clear(): void {
    this.byId = this.byKey = undefined;
  }
}
