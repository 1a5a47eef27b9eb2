// Counts the work that the present question has taken, and stops it at the linker's limits.
import { mapAt } from '../model/collections';
import { type Limit, LIMITS } from '../model/limits';
import { NO_LIMIT } from './memory';

/** Depth is counted in steps, and a question is as deep as four. */
export const QUESTION_DEPTH = 4;
export const MOST_DEPTH = 120 * QUESTION_DEPTH;
const STEPS_PER_QUESTION = 4_000;
/** Within one question. */
const MOST_NESTED_STEPS = 48;

export abstract class Effort {
  /** Of all open questions and steps, and the most that it has been within the present question. */
  protected depth = 0;
  protected deepest = 0;
  protected steps = 0;
  protected stepDepth = 0;
  protected gravest = NO_LIMIT;
  protected notes: Map<object, Map<unknown, unknown>> | undefined;

  /** Runs work that is not memoised, with an allowance of steps of its own. */
  metered<Value>(compute: () => Value): Value {
    const { steps, notes } = this;
    this.renewAllowance();
    const value = compute();
    this.steps = steps;
    this.notes = notes;
    return value;
  }

  /** As `metered`, for a loop in which no earlier allowance is needed again. */
  renewAllowance(): void {
    this.steps = 0;
    this.notes = undefined;
  }

  /** Begins one step of a recursion that is not memoised; `leave` ends it. False past the allowance. */
  enter(): boolean {
    if (this.steps >= STEPS_PER_QUESTION || this.stepDepth >= MOST_NESTED_STEPS) return this.past('steps', false);
    this.steps++;
    if (this.depth + 1 >= MOST_DEPTH) return this.tooDeep(false);
    this.stepDepth++;
    if (++this.depth > this.deepest) this.deepest = this.depth;
    return true;
  }

  leave<Value>(value: Value): Value {
    this.depth--;
    this.stepDepth--;
    return value;
  }

  /** One such step. Past the allowance, the result is `fallback`. */
  step<Value>(fallback: Value, compute: () => Value): Value {
    return this.enter() ? this.leave(compute()) : fallback;
  }

  /** Yields `fallback`, and notes that a limit has cut the present answer short. */
  past<Value>(limit: Limit, fallback: Value): Value {
    this.gravest = Math.max(this.gravest, LIMITS.indexOf(limit));
    return fallback;
  }

  /** The first `most` of some items, noting the limit if there are more. */
  upTo<List extends readonly unknown[]>(most: number, limit: Limit, items: List): List | List[number][] {
    return items.length > most ? this.past(limit, items.slice(0, most)) : items;
  }

  /** The gravest that the present answer has met. */
  get limit(): Limit | undefined {
    return this.gravest === NO_LIMIT ? undefined : LIMITS[this.gravest];
  }

  /** The limit that linking a file has met since the last call. */
  takeLimit(): Limit | undefined {
    const { limit } = this;
    this.gravest = NO_LIMIT;
    return limit;
  }

  /** Working notes on a subject, which last only as long as the present allowance. */
  notesOn<About, Note>(subject: object): Map<About, Note> {
    return mapAt((this.notes ??= new Map()), subject) as Map<About, Note>;
  }

  /** Unlike the others, this limit depends on where a question is asked from. */
  protected abstract tooDeep<Value>(fallback: Value): Value;
}
