import type { Card, Link, Site, Subject } from '../src/queries/views/picture';

/** Several links are selected where they share the stretch that was clicked. */
export type Selection = { card: Card } | { links: Link[] };

/** What the parts of the explorer may ask of it. */
export interface Actions {
  visit(subject: Subject): void;
  select(selection: Selection | undefined): void;
  unfold(band: string): void;
  /** Tells the user if the work fails, and says `done` where nothing else would show that it did not. */
  attempt(work: Promise<unknown>, done?: string): void;
  /** Absent in graph.html, which has no editor to open. */
  open?(site: Site): void;
}
