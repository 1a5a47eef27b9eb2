// Hono's typed client: the members on the way to `$get` spell the path.
import { lineage, literalValue } from '../../link/values/value';
import type { Framework } from '../framework';
import { found, methodNamed, withBase } from './reader';

export const honoClient: Framework = {
  requests(call, { linker: { values } }) {
    const method =
      /^hono\/(client|testing)$/.test(call.module) && call.name.startsWith('$')
        ? methodNamed(call.name.slice(1))
        : undefined;
    if (!method) return undefined;
    const steps = lineage(call.from).slice(1);
    const made = steps.findIndex(({ path }) => path === 'hc()' || path === 'testClient()');
    if (made < 0) return undefined;
    const client = steps[made]!;
    const segments = steps
      .slice(0, made)
      .map(({ name }) => name)
      .reverse();
    const path = literalValue(`/${segments.join('/')}`.replace(/\/index$/, '/'));
    return found(
      'http',
      withBase(client.name === 'hc' ? values.of(client.call?.args[0]) : literalValue(null), path),
      literalValue(method),
    );
  },
};
