// Where the explorer is, and where it has been.
import type { Destination } from '../src/operations/explorer-protocol';
import type { View } from '../src/queries/views/picture';
import type { Viewport } from './stage/stage';

export interface Place extends Destination, Pick<View, 'types' | 'unfolded'> {
  /** The cursor led here. The next place that it leads to takes this one's step. */
  isFollowed?: boolean;
  isClustered?: boolean;
  viewport?: Viewport;
}

export interface Trail {
  places: Place[];
  index: number;
}

const MOST_PLACES = 50;

export function keyOf({ project, subject }: Destination): string {
  return JSON.stringify([project, subject]);
}

export class History {
  constructor(readonly trail: Trail) {}

  get current(): Place | undefined {
    return this.trail.places[this.trail.index];
  }

  canGo(steps: number): boolean {
    return this.trail.places[this.trail.index + steps] !== undefined;
  }

  go(steps: number): void {
    if (this.canGo(steps)) this.trail.index += steps;
  }

  visit(place: Place): void {
    const { current, trail } = this;
    const isSame = current && keyOf(place) === keyOf(current);
    if (isSame && (place.isFollowed || current.types.length === 0)) return;
    const isStep = !(place.isFollowed && current?.isFollowed);
    trail.places = [...trail.places.slice(0, trail.index + Number(isStep)), place].slice(-MOST_PLACES);
    trail.index = trail.places.length - 1;
  }

  /** Changes the current place without making a step of it. */
  amend(changes: Partial<Place>): void {
    if (this.current) this.trail.places[this.trail.index] = { ...this.current, ...changes };
  }
}
