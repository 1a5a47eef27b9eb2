// The one in-memory graph. It is the sum of parts that are replaced whole, and knows nothing of who makes them.
import {
  emptyPart,
  type GraphEdge,
  type GraphNode,
  type GraphPart,
  type Problem,
  type Unresolved,
} from '../model/graph';
import { compareEdges, compareUnresolved } from '../model/order';
import { Grouping } from './grouping';

function keyOf({ kind, name, from }: Pick<Unresolved, 'kind' | 'name' | 'from'>): string {
  return kind === 'call' ? `call ${name}` : kind === 'caller' ? `caller ${from}` : kind;
}

export class Graph {
  private readonly parts = new Map<string, GraphPart>();
  private readonly byId = new Map<string, GraphNode>();
  /** Built on first use: a run that only writes the graph never needs them. */
  private readonly adjacency: Partial<Record<'from' | 'to', Grouping<GraphEdge>>> = {};
  private doubts: Grouping<Unresolved> | undefined;
  /** Grows with every change, so that derived data can tell when it is out of date. */
  revision = 0;

  /** A graph of one part, such as a snapshot. */
  static of(nodes: GraphNode[], edges: GraphEdge[], rest: Partial<GraphPart> = {}): Graph {
    const graph = new Graph();
    const part = { ...emptyPart(), nodes, edges, ...rest };
    graph.replace(new Map([['', part]]));
    return graph;
  }

  /** Sets the parts under the given keys; `undefined` removes one. */
  replace(changes: ReadonlyMap<string, GraphPart | undefined>): void {
    if (changes.size === 0) return;
    const old = [...changes.keys()].flatMap((key) => this.parts.get(key) ?? []);
    const indexes = Object.values(this.adjacency);
    for (const part of old) for (const node of part.nodes) this.byId.delete(node.id);
    for (const index of indexes) index.remove(old.flatMap((part) => part.edges));
    this.doubts?.remove(old.flatMap((part) => part.unresolved));
    for (const [key, part] of changes) {
      if (!part) {
        this.parts.delete(key);
        continue;
      }
      this.parts.set(key, part);
      for (const node of part.nodes) this.byId.set(node.id, node);
      for (const index of indexes) index.add(part.edges);
      this.doubts?.add(part.unresolved);
    }
    this.revision++;
  }

  /** A part is never changed in place, so one that is the same object holds the same. */
  allParts(): IterableIterator<GraphPart> {
    return this.parts.values();
  }

  partsByKey(): ReadonlyMap<string, GraphPart> {
    return this.parts;
  }

  node(id: string): GraphNode | undefined {
    return this.byId.get(id);
  }

  get nodeCount(): number {
    return this.byId.size;
  }

  get edgeCount(): number {
    return this.sum((part) => part.edges.length);
  }

  /** In no fixed order, like `edges`, `unresolved` and `problems`: sort what you show. */
  nodes(): IterableIterator<GraphNode> {
    return this.byId.values();
  }

  edges(): GraphEdge[] {
    return this.collect((part) => part.edges);
  }

  unresolved(): Unresolved[] {
    return this.collect((part) => part.unresolved);
  }

  /** The unresolved calls of one name, the callers of the node of that id, or all unresolved requests or imports; sorted. */
  unresolvedOf(kind: Unresolved['kind'], name = ''): readonly Unresolved[] {
    if (!this.doubts) {
      this.doubts = new Grouping<Unresolved>(keyOf, compareUnresolved);
      this.doubts.add(this.unresolved());
    }
    return this.doubts.at(keyOf({ kind, name, from: name }));
  }

  problems(): Problem[] {
    return this.collect((part) => part.problems);
  }

  callCounts(): GraphPart['calls'] {
    return { resolved: this.sum((part) => part.calls.resolved), external: this.sum((part) => part.calls.external) };
  }

  /** The edges that start at a node, sorted. */
  outgoing(id: string): readonly GraphEdge[] {
    return this.indexBy('from').at(id);
  }

  /** The edges that end at a node, sorted. */
  incoming(id: string): readonly GraphEdge[] {
    return this.indexBy('to').at(id);
  }

  private indexBy(end: 'from' | 'to'): Grouping<GraphEdge> {
    let index = this.adjacency[end];
    if (!index) {
      index = this.adjacency[end] = new Grouping<GraphEdge>((edge) => edge[end], compareEdges);
      for (const part of this.parts.values()) index.add(part.edges);
    }
    return index;
  }

  private collect<Item>(itemsOf: (part: GraphPart) => Item[]): Item[] {
    const items: Item[] = [];
    for (const part of this.parts.values()) for (const item of itemsOf(part)) items.push(item);
    return items;
  }

  private sum(countOf: (part: GraphPart) => number): number {
    let total = 0;
    for (const part of this.parts.values()) total += countOf(part);
    return total;
  }
}
