// What each of several sets of starts reaches, in one pass that carries a bit for each set. It keeps no chains.
import type { GraphNode } from '../model/graph';
import type { Place, Places } from './places';

/** So many bits stay a small integer in every build of V8. */
export const SETS_PER_SWEEP = 30;

export interface Sweep<Mode> {
  /** The first place of each node that was reached. */
  found: Place<Mode>[];
  /** For each of those, the sets that reach it and do not start at it, as bits. */
  reachedBy: number[];
  /** The same at depth 1. It ends with the last node that has any. */
  directlyBy: number[];
}

export function sweep<Mode>(places: Places<Mode>, sets: readonly (readonly GraphNode[])[], mode: Mode): Sweep<Mode> {
  const marked: Place<Mode>[] = [];
  const found: Place<Mode>[] = [];
  const near: Place<Mode>[] = [];
  const far: Place<Mode>[] = [];

  function arrive(place: Place<Mode>, bits: number, queue: Place<Mode>[]): void {
    if (place.came === 0) marked.push(place);
    if (place.pending === 0) queue.push(place);
    place.came |= bits;
    place.pending |= bits;
    if (place.isSteppingStone) return;
    if (place.first.cameToNode === 0) found.push(place.first);
    place.first.cameToNode |= bits;
  }

  function drain(queue: Place<Mode>[]): void {
    for (const place of queue) {
      const { pending } = place;
      place.pending = 0;
      for (const { to } of places.movesOf(place)) {
        const bits = pending & ~to.came;
        if (bits !== 0) arrive(to, bits, to.isSteppingStone ? queue : far);
      }
    }
  }

  try {
    sets.forEach((starts, i) => starts.forEach(({ id }) => arrive(places.at(id, mode)!, 1 << i, near)));
    const started = found.map(({ cameToNode }) => cameToNode);
    const bitsNow = (): number[] =>
      found.map(({ cameToNode }, i) => (i < started.length ? cameToNode & ~started[i]! : cameToNode));
    drain(near);
    const directlyBy = bitsNow();
    drain(far);
    return { found, reachedBy: bitsNow(), directlyBy };
  } finally {
    for (const place of marked) place.came = place.pending = place.first.cameToNode = 0;
  }
}
