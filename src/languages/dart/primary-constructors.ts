// A constructor in a class's header, whose `final` and `var` parameters declare fields.
import { Syntax } from '../tree/syntax';
import type { Declared } from './declarations';
import { parametersOf } from './functions';

/** Puts it and its fields before the members of the body, where `this : … { … }` is the rest of it. */
export function withPrimary({ name, head: owner }: Declared, members: Declared[]): Declared[] {
  const head = owner.get('primary');
  if (!head) return members;
  const rest = members.find((member) => member.head.text === 'this');
  const whole = new Syntax(head.source, 'whole', undefined, head.start, rest?.whole.end ?? head.end);
  const plain = { annotations: [], isStatic: false };
  const fields = parametersOf(head).flatMap(({ name: field, type, declares }) =>
    declares ? { ...plain, name: field, type, whole: declares, head: declares.find('identifier') ?? declares } : [],
  );
  return [{ ...plain, ...rest, name, head, whole }, ...fields, ...members.filter((member) => member !== rest)];
}
