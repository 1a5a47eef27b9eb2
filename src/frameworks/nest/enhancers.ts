// Guards, interceptors, pipes, filters and middleware: the methods of theirs that Nest calls for a request.
import { type Lazy, only } from '../../link/values/value';
import type { Source } from '../../model/graph';
import type { Target } from '../claims';
import { libraryBaseOf } from '../classes';
import { argument, libraryCalls, type Output, targetsOf } from '../framework';
import { TOPIC_PREFIX } from '../join/topics';

export const COMMON = '@nestjs/common';

const CALLED_BY_NEST = ['canActivate', 'handleRequest', 'intercept', 'transform', 'catch', 'use'];

export function enhancersOf(out: Output, enhancers: readonly (Lazy | undefined)[], source: Source): Target[] {
  const { values } = out.linker;
  return enhancers.flatMap((enhancer) =>
    values.flatten(enhancer).flatMap((option) => {
      const { value } = option;
      const instance =
        value.kind === 'class' || value.kind === 'instance' ? only({ ...value, kind: 'instance' }) : undefined;
      const methods = instance ? CALLED_BY_NEST.flatMap((name) => values.member(instance, name)) : [];
      const guard =
        value.kind === 'class' || value.kind === 'instance'
          ? libraryBaseOf(values, { ...value, kind: 'class' })
          : libraryCalls([option])[0];
      const strategies = guard?.module === '@nestjs/passport' ? values.strings(values.flatten(argument(guard, 0))) : [];
      const passport = strategies.map((name) => ({ id: `${TOPIC_PREFIX}strategy ${name}`, source, isHelper: true }));
      return [...targetsOf(out, [option, ...methods], source, true), ...passport];
    }),
  );
}
