// Memoises the linker's questions and records what each consulted. It knows nothing of what they mean.
//
// An answer must not depend on the order in which files are linked, or an incremental graph would differ from a clean
// one. So an answer that met a cycle or the depth limit is provisional: it holds for the file being linked, and for
// another only if its premises come out the same again. Every limit counts the same whether or not a sub-answer was known.
import type { Key } from '../model/offers';
import { Effort, MOST_DEPTH, QUESTION_DEPTH } from './effort';
import { Answer, Memory, NO_LIMIT, type Premise, type Question, type Scope, type Subject } from './memory';
import { keysOf, type Reads, ReadStack } from './reads';

export type { Question };

export type ProjectQuestion<About extends Subject, Value> = Question<Scope, About, Value>;

export class Tracker extends Effort {
  readonly memory = new Memory();
  private readonly reads = new ReadStack();
  /** Of the provisional answers of this run, which nothing that lasts refers to. */
  private provisionalReads: Reads[] = [];
  /** Of the present question. */
  private premises: Premise[] | undefined;
  /** The file being linked, how many open questions are about others, and whether one of those has asked about it. */
  private home: Scope | undefined;
  private openElsewhere = 0;
  private isHomeNeeded = false;
  private provisionalUses = 0;
  private run = 0;

  read(key: Key): void {
    this.reads.add(key);
  }

  /** Answers a question once. */
  ask<Where extends Scope, About extends Subject, Value>(
    question: Question<Where, About, Value>,
    scope: Where,
    subject: About,
  ): Value {
    if (scope === this.home && this.openElsewhere > 0) this.isHomeNeeded = true;
    let answer = scope.memory.latest(subject) as Answer<Value> | undefined;
    while (answer && answer.question !== question) answer = answer.earlier as Answer<Value> | undefined;
    if (!answer || answer.isOpen || answer.premises || this.depth + answer.height >= MOST_DEPTH) {
      if (!answer?.isOpen && this.depth + QUESTION_DEPTH >= MOST_DEPTH) return this.tooDeep(question.fallback);
      const isUsable = answer?.premises ? answer.run === this.run : answer?.isOpen;
      if (!answer || !isUsable) answer = this.answer(question, scope, subject, answer);
      if (answer.isOpen || answer.premises)
        return this.presume(question as Premise['question'], scope, subject, answer);
    }
    this.reads.add(answer.reads);
    if (answer.limit > this.gravest) this.gravest = answer.limit;
    if (this.depth + answer.height > this.deepest) this.deepest = this.depth + answer.height;
    return answer.value;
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
    const { gravest, provisionalUses } = this;
    const { end } = this.reads;
    const value = this.ask(question, scope, subject);
    const key = this.provisionalUses === provisionalUses ? standIn(value, scope) : undefined;
    if (key !== undefined) {
      this.reads.end = end;
      this.gravest = gravest;
      this.read(key);
    }
    return value;
  }

  /** Links one file, and yields the sorted keys of all that it consulted. */
  track<Value>(file: Scope, link: () => Value): { value: Value; reads: Uint32Array } {
    const answer = new Answer(link, undefined as Value, ++this.run, undefined);
    this.home = file;
    this.isHomeNeeded = false;
    this.provisionalReads = [];
    this.fill(answer, link, file, undefined);
    // Most answers about a file are needed only to link it. One that another file's answer may hold is never given
    // twice, since values are compared by identity.
    if (!this.isHomeNeeded) file.memory.forget(this.run);
    return { value: answer.value, reads: keysOf([answer.reads, ...this.provisionalReads], this.run) };
  }

  protected tooDeep<Value>(fallback: Value): Value {
    this.premises ??= [];
    this.provisionalUses++;
    // No other run can take this answer over.
    this.deepest = 2 * MOST_DEPTH;
    return this.past('depth', fallback);
  }

