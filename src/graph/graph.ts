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
import { PartIndex } from './part-index';

function keyOf({ kind, name, from }: Pick<Unresolved, 'kind' | 'name' | 'from'>): string {
  return kind === 'call' ? `call ${name}` : kind === 'caller' ? `caller ${from}` : kind;
}

const edgesOf = (part: GraphPart): GraphEdge[] => part.edges;

export class Graph {
  private readonly parts = new Map<string, GraphPart>();
  private readonly byId = new Map<string, GraphNode>();
  private readonly byStart = new PartIndex(edgesOf, (edge) => edge.from, compareEdges);
  private readonly byEnd = new PartIndex(edgesOf, (edge) => edge.to, compareEdges);
  private readonly doubts = new PartIndex((part) => part.unresolved, keyOf, compareUnresolved);
  private readonly indexes = [this.byEnd, this.byStart, this.doubts];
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
    const added = [...changes.values()].filter((part) => part !== undefined);
    for (const part of old) for (const node of part.nodes) this.byId.delete(node.id);
    for (const index of this.indexes) index.replace(old, added);
    for (const [key, part] of changes) {
      if (!part) {
        this.parts.delete(key);
        continue;
      }
      this.parts.set(key, part);
      for (const node of part.nodes) this.byId.set(node.id, node);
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
    return this.collect(edgesOf);
  }

  unresolved(): Unresolved[] {
    return this.collect((part) => part.unresolved);
  }

  /** The unresolved calls of one name, the callers of the node of that id, or all unresolved requests or imports; sorted. */
  unresolvedOf(kind: Unresolved['kind'], name = ''): readonly Unresolved[] {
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
    return this.byStart.at(id);
  }

  /** The edges that end at a node, sorted. */
  incoming(id: string): readonly GraphEdge[] {
    return this.byEnd.at(id);
  }

  /** Does in small steps what the first look-ups would do at once. */
  *warmUp(): Generator<void> {
    for (const index of this.indexes) yield* index.catchUp();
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
