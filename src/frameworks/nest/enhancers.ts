// Guards, interceptors, pipes, filters and middleware: the methods of theirs that Nest calls for a request.
import { type Lazy, only } from '../../link/values/value';
import type { Source } from '../../model/graph';
import type { Target } from '../claims';
import { type Output, targetsOf } from '../framework';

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
      return targetsOf(out, [option, ...methods], source, true);
    }),
  );
}
