// What a class extends.
import type { ClassValue, LibraryCall } from '../link/values/value';
import type { Values } from '../link/values/values';
import { libraryCalls } from './framework';

const LONGEST_CHAIN = 48;

/** A class and those that it extends. */
export function classChain(values: Values, start: ClassValue): ClassValue[] {
  const chain = [start];
  for (const { file, expr, frame } of chain) {
    if (chain.length > LONGEST_CHAIN) return values.tracker.past('depth', chain);
    const base = expr.base === undefined ? undefined : values.evaluate(file, expr.base, frame)[0]?.value;
    if (base?.kind === 'class' && !chain.some((known) => known.expr === base.expr)) chain.push(base);
  }
  return chain;
}

/** The library call that a class extends, such as `AuthGuard('jwt')`. */
export function libraryBaseOf(values: Values, start: ClassValue): LibraryCall | undefined {
  const { file, expr } = classChain(values, start).at(-1)!;
  return expr.base === undefined ? undefined : libraryCalls(values.evaluate(file, expr.base))[0];
}
