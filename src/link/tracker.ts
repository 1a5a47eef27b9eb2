// Memoises the linker's questions and records what each consulted. It knows nothing of what they mean.
//
// An answer must not depend on the order in which files are linked, or an incremental graph would differ from a clean
// one. So an answer that met a cycle or the depth limit is kept only for the file being linked, and every limit counts
// the same whether or not a sub-answer was already known.
import { type Limit, LIMITS } from '../model/limits';
import type { Key } from '../model/offers';
import { Answer, type Consulted, keysOf, Memory, NO_LIMIT, type Reads, type Subject } from './memory';

/** Depth is counted in steps, and a question is as deep as four. */
const QUESTION_DEPTH = 4;
const MOST_DEPTH = 120 * QUESTION_DEPTH;
const STEPS_PER_QUESTION = 4_000;
/** Within one question. */
const MOST_NESTED_STEPS = 48;

/** A file, or the project. */
interface Scope {
  readonly memory: Memory;
}

/** One kind of question. It is made once, since a closure for each asking would cost more than most answers. */
export interface Question<Where, About extends Subject, Value> {
  /** The answer inside a cycle or past the limit. */
  readonly fallback: Value;
  readonly compute: (scope: Where, subject: About) => Value;
}

export type ProjectQuestion<About extends Subject, Value> = Question<Scope, About, Value>;

export class Tracker {
  readonly memory = new Memory();
  /** What the open questions have consulted so far, from the outermost to the present one. */
  private readonly reads: (Key | Consulted)[] = [];
  private readsStart = 0;
  private readsEnd = 0;
  /** The answers that hold for this run only, and where they are kept. */
  private provisional: [Memory, Subject, Answer][] = [];
  private isProvisional = false;
  private gravest = NO_LIMIT;
  private depth = 0;
  private deepest = 0;
  private run = 0;
  private steps = 0;
  private stepDepth = 0;
  private notes: Map<object, unknown> | undefined;

  read(read: Reads): void {
    if (read !== undefined && (this.readsEnd === this.readsStart || this.reads[this.readsEnd - 1] !== read))
      this.reads[this.readsEnd++] = read;
  }

  /** Answers a question once. */
  ask<Where extends Scope, About extends Subject, Value>(
    question: Question<Where, About, Value>,
    scope: Where,
    subject: About,
  ): Value {
    const { memory } = scope;
    const latest = memory.latest(subject);
    let known = latest;
    while (known && known.question !== question) known = known.earlier;
    if (known?.isOpen || this.depth + QUESTION_DEPTH >= MOST_DEPTH) {
      this.isProvisional = true;
      return known?.isOpen ? question.fallback : this.past('depth', question.fallback);
    }
    if (known && (known.run !== 0 || this.depth + known.height < MOST_DEPTH)) return this.use(known as Answer<Value>);
    const answer = new Answer(question, question.fallback, latest);
    memory.setLatest(subject, answer);
    this.fill(answer, question.compute, scope, subject);
    if (answer.run !== 0) this.provisional.push([memory, subject, answer]);
    return this.use(answer);
  }

  /** For a question that concerns no one file. */
  askProject<About extends Subject, Value>(question: ProjectQuestion<About, Value>, subject: About): Value {
    return this.ask(question, this as Scope, subject);
  }

  /**
   * Asks, and where `standIn` gives a key for the answer, records that key in place of all that was consulted.
   * The file that offers the key must then consult those things itself.
   */
  askSummarised<Where extends Scope, About extends Subject, Value>(
    question: Question<Where, About, Value>,
    scope: Where,
    subject: About,
    standIn: (value: Value, scope: Where) => Key | undefined,
  ): Value {
    const { readsEnd, isProvisional, gravest } = this;
    this.isProvisional = false;
    const value = this.ask(question, scope, subject);
    const key = this.isProvisional ? undefined : standIn(value, scope);
    if (key !== undefined) {
      this.readsEnd = readsEnd;
      this.gravest = gravest;
      this.read(key);
    }
    this.isProvisional ||= isProvisional;
    return value;
  }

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
    if (this.depth + 1 >= MOST_DEPTH) {
      this.isProvisional = true;
      return this.past('depth', false);
    }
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
    let notes = (this.notes ??= new Map()).get(subject) as Map<About, Note> | undefined;
    if (!notes) this.notes.set(subject, (notes = new Map()));
    return notes;
  }

  /** Links one file, and yields the sorted keys of all that it consulted. */
  track<Value>(link: () => Value): { value: Value; reads: Uint32Array } {
    this.run++;
    const answer = new Answer(link, undefined as Value, undefined);
    this.fill(answer, link, undefined, undefined);
    this.dropProvisional();
    return { value: answer.value, reads: keysOf(answer.reads, this.run) };
  }

  private dropProvisional(): void {
    for (const [memory, subject, answer] of this.provisional) {
      let later = memory.latest(subject)!;
      if (later === answer) memory.setLatest(subject, answer.earlier);
      else {
        while (later.earlier !== answer) later = later.earlier!;
        later.earlier = answer.earlier;
      }
    }
    this.provisional = [];
  }

  private fill<Where, About, Value>(
    answer: Answer<Value>,
    compute: (scope: Where, subject: About) => Value,
    scope: Where,
    subject: About,
  ): void {
    const { readsStart, isProvisional, gravest, depth, deepest, steps, stepDepth, notes } = this;
    const start = (this.readsStart = this.readsEnd);
    this.isProvisional = false;
    this.gravest = NO_LIMIT;
    this.deepest = this.depth = depth + QUESTION_DEPTH;
    this.steps = this.stepDepth = 0;
    this.notes = undefined;

    answer.value = compute(scope, subject);
    answer.isOpen = false;
    answer.height = this.deepest - depth;
    answer.run = this.isProvisional ? this.run : 0;
    answer.limit = this.gravest;
    const count = this.readsEnd - start;
    if (count > 0)
      answer.reads = count === 1 ? this.reads[start] : { reads: this.reads.slice(start, this.readsEnd), visitedIn: 0 };

    this.readsEnd = start;
    this.readsStart = readsStart;
    this.isProvisional = isProvisional;
    this.gravest = gravest;
    this.depth = depth;
    this.deepest = deepest;
    this.steps = steps;
    this.stepDepth = stepDepth;
    this.notes = notes;
  }

  private use<Value>(answer: Answer<Value>): Value {
    this.read(answer.reads);
    if (answer.limit > this.gravest) this.gravest = answer.limit;
    if (answer.run !== 0) this.isProvisional = true;
    else if (this.depth + answer.height > this.deepest) this.deepest = this.depth + answer.height;
    return answer.value;
  }
}
