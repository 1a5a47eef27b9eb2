// A breadth-first walk whose moves depend on how a node was reached. It keeps apps that share an address apart,
// and leaves the meaning of edges to its rules.
import type { GraphEdge, GraphNode } from '../model/graph';
import type { Graph } from './graph';
import { isAddress } from './structure';

export interface WalkRules<Mode> {
  /** Calls `move` for each edge that may be crossed, in either direction, from a node reached in that mode. */
  moves(graph: Graph, node: GraphNode, mode: Mode, move: (edge: GraphEdge, to: string, mode: Mode) => void): void;
  /** A stepping stone is part of a chain, but adds no depth and is no result. */
  isSteppingStone(mode: Mode): boolean;
}

/** What the places of one node share. */
interface Spot<Mode> {
  readonly node: GraphNode;
  readonly places: Place<Mode>[];
  nearest: Visit<Mode> | undefined;
  /** The latest sweep that came here. */
  sweep: number;
}

/** A node together with how it was reached. */
export interface Place<Mode> {
  readonly node: GraphNode;
  readonly spot: Spot<Mode>;
  readonly mode: Mode;
  readonly isSteppingStone: boolean;
  /** At an address: the apps for which it was entered. */
  readonly apps: readonly string[] | undefined;
  moves: Move<Mode>[] | undefined;
  /** Where its moves lead, and the latest sweep that came here. */
  onward: Place<Mode>[] | undefined;
  sweep: number;
  /** Its visit in the latest walk that came here: far cheaper than a map for each walk. */
  visit: Visit<Mode> | undefined;
}

export interface Move<Mode> {
  edge: GraphEdge;
  to: Place<Mode>;
}

export interface Visit<Mode> {
  readonly walk: number;
  readonly place: Place<Mode>;
  readonly depth: number;
  /** The last step of a shortest chain; both are absent at a start. */
  previous: Visit<Mode> | undefined;
  edge: GraphEdge | undefined;
  /** Of the best chain, which need not be the shortest. */
  confidence: number;
}

export interface WalkOptions {
  /** Holds the walk to these apps at its starts. */
  apps?: readonly string[];
  /** The walk reaches such a node and goes no further. */
  endsAt?(node: GraphNode): boolean;
}

/** Remembers the moves that it has worked out, so it serves one revision of a graph. */
export class Walker<Mode> {
  private readonly spots = new Map<string, Spot<Mode>>();
  private walks = 0;

  constructor(
    private readonly graph: Graph,
    private readonly rules: WalkRules<Mode>,
  ) {}

  /** Every place within reach, nearest first, the starts included. */
  walk(starts: readonly GraphNode[], mode: Mode, { apps, endsAt }: WalkOptions = {}): Visit<Mode>[] {
    const walk = ++this.walks;
    const visits: Visit<Mode>[] = [];
    const improved = new Set<Visit<Mode>>();
    const movesFrom = ({ place }: Visit<Mode>): Move<Mode>[] => (endsAt?.(place.node) ? [] : this.movesOf(place));

    let level = starts.map((node): Visit<Mode> => {
      const place = this.place(node.id, mode, apps)!;
      return (place.visit = { walk, place, depth: 0, previous: undefined, edge: undefined, confidence: 1 });
    });
    while (level.length > 0) {
      const next: Visit<Mode>[] = [];
      for (const visit of level) {
        visits.push(visit);
        for (const { edge, to } of movesFrom(visit)) {
          const confidence = visit.confidence * (edge.confidence ?? 1);
          const depth = visit.depth + (to.isSteppingStone ? 0 : 1);
          if (to.visit?.walk !== walk) {
            to.visit = { walk, place: to, depth, previous: visit, edge, confidence };
            (to.isSteppingStone ? level : next).push(to.visit);
          } else if (confidence > to.visit.confidence) {
            to.visit.confidence = confidence;
            if (depth === to.visit.depth) Object.assign(to.visit, { previous: visit, edge });
            if (to.visit.depth <= visit.depth) improved.add(to.visit);
          }
        }
      }
      level = next;
    }

    // A longer but surer chain was found after these had handed on their confidence.
    for (const visit of improved) {
      improved.delete(visit);
      for (const { edge, to } of movesFrom(visit)) {
        const confidence = visit.confidence * (edge.confidence ?? 1);
        if (confidence <= to.visit!.confidence) continue;
        to.visit!.confidence = confidence;
        improved.add(to.visit!);
      }
    }
    return visits;
  }

  /** Each node within reach once, by its nearest visit and with its best confidence. No start or stepping stone. */
  reach(starts: readonly GraphNode[], mode: Mode): Visit<Mode>[] {
    return this.walk(starts, mode).filter((visit) => {
      const { spot, isSteppingStone } = visit.place;
      if (isSteppingStone) return false;
      if (spot.nearest?.walk !== visit.walk) return (spot.nearest = visit).depth > 0;
      spot.nearest.confidence = Math.max(spot.nearest.confidence, visit.confidence);
      return false;
    });
  }

  /** The nodes of `reach` and how many are at depth 1. Several times faster, since it keeps no chains. */
  sweep(starts: readonly GraphNode[], mode: Mode): { nodes: GraphNode[]; direct: number } {
    const sweep = ++this.walks;
    const nodes: GraphNode[] = [];
    let direct: number | undefined;
    let level = starts.map((node) => this.place(node.id, mode, undefined)!);
    for (const place of level) place.sweep = place.spot.sweep = sweep;
    while (level.length > 0) {
      const next: Place<Mode>[] = [];
      for (const place of level) {
        for (const to of (place.onward ??= this.movesOf(place).map((move) => move.to))) {
          if (to.sweep === sweep) continue;
          to.sweep = sweep;
          (to.isSteppingStone ? level : next).push(to);
          if (to.isSteppingStone || to.spot.sweep === sweep) continue;
          to.spot.sweep = sweep;
          nodes.push(to.node);
        }
      }
      direct ??= nodes.length;
      level = next;
    }
    return { nodes, direct: direct ?? 0 };
  }

  private movesOf(place: Place<Mode>): Move<Mode>[] {
    if (place.moves) return place.moves;
    const moves: Move<Mode>[] = [];
    this.rules.moves(this.graph, place.node, place.mode, (edge, id, mode) => {
      if (place.apps && edge.apps && !edge.apps.some((app) => place.apps!.includes(app))) return;
      const to = this.place(id, mode, edge.apps);
      if (to) moves.push({ edge, to });
    });
    return (place.moves = moves);
  }

  private place(id: string, mode: Mode, edgeApps: readonly string[] | undefined): Place<Mode> | undefined {
    let spot = this.spots.get(id);
    if (!spot) {
      const node = this.graph.node(id);
      if (!node) return undefined;
      this.spots.set(id, (spot = { node, places: [], nearest: undefined, sweep: 0 }));
    }
    const { node, places } = spot;
    const apps = edgeApps && isAddress(node) ? edgeApps : undefined;
    for (const known of places) if (known.mode === mode && known.apps?.join('\0') === apps?.join('\0')) return known;
    const isSteppingStone = this.rules.isSteppingStone(mode);
    const place = {
      node,
      spot,
      mode,
      isSteppingStone,
      apps,
      moves: undefined,
      onward: undefined,
      sweep: 0,
      visit: undefined,
    };
    places.push(place);
    return place;
  }
}
