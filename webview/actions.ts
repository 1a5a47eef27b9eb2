import type { Source } from '../src/model/graph';
import type { Card, Link, Subject } from '../src/queries/views/picture';

export type Selection = { card: Card } | { link: Link };

/** What the parts of the explorer may ask of it. */
export interface Actions {
  visit(subject: Subject): void;
  select(selection: Selection | undefined): void;
  unfold(band: string): void;
  /** Absent in graph.html, which has no editor to open. */
  open?(source: Source): void;
}
