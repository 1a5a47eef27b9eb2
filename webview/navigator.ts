// The explorer's state, and every way in which the user or the cursor changes it. It draws nothing.
import type { Filters, NodeView, Subject } from '../src/queries/views/picture';
import { History } from './history';
import type { Place, Trail } from './history';

const UNFOLD_STEP = 25;
export const HOME: Subject = { kind: 'overview', path: '' };

/** All that survives a reload. */
export interface State {
  trail: Trail;
  filters: Filters;
  isPinned: boolean;
  showsFilters: boolean;
  /** Until the user says, the legend is shown where there is room. */
  showsLegend?: boolean;
}

export class Navigator {
  readonly state: State;
  readonly history: History;
  /** The declaration under the editor's cursor. */
  private cursor: { project: string; id: string } | undefined;

  constructor(
    recalled: State | undefined,
    private readonly changed: () => void,
  ) {
    const fresh = { trail: { places: [], index: -1 }, filters: {}, isPinned: false, showsFilters: false };
    this.state = { ...fresh, ...recalled };
    this.history = new History(this.state.trail);
  }

  get place(): Place {
    return this.history.current ?? { project: '', subject: HOME, types: [], unfolded: {} };
  }

  get isFiltered(): boolean {
    const { hiddenKinds = [], leastConfidence, hidesTests } = this.state.filters;
    return Boolean(this.place.types.length || hiddenKinds.length || leastConfidence || hidesTests);
  }

  visit(subject: Subject, project = this.place.project, isFollowed = false): void {
    this.history.visit({ project, subject, types: [], unfolded: {}, isFollowed });
    this.changed();
  }

  go(steps: number): void {
    this.history.go(steps);
    this.changed();
  }

  amend(changes: Partial<Place>): void {
    this.history.amend(changes);
    this.changed();
  }

  set(changes: Partial<Omit<State, 'trail'>>): void {
    Object.assign(this.state, changes);
    this.changed();
  }

  clearFilters(): void {
    this.history.amend({ types: [], unfolded: {} });
    this.set({ filters: {} });
  }

  /** The band goes last, which gives it the first claim on the room. */
  unfold(band: string): void {
    const { [band]: count = 0, ...others } = this.place.unfolded;
    this.amend({ unfolded: { ...others, [band]: count + UNFOLD_STEP } });
  }

  /** About the selected node, else the one that is shown, else the one under the cursor. An empty id waits for one. */
  showNodeView(kind: NodeView, selected: string | undefined): void {
    const { subject } = this.place;
    const id = selected ?? ('id' in subject ? subject.id : '');
    if (id === '' && this.cursor) this.visit({ kind, id: this.cursor.id }, this.cursor.project, true);
    else this.visit({ kind, id }, undefined, id === '');
  }

  cursorIn(project: string, id: string, hasMoved: boolean): void {
    this.cursor = { project, id };
    const { subject } = this.place;
    if (!('id' in subject)) return;
    const follows = subject.id === '' || (hasMoved && subject.kind === 'neighbourhood' && !this.state.isPinned);
    if (follows) this.visit({ kind: subject.kind, id }, project, true);
  }
}
