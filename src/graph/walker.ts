// A breadth-first walk whose moves depend on how a node was reached. It keeps apps that share an address apart,
// and leaves the meaning of edges to its rules.
import type { GraphEdge, GraphNode } from '../model/graph';
import { following } from './following';
import type { Graph } from './graph';
import { Places, type Move, type Place, type WalkRules } from './places';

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

export class Walker<Mode> {
  private walks = 0;

  constructor(readonly places: Places<Mode>) {}

  /** Every place within reach, nearest first, the starts included. */
  walk(starts: readonly GraphNode[], mode: Mode, { apps, endsAt }: WalkOptions = {}): Visit<Mode>[] {
    const walk = ++this.walks;
    const visits: Visit<Mode>[] = [];
    const improved = new Set<Visit<Mode>>();
    const movesFrom = ({ place }: Visit<Mode>): Move<Mode>[] =>
      endsAt?.(place.node) ? [] : this.places.movesOf(place);

    let level = starts.map((node): Visit<Mode> => {
      const place = this.places.at(node.id, mode, apps)!;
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
      const { first, isSteppingStone } = visit.place;
      if (isSteppingStone) return false;
      if (first.nearest?.walk !== visit.walk) return (first.nearest = visit).depth > 0;
      first.nearest.confidence = Math.max(first.nearest.confidence, visit.confidence);
      return false;
    });
  }
}

/** One walker for each graph, which follows its edits. */
export function walkerBy<Mode>(rules: WalkRules<Mode>): (graph: Graph) => Walker<Mode> {
  return following(
    (graph) => new Walker(new Places(graph, rules)),
    (walker, edit) => walker.places.follow(edit),
  );
}
