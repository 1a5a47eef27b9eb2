// Memoises what the rules work out about a file. The rules serve every linker, and each linker has its own answers.
import type { Names } from '../../names';
import type { SourceFile } from '../../source-file';
import type { Question } from '../../tracker';

type Ask<Value> = (names: Names, file: SourceFile, subject?: string) => Value;

export function question<Value>(
  fallback: Value,
  compute: (names: Names, file: SourceFile, subject: string) => Value,
): Ask<Value> {
  const questions = new WeakMap<Names, Question<SourceFile, string, Value>>();
  return (names, file, subject = '') => {
    let own = questions.get(names);
    if (!own) questions.set(names, (own = { fallback, compute: (where, about) => compute(names, where, about) }));
    return names.tracker.ask(own, file, subject);
  };
}
