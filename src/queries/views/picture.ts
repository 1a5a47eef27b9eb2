// What the explorer asks for, and the small picture that answers it. A picture has no positions and no colours.
import type { EdgeKind, NodeType, Source } from '../../model/graph';

/** The views that are about one node. */
export type NodeView = 'neighbourhood' | 'impact' | 'flow';

export type Subject =
  /** `path` is a folder or a file, and empty for the whole project. */
  | { kind: 'overview'; path: string }
  | { kind: NodeView; id: string }
  | { kind: 'diff'; snapshot: string; label: string };

/** The filters that hold from view to view. What is absent hides nothing. */
export interface Filters {
  hiddenKinds?: EdgeKind[];
  leastConfidence?: number;
  hidesTests?: boolean;
}

export interface View extends Filters {
  subject: Subject;
  /** Empty means all. */
  types: NodeType[];
  /** How many cards a band shows before it folds. */
  cap: number;
  /** Further cards that were asked for, by the key of their band. */
  unfolded: Record<string, number>;
  /** The cards that are on the screen. They are the last to fold, so that a save swaps none of them for another. */
  kept?: string[];
}

export type Change = 'added' | 'removed' | 'changed';

/** `isOld`: the place is in the older graph of a diff. */
export type Site = Source & { isOld?: boolean };

export interface Card {
  /** A node's id, or a folder's path and a slash. */
  id: string;
  type: NodeType | 'folder';
  label: string;
  badge?: string;
  source?: Site;
  /** How many assertion clauses it has, in words. */
  contracts?: string;
  change?: Change;
  /** What happened to it, in words. */
  note?: string;
  /** The whole way between it and the card that the picture is about. */
  chain?: Evidence[];
  /** The id of the link with which that way leaves or reaches it. */
  lead?: string;
  /** The picture is about this card. */
  focus?: boolean;
  /** Where a click leads, for a card that stands for many nodes. */
  opens?: Subject;
}

export interface Band {
  key: string;
  title: string;
  cards: Card[];
  /** The cards that are folded away. */
  more: number;
  opens?: Subject;
}

/** One edge of the graph, as a person reads it. */
export interface Evidence {
  from: string;
  kind: EdgeKind;
  to: string;
  source: Site;
  confidence?: number;
  reason?: string;
}

export interface Link {
  id: string;
  from: string;
  to: string;
  /** How many edges it stands for. `evidence` holds the first few. */
  count: number;
  evidence: Evidence[];
  confidence?: number;
  change?: 'added' | 'removed';
  /** The edges are a chain through nodes that the picture leaves out. */
  indirect?: boolean;
  /** Drawn only while one of its ends is pointed at or selected. */
  minor?: boolean;
}

export interface Picture {
  title: string;
  summary: string;
  risk?: { level: string; reasons: string[] };
  /** What the picture may be missing, and why. */
  caveat?: { text: string; sites: { text: string; source: Site }[] };
  /** The folders above an overview, outermost first. */
  trail?: { label: string; opens: Subject }[];
  bands: Band[];
  links: Link[];
  /** What the type filter can choose from. */
  typeCounts: Partial<Record<NodeType, number>>;
}

/** All bands together unfold no more than this. */
export const MOST_UNFOLDED = 200;
export const MOST_CAVEAT_SITES = 50;
