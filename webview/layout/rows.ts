// Bands as stripes from top to bottom, with their cards side by side and the links running through the gaps.
import type { Card, Link, Picture } from '../../src/queries/views/picture';
import { CARD_HEIGHT, HEADING_HEIGHT, MARGIN, centreOf } from './geometry';
import type { Box, Layout, Room } from './geometry';
import { trunkNamer } from './lanes';
import { depthFirstOrder, ranksOf, wrap } from './ranks';
import { routeThrough } from './row-routes';
import { placeSlots } from './slots';
import type { Slot } from './slots';

const HEIGHT = CARD_HEIGHT + 2;
const CARD_GAP = { least: 12, most: 56 };
const PASSAGE = 12;
const ROW_GAP = { least: 26, most: 64 };
/** Between folders, every link bears its weight as a figure. */
const LEAST_WEIGHED_GAP = 40;
const GUTTER = { least: 120, most: 210 };
/** The rest of a row is left to the links that pass through it. */
const FILL = 0.94;

const within = ({ least, most }: { least: number; most: number }, value: number): number =>
  Math.max(least, Math.min(most, value));

export function rowLayout(picture: Picture, room: Room, previous?: Layout): Layout {
  const links = picture.links.filter((link) => !link.minor);
  const titles = picture.bands.map(({ title, more }) => 1.1 * room.textWidth(`${title} ${more}`) + 36);
  const gutter = MARGIN + within(GUTTER, Math.max(...titles));
  const inner = room.width - gutter - MARGIN;
  const widthOf = (card: Card): number => room.cardWidth(card) + CARD_GAP.least;
  const order = depthFirstOrder(
    picture.bands.flatMap((band) => band.cards),
    links,
  );
  const placeInOrder = ({ id }: Card): number => {
    const box = previous?.cards.get(id);
    return box ? box.y * room.width + box.x - 1e9 : order.get(id)!;
  };
  const gathersBelow = !picture.bands[0]?.cards[0]?.focus;
  const stripes = picture.bands.map((band) => {
    const cards = band.cards.toSorted((a, b) => placeInOrder(a) - placeInOrder(b));
    return { band, rows: ranksOf(cards, links, gathersBelow).flatMap((rank) => wrap(rank, widthOf, inner * FILL)) };
  });

  // A small picture spreads out.
  const cardRows = stripes.flatMap((stripe) => stripe.rows);
  const spare = cardRows.map(
    (cards) => (inner * FILL - cards.reduce((sum, card) => sum + widthOf(card), 0)) / cards.length,
  );
  const rowGap = cardRows.flat().some((card) => card.opens) ? { ...ROW_GAP, least: LEAST_WEIGHED_GAP } : ROW_GAP;
  const spacing = previous?.spacing ?? {
    x: 2 * Math.floor(within(CARD_GAP, Math.min(...spare) / 2) / 2),
    y: 2 * Math.floor(within(rowGap, (room.height * FILL) / cardRows.length - HEIGHT - 6) / 2),
  };

  const slots = new Map<string, Slot & { row: number; order: number }>();
  const slotOf = (key: string, slot: Omit<Slot, 'x' | 'above' | 'below'> & { row: number; order: number }): Slot =>
    slots.get(key) ?? slots.set(key, { ...slot, x: 0, above: new Set(), below: new Set() }).get(key)!;
  cardRows.forEach((cards, row) => {
    for (const card of cards) {
      const old = previous?.cards.get(card.id);
      const width = room.cardWidth(card) + spacing.x;
      slotOf(card.id, { row, width, order: order.get(card.id)!, pin: old && centreOf(old).x - gutter });
    }
  });
  const trunkOf = trunkNamer(links);
  const ways = new Map(
    links.map((link): [Link, Slot[]] => {
      const [from, to] = [slots.get(link.from)!, slots.get(link.to)!];
      const step = Math.sign(to.row - from.row);
      const way: Slot[] = [from];
      for (let row = from.row + step; row !== to.row; row += step) {
        way.push(
          slotOf(`${row}\0${trunkOf(link)}`, {
            row,
            width: PASSAGE,
            isPassage: true,
            order: Math.max(from.order, to.order),
          }),
        );
      }
      way.push(to);
      (step < 0 ? way.toReversed() : step > 0 ? way : []).forEach((slot, i, down) => {
        down[i - 1]?.below.add(slot);
        down[i + 1]?.above.add(slot);
      });
      return [link, way];
    }),
  );
  const sorted = [...slots.values()].sort((a, b) => a.order - b.order);
  const rows = cardRows.map((_, row) => sorted.filter((slot) => slot.row === row));
  placeSlots(rows, inner);

  const right = Math.max(inner, ...sorted.map((slot) => slot.x + slot.width / 2));
  const width = Math.floor(gutter + right + MARGIN);
  const layout: Layout = { width, height: 0, bands: [], cards: new Map(), routes: new Map(), spacing };
  const boxes = new Map<Slot, Box>();
  let [y, top, next] = [spacing.y / 2, 0, 0];
  for (const { band, rows: own } of stripes) {
    const heading = { x: MARGIN, y: y - (band.more > 0 ? 8 : -2), width: gutter - 2 * MARGIN, height: HEADING_HEIGHT };
    let gap = 0;
    for (const row of rows.slice(next, (next += own.length))) {
      for (const slot of row) {
        const width = slot.isPassage ? 0 : slot.width - spacing.x;
        boxes.set(slot, { x: Math.round(gutter + slot.x - width / 2), y, width, height: HEIGHT });
      }
      // Links that run far sideways need more height to be told apart.
      const farthest = Math.max(0, ...row.flatMap((slot) => [...slot.below].map(({ x }) => Math.abs(x - slot.x))));
      gap = Math.max(spacing.y, within(ROW_GAP, ROW_GAP.least + 8 * Math.floor(farthest / 150)));
      y += HEIGHT + gap;
    }
    for (const { id } of band.cards) layout.cards.set(id, boxes.get(slots.get(id)!)!);
    const fold = band.more > 0 ? { ...heading, x: MARGIN - 6, y: heading.y + HEADING_HEIGHT, height: 18 } : undefined;
    layout.height = y - gap / 2;
    layout.bands.push({ band, heading, fold, stripe: { x: 0, y: top, width, height: layout.height - top } });
    top = layout.height;
  }
  for (const link of picture.links) {
    const way = ways.get(link) ?? [slots.get(link.from)!, slots.get(link.to)!];
    layout.routes.set(
      link.id,
      routeThrough(
        way.map((slot) => boxes.get(slot)!),
        trunkOf(link).startsWith('<'),
      ),
    );
  }
  return layout;
}
