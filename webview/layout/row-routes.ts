// The curve of a link from row to row.
import { centreOf } from './geometry';
import type { Box, Point, Route } from './geometry';

/** A link that would slant by less than this runs straight, and meets its cards off their centres. */
const SLIGHT = 44;
const ARC = 16;

/** `stops` are the two cards, and between them where the link passes each row. */
export function routeThrough(stops: Box[], fansOut: boolean): Route {
  const [from, to] = [stops[0]!, stops.at(-1)!];
  const portOf = (box: Box, other: Box, isBelow: boolean): Point => {
    const { x } = centreOf(box);
    const reach = Math.max(0, box.width / 2 - 14);
    const aside = centreOf(other).x - x;
    const share = Math.abs(aside) > SLIGHT ? 0.2 : other.width === 0 ? 1 : 0.5;
    const shift = Math.max(-reach, Math.min(reach, aside * share));
    return { x: x + shift, y: box.y + (isBelow ? box.height : 0) };
  };
  if (from.y === to.y) {
    const [start, end] = [portOf(from, to, true), portOf(to, from, true)];
    const y = start.y + ARC;
    return { shape: 'curve', points: [start, { ...start, y }, { ...end, y }, end], labelPlaces: [] };
  }
  const isDown = to.y > from.y;
  const points: Point[] = [];
  const labelPlaces: Point[] = [];
  stops.slice(1).forEach((next, i) => {
    const [start, end] = [portOf(stops[i]!, next, isDown), portOf(next, stops[i]!, !isDown)];
    const bend = Math.max(-24, Math.min(24, (end.y - start.y) * 0.4));
    points.push(i === 0 ? start : centreOf(stops[i]!), { ...start, y: start.y + bend }, { ...end, y: end.y - bend });
    if (next === to) points.push(end);
    labelPlaces.push({ x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 });
  });
  // A figure stands at the end that the link does not share with others.
  return { shape: 'curve', points, labelPlaces: (fansOut ? labelPlaces.reverse() : labelPlaces).slice(0, 2) };
}
