import type { Graph } from './graph';

/** Wraps a computation over a graph so that it runs once for each state of that graph. */
export function perRevision<Value>(compute: (graph: Graph) => Value): (graph: Graph) => Value {
  const kept = new WeakMap<Graph, { revision: number; value: Value }>();
  return (graph) => {
    let entry = kept.get(graph);
    if (entry?.revision !== graph.revision) {
      entry = { revision: graph.revision, value: compute(graph) };
      kept.set(graph, entry);
    }
    return entry.value;
  };
}
