// Chooses a picture's layout, and keeps it still when the same subject is drawn again.
import type { Picture } from '../../src/queries/views/picture';
import { clusterLayout } from './clusters';
import { columnLayout } from './columns';
import type { Layout, Room } from './geometry';
import { rowLayout } from './rows';

const LAYOUTS = { columns: columnLayout, rows: rowLayout, clusters: clusterLayout };
export type LayoutName = keyof typeof LAYOUTS;

/** All that a layout depends on. */
function shapeOf({ bands, links }: Picture): string {
  return JSON.stringify([
    bands.map(({ key, more, cards }) => [
      key,
      more > 0,
      cards.map(({ id, badge, note }) => [id, badge?.length, note?.length]).sort(),
    ]),
    links.map(({ id, minor, confidence }) => [id, Boolean(minor), confidence]).sort(),
  ]);
}

/** With `earlier`, the cards that were there keep their places as far as the new ones let them. */
export function arrange(
  name: LayoutName,
  picture: Picture,
  room: Room,
  earlier?: { picture: Picture; layout: Layout },
): Layout {
  if (!earlier || shapeOf(earlier.picture) !== shapeOf(picture)) return LAYOUTS[name](picture, room, earlier?.layout);
  const bandOf = new Map(picture.bands.map((band) => [band.key, band]));
  const bands = earlier.layout.bands.map((place) => ({ ...place, band: bandOf.get(place.band.key)! }));
  return { ...earlier.layout, bands };
}
