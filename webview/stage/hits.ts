// Which links run through a point. Several do where they share a stretch.
import type { Link } from '../../src/queries/views/picture';
import type { Layout, Point, Route } from '../layout/geometry';

const REACH = 6;
const SAME_STRETCH = 1.5;
const SAMPLES = [0, 0.2, 0.4, 0.6, 0.8, 1];

function between(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/** cytoscape draws a curve as quadratic pieces that meet halfway between its control points. */
function polylineOf({ shape, points }: Route): Point[] {
  if (shape === 'lane') return points;
  return points.slice(1, -1).flatMap((control, i, controls) => {
    const start = between(points[i]!, control, i === 0 ? 0 : 0.5);
    const end = between(points[i + 2]!, control, i === controls.length - 1 ? 0 : 0.5);
    return SAMPLES.map((share) => between(between(start, control, share), between(control, end, share), share));
  });
}

function distanceTo(route: Route, { x, y }: Point): number {
  const line = polylineOf(route);
  const distances = line.slice(1).map((b, i) => {
    const a = line[i]!;
    const share = ((x - a.x) * (b.x - a.x) + (y - a.y) * (b.y - a.y)) / ((b.x - a.x) ** 2 + (b.y - a.y) ** 2) || 0;
    const nearest = between(a, b, Math.max(0, Math.min(1, share)));
    return Math.hypot(nearest.x - x, nearest.y - y);
  });
  return Math.min(...distances);
}

export function linksAt(point: Point, links: Link[], { routes }: Layout): Link[] {
  const distances = links.map((link) => distanceTo(routes.get(link.id)!, point));
  const least = Math.min(...distances);
  return least > REACH ? [] : links.filter((_, i) => distances[i]! <= least + SAME_STRETCH);
}
