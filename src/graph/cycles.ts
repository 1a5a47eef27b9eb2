// Cycles in any directed graph. Nothing here recurses: a chain of imports can be deeper than the stack.

/** The strongly connected components that hold a cycle, by Tarjan's algorithm. */
export function cyclicComponents<Item>(items: Iterable<Item>, nextOf: (item: Item) => readonly Item[]): Item[][] {
  const marks = new Map<Item, { index: number; low: number; isOpen: boolean }>();
  const open: Item[] = [];
  const path: { item: Item; next: readonly Item[]; at: number; openFrom: number }[] = [];
  const components: Item[][] = [];
  const enter = (item: Item): void => {
    marks.set(item, { index: marks.size, low: marks.size, isOpen: true });
    path.push({ item, next: nextOf(item), at: 0, openFrom: open.push(item) - 1 });
  };
  for (const root of items) {
    if (!marks.has(root)) enter(root);
    for (let frame = path.at(-1); frame; frame = path.at(-1)) {
      const mark = marks.get(frame.item)!;
      if (frame.at < frame.next.length) {
        const seen = marks.get(frame.next[frame.at]!);
        // The same neighbour is looked at again once it is done, which hands its `low` back.
        if (!seen) enter(frame.next[frame.at]!);
        else {
          if (seen.isOpen) mark.low = Math.min(mark.low, seen.low);
          frame.at++;
        }
        continue;
      }
      path.pop();
      if (mark.low !== mark.index) continue;
      const component = open.splice(frame.openFrom);
      for (const item of component) marks.get(item)!.isOpen = false;
      if (component.length > 1 || frame.next.includes(frame.item)) components.push(component);
    }
  }
  return components;
}

/** The edges of a shortest cycle through a node; none if there is no such cycle. */
export function shortestCycle<Edge extends { to: string }>(start: string, edgesOf: (id: string) => Edge[]): Edge[] {
  const arrivals = new Map<string, { from: string; edge: Edge } | undefined>([[start, undefined]]);
  for (const from of arrivals.keys()) {
    for (const edge of edgesOf(from)) {
      if (edge.to === start) {
        const cycle = [edge];
        for (let step = arrivals.get(from); step; step = arrivals.get(step.from)) cycle.push(step.edge);
        return cycle.reverse();
      }
      if (!arrivals.has(edge.to)) arrivals.set(edge.to, { from, edge });
    }
  }
  return [];
}
