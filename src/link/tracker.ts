// Memoises the linker's questions and records what each consulted. It knows nothing of what they mean.
//
// An answer must not depend on the order in which files are linked, or an incremental graph would differ from a clean
// one. So an answer that met a cycle or the depth limit is kept only for the file being linked, and every limit counts
// the same whether or not a sub-answer was already known.
import { type Limit, LIMITS } from '../model/limits';
import type { Key } from '../model/offers';

const MOST_NESTED_QUESTIONS = 120;
const STEPS_PER_QUESTION = 4_000;
/** Within one question. */
const MOST_NESTED_STEPS = 48;

interface Answer<Value = unknown> {
  value: Value;
  isOpen: boolean;
  reads: (Key | Answer)[];
  /** How deeply the questions below it nest. */
  height: number;
  /** The one run for which it holds; 0 if it holds for all. */
  run: number;
  /** The lasting answer that this provisional one hides. */
  hides?: Answer<Value>;
  visitedIn: number;
  /** The gravest limit that it or an answer below it has met, as its place in LIMITS; -1 for none. */
  limit: number;
}

/** The answers to one kind of question. */
export type Answers<Question, Value> = Map<Question, Answer<Value>>;

/** The same by file, for questions about what stands in one. */
export type FileAnswers<Question, Value> = Map<string, Answers<Question, Value>>;

export class Tracker {
  private readonly byFile = new Set<Map<string, unknown>>();
  private current: Answer = this.open(undefined);
  private depth = 0;
  private run = 0;
  private steps = 0;
  private stepDepth = 0;
  private notes: Map<object, unknown> | undefined;

  read(key: Key): void {
    this.current.reads.push(key);
  }

  /** Answers a question once. `fallback` is the answer inside a cycle or past the limit. */
  ask<Question, Value>(
    answers: Answers<Question, Value>,
    question: Question,
    fallback: Value,
    compute: () => Value,
  ): Value {
    let known = answers.get(question);
    if (known?.isOpen || this.depth + 1 >= MOST_NESTED_QUESTIONS) {
      this.current.run = this.run;
      return known?.isOpen ? fallback : this.past('depth', fallback);
    }
    if (known && known.run !== 0 && known.run !== this.run) known = known.hides;
    if (known && (known.run !== 0 || this.depth + known.height < MOST_NESTED_QUESTIONS)) return this.use(known);
    const answer = this.open(fallback);
    answer.hides = known;
    answers.set(question, answer);
    this.fill(answer, compute);
    return this.use(answer);
  }

  askOf<Question, Value>(
    tables: FileAnswers<Question, Value>,
    path: string,
    question: Question,
    fallback: Value,
    compute: () => Value,
  ): Value {
    let answers = tables.get(path);
    if (!answers) {
      tables.set(path, (answers = new Map()));
      this.byFile.add(tables);
    }
    return this.ask(answers, question, fallback, compute);
  }

  /** Most answers about a file are needed only to link it. Dropped at once, they cost the garbage collector nothing. */
  forget(path: string): void {
    for (const tables of this.byFile) tables.delete(path);
  }

  /** Runs work that is not memoised, with an allowance of steps of its own. */
  metered<Value>(compute: () => Value): Value {
    const { steps, notes } = this;
    this.steps = 0;
    this.notes = undefined;
    const value = compute();
    this.steps = steps;
    this.notes = notes;
    return value;
  }

  /**
   * Runs `compute`, and where `standIn` gives a key for its result, records that key in place of all that was consulted.
   * The file that offers the key must then consult those things itself.
   */
  summarised<Value>(compute: () => Value, standIn: (value: Value) => Key | undefined): Value {
    const answer = this.fill(this.open(undefined as Value), compute);
    const key = answer.run === 0 ? standIn(answer.value) : undefined;
    if (key !== undefined) {
      answer.reads = [key];
      answer.limit = -1;
    }
    return this.use(answer);
  }

  /** One step of a recursion that is not memoised. Past the allowance, the result is `fallback`. */
  step<Value>(fallback: Value, compute: () => Value): Value {
    if (this.steps >= STEPS_PER_QUESTION || this.stepDepth >= MOST_NESTED_STEPS) return this.past('steps', fallback);
    this.steps++;
    this.stepDepth++;
    this.depth += 0.25;
    const { current } = this;
    const { height } = current;
    current.height = 0;
    const value =
      this.depth < MOST_NESTED_QUESTIONS ? compute() : ((current.run = this.run), this.past('depth', fallback));
    current.height = Math.max(height, current.height + 0.25);
    this.depth -= 0.25;
    this.stepDepth--;
    return value;
  }

  /** Yields `fallback`, and notes that a limit has cut the present answer short. */
  past<Value>(limit: Limit, fallback: Value): Value {
    this.current.limit = Math.max(this.current.limit, LIMITS.indexOf(limit));
    return fallback;
  }

  /** The first `most` of some items, noting the limit if there are more. */
  upTo<Item>(most: number, limit: Limit, items: Item[]): Item[] {
    return items.length > most ? this.past(limit, items.slice(0, most)) : items;
  }

  /** The gravest that the present answer has met. */
  get limit(): Limit | undefined {
    const { limit } = this.current;
    return limit < 0 ? undefined : LIMITS[limit];
  }

  /** The limit that linking a file has met since the last call. */
  takeLimit(): Limit | undefined {
    const { limit } = this;
    this.current.limit = -1;
    return limit;
  }

  /** Working notes that last only as long as the present question. */
  scratch<Note>(subject: object, create: () => Note): Note {
    this.notes ??= new Map();
    if (!this.notes.has(subject)) this.notes.set(subject, create());
    return this.notes.get(subject) as Note;
  }

  /** Links one file, and yields the sorted keys of all that it consulted. */
  track<Value>(link: () => Value): { value: Value; reads: Uint32Array } {
    this.run++;
    const answer = this.fill(this.open(undefined as Value), link);
    const keys = new Set<Key>();
    const pending: Answer[] = [answer];
    for (let next; (next = pending.pop());) {
      for (const read of next.reads) {
        if (typeof read === 'number') keys.add(read);
        else if (read.visitedIn !== this.run) {
          read.visitedIn = this.run;
          pending.push(read);
        }
      }
    }
    return { value: answer.value, reads: Uint32Array.from(keys).sort() };
  }

  private open<Value>(value: Value): Answer<Value> {
    return { value, isOpen: true, reads: [], height: 0, run: 0, hides: undefined, visitedIn: 0, limit: -1 };
  }

  private fill<Value>(answer: Answer<Value>, compute: () => Value): Answer<Value> {
    const { current, steps, stepDepth, notes } = this;
    this.current = answer;
    this.steps = this.stepDepth = 0;
    this.notes = undefined;
    this.depth++;
    answer.value = compute();
    answer.isOpen = false;
    answer.height++;
    this.depth--;
    this.current = current;
    this.steps = steps;
    this.stepDepth = stepDepth;
    this.notes = notes;
    return answer;
  }

  private use<Value>(answer: Answer<Value>): Value {
    const { current } = this;
    const read = answer.reads.length > 1 ? answer : answer.reads[0];
    if (read !== undefined && read !== current.reads.at(-1)) current.reads.push(read);
    if (answer.height > current.height) current.height = answer.height;
    if (answer.run !== 0) current.run = answer.run;
    if (answer.limit > current.limit) current.limit = answer.limit;
    return answer.value;
  }
}
