// The graph as a walk sees it: a place for each node and way of reaching it, and the moves between places. Moves are
// worked out when first needed, and forgotten only where an edit may have changed them.
import type { GraphEdge, GraphNode } from '../model/graph';
import type { Edit } from './following';
import type { Graph } from './graph';
import { isAddress } from './structure';
import type { Visit } from './walker';

/** Of a node other than the one that they start at, rules may rely only on the id, the type and the file. */
export type Surroundings = Pick<Graph, 'node' | 'incoming' | 'outgoing'>;

export interface WalkRules<Mode> {
  /** Calls `move` for each edge that may be crossed, in either direction, from a node reached in that mode. */
  moves(
    graph: Surroundings,
    node: GraphNode,
    mode: Mode,
    move: (edge: GraphEdge, to: string, mode: Mode) => void,
  ): void;
  /** A stepping stone is part of a chain, but adds no depth and is no result. */
  isSteppingStone(mode: Mode): boolean;
}

export interface Move<Mode> {
  edge: GraphEdge;
  to: Place<Mode>;
}

/** A node together with how it was reached. Walks leave their marks here: far cheaper than a map for each walk. */
export class Place<Mode> {
  /** The node's first place, which holds the marks that all of them share, and the next of them. */
  readonly first: Place<Mode>;
  next: Place<Mode> | undefined = undefined;
  moves: Move<Mode>[] | undefined = undefined;
  /** Its visit in the latest walk that came here, and the node's nearest. */
  visit: Visit<Mode> | undefined = undefined;
  nearest: Visit<Mode> | undefined = undefined;
  /** In a sweep, a bit for each set of starts: those that came here, are still to be handed on, and came to the node. */
  came = 0;
  pending = 0;
  cameToNode = 0;
  /** What the walk's user has made of the node, kept until that changes. Negative where unknown. */
  label = -1;

  constructor(
    public node: GraphNode,
    readonly mode: Mode,
    readonly isSteppingStone: boolean,
    /** At an address: the apps for which it was entered. */
    readonly apps: readonly string[] | undefined,
    first: Place<Mode> | undefined,
  ) {
    this.first = first ?? this;
  }
}

export class Places<Mode> {
  private readonly firsts = new Map<string, Place<Mode>>();
  /** By a node's id: the other nodes whose moves were worked out from its edges. */
  private readonly readers = new Map<string, Set<string>>();
  private reader = '';
  private readonly surroundings: Surroundings = {
    node: (id) => this.graph.node(id),
    incoming: (id) => this.graph.incoming(this.noteRead(id)),
    outgoing: (id) => this.graph.outgoing(this.noteRead(id)),
  };

  constructor(
    private readonly graph: Graph,
    private readonly rules: WalkRules<Mode>,
  ) {}

  at(id: string, mode: Mode, edgeApps?: readonly string[]): Place<Mode> | undefined {
    const first = this.firsts.get(id);
    const node = first?.node ?? this.graph.node(id);
    if (!node) return undefined;
    const apps = edgeApps && isAddress(node) ? edgeApps : undefined;
    for (let known = first; known; known = known.next) {
      if (known.mode === mode && known.apps?.join('\0') === apps?.join('\0')) return known;
    }
    const place = new Place(node, mode, this.rules.isSteppingStone(mode), apps, first);
    if (first) [place.next, first.next] = [first.next, place];
    else this.firsts.set(id, place);
    return place;
  }

  movesOf(place: Place<Mode>): Move<Mode>[] {
    return (place.moves ??= this.workOut(place));
  }

  follow({ removed, added }: Edit): void {
    const touched = new Set<string>();
    const touch = (edges: readonly GraphEdge[]): void => edges.forEach(({ from, to }) => touched.add(from).add(to));
    const old = new Map(removed.flatMap((part) => part.nodes.map((node) => [node.id, node])));
    const parts = [...removed, ...added];
    for (const part of parts) touch(part.edges);
    for (const { id } of parts.flatMap((part) => part.nodes)) {
      const [before, now] = [old.get(id), this.graph.node(id)];
      if (before?.type !== now?.type || before?.file !== now?.file) {
        touched.add(id);
        touch(this.graph.incoming(id));
        touch(this.graph.outgoing(id));
      }
      if (!now) this.forgetMoves(id);
      if (!now) this.firsts.delete(id);
      else for (let place = this.firsts.get(id); place; place = place.next) [place.node, place.label] = [now, -1];
    }
    for (const id of touched) {
      this.forgetMoves(id);
      for (const reader of this.readers.get(id) ?? []) this.forgetMoves(reader);
      this.readers.delete(id);
    }
  }

  private forgetMoves(id: string): void {
    for (let place = this.firsts.get(id); place; place = place.next) {
      place.moves = place.visit = place.nearest = undefined;
    }
  }

  private noteRead(id: string): string {
    if (id !== this.reader) this.readers.set(id, (this.readers.get(id) ?? new Set<string>()).add(this.reader));
    return id;
  }

  private workOut({ node, mode, apps }: Place<Mode>): Move<Mode>[] {
    const moves: Move<Mode>[] = [];
    this.reader = node.id;
    this.rules.moves(this.surroundings, node, mode, (edge, id, onward) => {
      if (apps && edge.apps && !edge.apps.some((app) => apps.includes(app))) return;
      const to = this.at(id, onward, edge.apps);
      if (to) moves.push({ edge, to });
    });
    // A list that has grown holds spare room, and these are kept.
    return moves.slice();
  }
}
