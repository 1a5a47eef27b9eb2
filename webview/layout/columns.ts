// Bands in their order, in as many columns as fit: one list in a sidebar, left to right in a tab.
import type { Band, Card, Link, Picture } from '../../src/queries/views/picture';
import { CARD_HEIGHT, HEADING_HEIGHT, LABEL_SIZE, MARGIN, NOTE_HEIGHT, centreOf } from './geometry';
import type { Box, Layout, Room, Route } from './geometry';
import { assignLanes } from './lanes';
import { downhill } from './ranks';

const CARD_GAP = 5;
const ROW = CARD_HEIGHT + CARD_GAP;
/** A note of more characters gets a second line. */
const SHORT_NOTE = 32;
const BAND_GAP = 6;
const COLUMN_GAP = 64;
const NARROWEST_COLUMN = 250;
const CARD_WIDTH = { least: 120, most: 320 };

function cardHeight({ note }: Card): number {
  return CARD_HEIGHT + NOTE_HEIGHT * (!note ? 0 : note.length > SHORT_NOTE ? 2 : 1);
}

function heightOf(bands: Band[]): number {
  const cards = bands.flatMap((band) => band.cards).reduce((sum, card) => sum + cardHeight(card) + CARD_GAP, 0);
  return bands.reduce((sum, band) => sum + HEADING_HEIGHT + Math.sign(band.more) * ROW + BAND_GAP, cards);
}

/** Every way to cut the bands, in their order, into so many columns. A picture has a dozen bands at most. */
function cutsOf(bands: Band[], count: number): Band[][][] {
  if (count >= bands.length) return [bands.map((band) => [band])];
  if (count === 1) return [[bands]];
  return bands
    .slice(count - 1)
    .flatMap((_, last) => cutsOf(bands.slice(last + 1), count - 1).map((rest) => [bands.slice(0, last + 1), ...rest]));
}

/** Columns as even as can be. A hub, with links on both sides, stands alone if it can. */
function packColumns(bands: Band[], count: number, hub: Band | undefined): Band[][] {
  const weightOf = (column: Band[]): number =>
    heightOf(column) + (column.length > 1 && column.includes(hub!) ? heightOf(bands) : 0);
  const costOf = (columns: Band[][]): number => columns.reduce((sum, column) => sum + weightOf(column) ** 2, 0);
  return cutsOf(bands, count).reduce((best, columns) => (costOf(columns) < costOf(best) ? columns : best));
}

/** Puts each card near those before it that link to it, which spares crossings. Folders keep their own order. */
function untangle({ bands, links }: Picture, previous?: Layout): Band[] {
  const rows = new Map<string, number>();
  return bands.map((band) => {
    const pull = (id: string): number => {
      // After a save, the cards that were there keep their order, and the new ones follow.
      if (previous) return previous.cards.get(id)?.y ?? previous.height;
      const above = links.flatMap((link) => (!link.minor && link.to === id ? (rows.get(link.from) ?? []) : []));
      return above.length === 0 ? rows.size : above.reduce((sum, row) => sum + row) / above.length;
    };
    const pulls = new Map(band.cards.map((card) => [card, pull(card.id)]));
    const pulled = band.cards.toSorted((a, b) => pulls.get(a)! - pulls.get(b)!);
    const cards = previous ? pulled : downhill(band.cards.some((card) => card.opens) ? band.cards : pulled, links);
    for (const card of cards) rows.set(card.id, rows.size);
    return { ...band, cards };
  });
}

/** Where a band stood before a save, if it was the first of its column. */
function topOf({ key }: Band, previous: Layout | undefined): number | undefined {
  const old = previous?.bands.find(({ band }) => band.key === key)?.heading;
  return previous?.bands.find(({ heading }) => heading.x === old?.x)?.heading === old ? old?.y : undefined;
}

function curveBetween(from: Box, to: Box): Route {
  const direction = Math.sign(to.x - from.x);
  const start = { x: from.x + (direction > 0 ? from.width : 0), y: centreOf(from).y };
  const end = { x: to.x + (direction > 0 ? 0 : to.width), y: centreOf(to).y };
  const bend = (direction * COLUMN_GAP) / 3;
  return {
    shape: 'curve',
    points: [start, { x: start.x + bend, y: start.y }, { x: end.x - bend, y: end.y }, end],
    labelPlaces: [
      { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 },
      { x: start.x + direction * (LABEL_SIZE.width / 2 + 2), y: start.y },
    ],
  };
}

export function columnLayout(picture: Picture, room: Room, previous?: Layout): Layout {
  const inner = room.width - 2 * MARGIN;
  const fitting = Math.max(1, Math.floor((inner + COLUMN_GAP) / (NARROWEST_COLUMN + COLUMN_GAP)));
  const ordered = untangle(picture, previous);
  const hub = ordered.find(({ cards }) => cards[0]?.focus && picture.links.some((link) => link.from === cards[0]!.id));
  const columns = packColumns(ordered, fitting, hub).map((bands) => {
    const rows = new Map(bands.flatMap((band) => band.cards).map((card, row) => [card.id, row]));
    const holds = (link: Link): boolean => rows.has(link.from) && rows.has(link.to);
    return { bands, holds, lanes: assignLanes(picture.links.filter(holds), (id) => rows.get(id)!) };
  });
  const between = columns.reduce((sum, { lanes }) => sum + lanes.width, 0) + (columns.length - 1) * COLUMN_GAP;
  const share = Math.floor((inner - between) / columns.length);
  const width = Math.max(CARD_WIDTH.least, Math.min(CARD_WIDTH.most, share));
  const spare = Math.max(0, inner - between - width * columns.length);
  const gap = COLUMN_GAP + Math.min(COLUMN_GAP, spare / columns.length);
  const hasFocus = ordered.some(({ cards }) => cards[0]?.focus);
  const tallest = hasFocus ? Math.max(...columns.map(({ bands }) => heightOf(bands))) : 0;

  const layout: Layout = { width: 0, height: 0, bands: [], cards: new Map(), routes: new Map() };
  let x = MARGIN + (spare - (gap - COLUMN_GAP) * (columns.length - 1)) / 2;
  for (const { bands, lanes } of columns) {
    x += lanes.width;
    // Around a focus, short columns are centred on what is in sight of the tallest.
    let y =
      topOf(bands[0]!, previous) ?? BAND_GAP + Math.max(0, (Math.min(tallest, room.height) - heightOf(bands)) / 2);
    const next = (height: number, step: number): Box => ({ x, y: (y += step) - step, width, height });
    for (const band of bands) {
      const heading = next(HEADING_HEIGHT, HEADING_HEIGHT);
      for (const card of band.cards) layout.cards.set(card.id, next(cardHeight(card), cardHeight(card) + CARD_GAP));
      layout.bands.push({ band, heading, fold: band.more > 0 ? next(CARD_HEIGHT, ROW) : undefined });
      y += BAND_GAP;
    }
    layout.height = Math.max(layout.height, y + MARGIN);
    layout.width = Math.floor(x + width + MARGIN);
    x += width + gap;
  }
  for (const link of picture.links) {
    const [from, to] = [layout.cards.get(link.from)!, layout.cards.get(link.to)!];
    const lanes = columns.find(({ holds }) => holds(link))?.lanes;
    const route = lanes ? lanes.route(link, from, to) : curveBetween(from, to);
    const isFaint = [...layout.cards.values()].some((box) => (box.x - from.x) * (box.x - to.x) < 0);
    layout.routes.set(link.id, { ...route, isFaint });
  }
  return layout;
}
