// The answers that are known about the things of one file, or of the whole project.
import type { Reads } from './reads';

/** An expression's id, or any other value that stands for what is asked about. */
export type Subject = number | string | object;

/** A file, or the project. */
export interface Scope {
  readonly memory: Memory;
}

/** One kind of question. It is made once, since a closure for each asking would cost more than most answers. */
export interface Question<Where, About extends Subject, Value> {
  /** The answer inside a cycle or past the limit. */
  readonly fallback: Value;
  readonly compute: (scope: Where, subject: About) => Value;
}

export const NO_LIMIT = -1;

/** A provisional answer, or a fallback inside a cycle, as another answer was given it. */
export interface Premise {
  readonly question: Question<Scope, Subject, unknown>;
  readonly scope: Scope;
  readonly subject: Subject;
  readonly depth: number;
  readonly value: unknown;
  readonly limit: number;
}

export class Answer<Value = unknown> {
  isOpen = true;
  /** Without those of its premises. */
  reads: Reads = undefined;
  /** How deeply the work below it nests, its premises apart. */
  height = 0;
  /** The gravest limit that it or an answer below it has met, as its place in LIMITS. */
  limit = NO_LIMIT;
  /** Set if it is provisional: it then holds only for its run. Their depths count from `depth`. */
  premises: { readonly depth: number; readonly list: readonly Premise[] } | undefined = undefined;

  constructor(
    readonly question: object,
    public value: Value,
    /** The run that gave it: the linking of one file. */
    readonly run: number,
    /** An earlier answer about the same subject: to another question, or one that this one hides. */
    public earlier: Answer | undefined,
  ) {}
}

function withoutRun(latest: Answer | undefined, run: number): Answer | undefined {
  while (latest?.run === run) latest = latest.earlier;
  return latest;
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
    else if (answer) (this.byKey ??= new Map()).set(subject, answer);
    else this.byKey?.delete(subject);
  }

  remove(subject: Subject, answer: Answer): void {
    let later = this.latest(subject)!;
    if (later === answer) return this.setLatest(subject, answer.earlier);
    while (later.earlier !== answer) later = later.earlier!;
    later.earlier = answer.earlier;
  }

  /** Forgets the answers of the last run. */
  forget(run: number): void {
    const { byId = [], byKey = [] } = this;
    for (let id = 0; id < byId.length; id++) byId[id] = withoutRun(byId[id], run);
    if (!byId.some(Boolean)) this.byId = undefined;
    for (const [subject, latest] of byKey) if (latest?.run === run) this.setLatest(subject, withoutRun(latest, run));
  }

  clear(): void {
    this.byId = this.byKey = undefined;
  }
}
