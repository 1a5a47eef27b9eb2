// The data of a diff. Places are those of the newer graph, except in what was removed and in a move's `before`.
import type { EdgeKind, NodeType } from '../../model/graph';
import type { ImportCycle } from '../findings/import-cycles';
import type { NodeRef, Step } from '../results';

export interface Tally {
  added: number;
  removed: number;
}

export type Sides<Item> = Record<keyof Tally, Item[]>;

export interface Degree {
  in: number;
  out: number;
}

export interface DegreeChange extends NodeRef {
  before: Degree;
  after: Degree;
}

/** A node under a new id. What went along with it (a file's declarations, a class's members) is not listed again. */
export interface Move extends NodeRef {
  before: NodeRef;
  how: 'moved' | 'renamed' | 'moved and renamed';
  /** The number of declarations and members that went along. */
  carried: number;
}

/** An endpoint that was removed or changed, and that is still called. */
export interface EndpointChange extends NodeRef {
  change: 'removed' | 'changed';
  /** What happened to it, as phrases of plain text. */
  reasons: string[];
  /** As they are now. */
  calls: Step[];
}

/** One change that many called endpoints share, such as a new global guard. */
export interface CommonChange {
  reason: string;
  endpoints: NodeRef[];
}

export interface PackageDependency {
  /** The folders of the two packages; the project's own is `.`. */
  from: string;
  to: string;
  imports: Step[];
}

export interface GraphDiff {
  endpoints: EndpointChange[];
  /** These are not repeated in `endpoints`. */
  commonChanges: CommonChange[];
  /** Each `loop` begins with a new run-time import. */
  cycles: ImportCycle[];
  packageDependencies: PackageDependency[];
  moves: Move[];
  /** A node whose type changed is in both lists. An endpoint or a route that is no longer declared counts as removed. */
  nodes: { added: NodeRef[]; removed: NodeRef[]; byType: Partial<Record<NodeType, Tally>> };
  /** An edge that only followed a move is in neither list. A removed edge has the ids of the older graph. */
  edges: { added: Step[]; removed: Step[]; byKind: Partial<Record<EdgeKind, Tally>> };
  /** Of nodes that are in both graphs; the largest change first. */
  degrees: DegreeChange[];
}
