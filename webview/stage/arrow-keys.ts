// The arrow keys move the focus to the nearest card or fold in their direction; Home and End to the first and last.
const DIRECTIONS: Record<string, [x: number, y: number]> = {
  ArrowDown: [0, 1],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};
/** A step aside costs more than a step ahead. */
const ASIDE = 3;

function nearest(stops: HTMLElement[], from: DOMRect, [x, y]: [number, number]): HTMLElement | undefined {
  const costs = stops.map((stop) => {
    const box = stop.getBoundingClientRect();
    const gapX = Math.max(box.left - from.right, from.left - box.right, 0);
    const gapY = Math.max(box.top - from.bottom, from.top - box.bottom, 0);
    const [ahead, aside] = x ? [gapX, gapY] : [gapY, gapX];
    const isAhead = ahead > 0 && (box.left - from.left) * x + (box.top - from.top) * y > 0;
    return isAhead ? ahead + ASIDE * aside : Infinity;
  });
  const least = Math.min(...costs);
  return least === Infinity ? undefined : stops[costs.indexOf(least)];
}

export function moveFocus(scene: HTMLElement, event: KeyboardEvent): void {
  const direction = DIRECTIONS[event.key];
  if (event.altKey || !(direction || event.key === 'Home' || event.key === 'End')) return;
  event.preventDefault();
  const stops = [...scene.querySelectorAll<HTMLElement>('.card, .more:enabled')];
  const from = (event.target as HTMLElement).getBoundingClientRect();
  (direction ? nearest(stops, from, direction) : stops.at(event.key === 'Home' ? 0 : -1))?.focus();
}
