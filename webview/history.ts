// Where the explorer is, and where it has been.
import type { Destination } from '../src/operations/protocol';
import type { View } from '../src/queries/views/picture';

export type Place = Destination & Pick<View, 'types' | 'unfolded'>;

export class History {
  private places: Place[] = [];
  private index = -1;

  get current(): Place | undefined {
    return this.places[this.index];
  }

  canGo(steps: number): boolean {
    return this.places[this.index + steps] !== undefined;
  }

  go(steps: number): void {
    if (this.canGo(steps)) this.index += steps;
  }

  visit(place: Place): void {
    if (JSON.stringify(place) === JSON.stringify(this.current)) return;
    this.places = [...this.places.slice(0, ++this.index), place];
  }

  /** Changes the current place without making a step of it. */
  amend(changes: Partial<Place>): void {
    if (this.current) this.places[this.index] = { ...this.current, ...changes };
  }
}
