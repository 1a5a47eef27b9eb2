// Routes the links within one column through lanes beside it, as a commit graph does, so that none crosses a label.
import { groupBy } from '../../src/model/collections';
import type { Link } from '../../src/queries/views/picture';
import type { Box, Route } from './geometry';
import { LABEL_SIZE } from './geometry';

const LANE_GAP = 8;
const WIDEST_LANES = 56;
const ARROW_ROOM = 13;
/** Links leave a card below its middle and enter above it. */
const PORT_OFFSET = 5;

export interface Lanes {
  /** The room that they need left of the cards. */
  width: number;
  route(link: Link, from: Box, to: Box): Route;
}

/** Links that fan out of one card, or into one, have a trunk in common and get the same name, if they look alike. */
export function trunkNamer(links: Link[]): (link: Link) => string {
  const [leaving, entering] = [groupBy(links, (link) => link.from), groupBy(links, (link) => link.to)];
  return ({ from, to, change, confidence, indirect }) =>
    `${(leaving.get(from)?.length ?? 0) > (entering.get(to)?.length ?? 0) ? `<${from}` : `>${to}`} ${change} ${!confidence} ${!indirect}`;
}

/** `rowOf` gives the order of the cards. Each trunk runs in one lane. */
export function assignLanes(links: Link[], rowOf: (id: string) => number): Lanes {
  const major = links.filter((link) => !link.minor);
  const trunkOf = trunkNamer(major);
  const trunks = [...groupBy(major, trunkOf).values()]
    .map((members) => {
      const ports = members.flatMap((link) => [rowOf(link.from) + 0.25, rowOf(link.to) - 0.25]);
      return { members, top: Math.min(...ports), bottom: Math.max(...ports) };
    })
    .sort((a, b) => a.bottom - a.top - (b.bottom - b.top));

  const lanes: (typeof trunks)[] = [];
  const laneOf = new Map<Link, number>();
  for (const trunk of trunks) {
    let lane = lanes.findIndex((taken) => taken.every(({ top, bottom }) => bottom < trunk.top || top > trunk.bottom));
    if (lane < 0) lane = lanes.push([]) - 1;
    lanes[lane]!.push(trunk);
    for (const link of trunk.members) laneOf.set(link, lane);
  }

  const gap = Math.min(LANE_GAP, WIDEST_LANES / lanes.length);
  const stub = ARROW_ROOM + (major.some((link) => link.confidence) ? LABEL_SIZE.width : 0);
  return {
    width: links.length === 0 ? 0 : stub + gap * Math.max(0, lanes.length - 1),
    route(link, from, to) {
      const x = from.x - stub - gap * (laneOf.get(link) ?? 0);
      const start = { x: from.x, y: from.y + from.height / 2 + PORT_OFFSET };
      const end = { x: to.x, y: to.y + to.height / 2 - PORT_OFFSET };
      const label = { x: from.x - LABEL_SIZE.width / 2 - 8, y: trunkOf(link).startsWith('<') ? end.y : start.y };
      return { shape: 'lane', points: [start, { x, y: start.y }, { x, y: end.y }, end], labelPlaces: [label] };
    },
  };
}
