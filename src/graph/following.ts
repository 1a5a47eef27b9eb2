// Derived data that follows a graph's edits instead of being made anew. It catches up when it is next asked for, so a
// save pays nothing for it.
import type { GraphPart } from '../model/graph';
import type { Graph } from './graph';
import { perRevision } from './per-revision';

/** The graph is already in its new state. */
export interface Edit {
  removed: GraphPart[];
  added: GraphPart[];
}

const partsOf = perRevision((graph) => [...graph.allParts()]);

function editBetween(before: GraphPart[], now: GraphPart[]): Edit {
  // A save leaves the other parts where they were, which spares them the set.
  const removed = new Set(before.filter((part, i) => part !== now[i]));
  const added = now.filter((part, i) => part !== before[i] && !removed.delete(part));
  return { removed: [...removed], added };
}

/** `start` makes the value for the graph as it is, and `follow` brings it across all edits since it was last used. */
export function following<Value>(
  start: (graph: Graph) => Value,
  follow: (value: Value, edit: Edit) => void,
): (graph: Graph) => Value {
  const kept = new WeakMap<Graph, { revision: number; parts: GraphPart[]; value: Value }>();
  return (graph) => {
    const before = kept.get(graph);
    if (before?.revision === graph.revision) return before.value;
    const parts = partsOf(graph);
    // Should `follow` throw, the half-updated value is gone.
    kept.delete(graph);
    if (before) follow(before.value, editBetween(before.parts, parts));
    const value = before ? before.value : start(graph);
    kept.set(graph, { revision: graph.revision, parts, value });
    return value;
  };
}

/** As `following`, for a value that starts empty and takes the whole graph as its first edit. */
export function accumulating<Value>(
  empty: (graph: Graph) => Value,
  follow: (value: Value, edit: Edit) => void,
): (graph: Graph) => Value {
  return following((graph) => {
    const value = empty(graph);
    follow(value, { removed: [], added: [...graph.allParts()] });
    return value;
  }, follow);
}