  /** Uses an answer that is open or provisional. */
  private presume<Value>(question: Premise['question'], scope: Scope, subject: Subject, answer: Answer<Value>): Value {
    const { value, limit } = answer;
    const premises = (this.premises ??= []);
    const last = premises.length > 0 ? premises[premises.length - 1] : undefined;
    if (last?.subject !== subject || last.question !== question || last.scope !== scope)
      premises.push({ question, scope, subject, depth: this.depth, value, limit });
    this.provisionalUses++;
    this.gravest = Math.max(this.gravest, limit);
    this.deepest = Math.max(this.deepest, this.depth + QUESTION_DEPTH);
    return value;
  }

  /** `unusable` is the latest answer, if there is one: of another run, or too high for this depth. */
  private answer<Where extends Scope, About extends Subject, Value>(
    question: Question<Where, About, Value>,
    scope: Where,
    subject: About,
    unusable: Answer<Value> | undefined,
  ): Answer<Value> {
    const { memory } = scope;
    const stale = unusable?.premises && unusable;
    if (stale) {
      memory.remove(subject, stale);
      let hidden = stale.earlier;
      while (hidden && hidden.question !== question) hidden = hidden.earlier;
      if (hidden && this.depth + hidden.height < MOST_DEPTH) return hidden as Answer<Value>;
    }
    const answer = new Answer(question, question.fallback, this.run, memory.latest(subject));
    memory.setLatest(subject, answer);
    const mayHold = stale && this.depth + stale.height < MOST_DEPTH;
    this.fill(answer, mayHold ? this.renewing(stale, question.compute) : question.compute, scope, subject);
    if (answer.premises) this.provisionalReads.push(answer.reads);
    return answer;
  }

  /** Asks for the premises of an answer in their order, as working it out would. If all are the same, so is the answer. */
  private renewing<Where, About, Value>(
    stale: Answer<Value>,
    compute: (scope: Where, subject: About) => Value,
  ): (scope: Where, subject: About) => Value {
    return (scope, subject) => {
      const { depth } = this;
      const holds = stale.premises!.list.every((premise) => {
        const { provisionalUses } = this;
        this.depth = premise.depth - stale.premises!.depth + depth;
        this.gravest = NO_LIMIT;
        const value = this.ask(premise.question, premise.scope, premise.subject);
        return value === premise.value && this.gravest === premise.limit && this.provisionalUses > provisionalUses;
      });
      this.depth = depth;
      this.deepest = holds ? depth + stale.height - QUESTION_DEPTH : depth;
      this.gravest = holds ? stale.limit : NO_LIMIT;
      if (holds) this.reads.add(stale.reads);
      else this.premises = undefined;
      return holds ? stale.value : compute(scope, subject);
    };
  }

  private fill<Where extends Scope, About, Value>(
    answer: Answer<Value>,
    compute: (scope: Where, subject: About) => Value,
    scope: Where,
    subject: About,
  ): void {
    const { reads, premises, provisionalUses, openElsewhere, gravest, depth, deepest, steps, stepDepth, notes } = this;
    const { start } = reads;
    reads.start = reads.end;
    if (scope !== this.home) this.openElsewhere++;
    this.premises = this.notes = undefined;
    this.gravest = NO_LIMIT;
    this.deepest = this.depth = depth + QUESTION_DEPTH;
    this.steps = this.stepDepth = 0;

    answer.value = compute(scope, subject);
    answer.isOpen = false;
    answer.reads = reads.take();
    answer.height = this.deepest - depth;
    answer.limit = this.gravest;
    if (this.premises) answer.premises = { depth: depth + QUESTION_DEPTH, list: this.premises };

    reads.start = start;
    this.premises = premises;
    this.provisionalUses = provisionalUses;
    this.openElsewhere = openElsewhere;
    this.gravest = gravest;
    this.depth = depth;
    this.deepest = deepest;
    this.steps = steps;
    this.stepDepth = stepDepth;
    this.notes = notes;
  }
}
