// Rules have no state of their own, so their memoised questions are bound to a linker when it first asks them.
import type { Subject } from '../../memory';
import type { ProjectQuestion, Tracker } from '../../tracker';

export interface Asked<Asker, About extends Subject, Value> {
  fallback: Value;
  compute(asker: Asker, subject: About): Value;
}

const bound = new WeakMap<object, Map<object, unknown>>();

export function askOnce<Asker extends { tracker: Tracker }, About extends Subject, Value>(
  asked: Asked<Asker, About, Value>,
  asker: Asker,
  subject: About,
): Value {
  let questions = bound.get(asker);
  if (!questions) bound.set(asker, (questions = new Map()));
  let question = questions.get(asked) as ProjectQuestion<About, Value> | undefined;
  if (!question)
    questions.set(asked, (question = { fallback: asked.fallback, compute: (_, about) => asked.compute(asker, about) }));
  return asker.tracker.askProject(question, subject);
}
