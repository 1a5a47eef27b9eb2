import { append } from '../model/collections';
import type { GraphEdge } from '../model/graph';
import { compareEdges } from '../model/order';

/** Edges by one of their ends. Lists are sorted when read, so no answer depends on the order of updates. */
export class Adjacency {
  private readonly lists = new Map<string, GraphEdge[]>();
  private readonly sorted = new Set<string>();

  constructor(private readonly end: 'from' | 'to') {}

  add(edges: Iterable<GraphEdge>): void {
    for (const edge of edges) {
      append(this.lists, edge[this.end], edge);
      this.sorted.delete(edge[this.end]);
    }
  }

  remove(edges: readonly GraphEdge[]): void {
    const gone = new Set(edges);
    for (const id of new Set(edges.map((edge) => edge[this.end]))) {
      const rest = this.lists.get(id)!.filter((edge) => !gone.has(edge));
      if (rest.length > 0) this.lists.set(id, rest);
      else this.lists.delete(id);
      this.sorted.delete(id);
    }
  }

  at(id: string): readonly GraphEdge[] {
    const list = this.lists.get(id);
    if (!list) return [];
    if (list.length > 1 && !this.sorted.has(id)) {
      list.sort(compareEdges);
      this.sorted.add(id);
    }
    return list;
  }
}
