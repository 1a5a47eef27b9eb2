// Bands as frames, their cards placed by fcose so that what is linked lies close. The same picture gives the same layout.
import cytoscape from 'cytoscape';
import fcose from 'cytoscape-fcose';
import type { Band, Link, Picture } from '../../src/queries/views/picture';
import { CARD_HEIGHT, HEADING_HEIGHT, MARGIN, boundsOf, centreOf, overlap } from './geometry';
import type { Box, Layout, Point, Room, Route } from './geometry';

cytoscape.use(fcose);

const PADDING = 12;
const CARD_GAP = 14;
const FRAME_GAP = 36;
const GOLDEN_ANGLE = 2.4;
/** Cards are wide and forces are round: they act on cards of a part of the true width, which is then restored. */
const STRETCH = 2;

/** A force layout only discourages overlap. This rules it out. */
function pushApart(boxes: Box[]): void {
  const settled: Box[] = [];
  for (const box of boxes.toSorted((a, b) => a.y - b.y)) {
    for (let hit; (hit = settled.find((other) => overlap(box, other, CARD_GAP - 1)));)
      box.y = hit.y + hit.height + CARD_GAP;
    settled.push(box);
  }
}

/** After a save: the cards that were there stay, and the new ones stand below them. */
function keepCards({ cards }: Band, room: Room, previous: Layout): Map<string, Box> | undefined {
  const old = cards.flatMap(({ id }) => previous.cards.get(id) ?? []);
  if (old.length === 0) return undefined;
  const { x, y, height } = boundsOf(old);
  const below = { x, y: y + height, height: CARD_HEIGHT };
  const boxes = new Map(
    cards.map((card) => [card.id, { ...(previous.cards.get(card.id) ?? below), width: room.cardWidth(card) }]),
  );
  pushApart([...boxes.values()]);
  return boxes;
}

function placeCards({ cards }: Band, links: Link[], { cardWidth: widthOf }: Room): Map<string, Box> {
  const numbers = new Map(cards.map((card, i) => [card.id, String(i)]));
  const nodes = cards.map((card, i) => ({
    data: { id: String(i), width: widthOf(card) / STRETCH },
    position: { x: 40 * Math.sqrt(i) * Math.cos(i * GOLDEN_ANGLE), y: (i - cards.length / 2) * 20 },
  }));
  const edges = links
    .filter((link) => !link.minor && numbers.has(link.from) && numbers.has(link.to))
    .map((link) => ({ data: { source: numbers.get(link.from)!, target: numbers.get(link.to)! } }));
  const style = [{ selector: 'node', style: { width: 'data(width)', height: CARD_HEIGHT } }];
  const cy = cytoscape({
    headless: true,
    styleEnabled: true,
    style,
    elements: { nodes, edges },
    layout: { name: 'preset' },
  });
  const options: fcose.FcoseLayoutOptions = {
    name: 'fcose',
    quality: 'proof',
    randomize: false,
    animate: false,
    packComponents: false,
    idealEdgeLength: 42,
    nodeRepulsion: 4500,
    gravity: 1,
    gravityRange: 1,
    initialEnergyOnIncremental: 0.8,
    tilingPaddingVertical: CARD_GAP,
  };
  cy.layout(options).run();
  const boxes = cards.map((card, i) => {
    const { x, y } = cy.getElementById(String(i)).position();
    return { x: x * STRETCH - widthOf(card) / 2, y, width: widthOf(card), height: CARD_HEIGHT };
  });
  cy.destroy();
  pushApart(boxes);
  return new Map(cards.map((card, i) => [card.id, boxes[i]!]));
}

/** Where the line from a box's centre to a point leaves it. */
function rimTowards(box: Box, target: Point): Point {
  const { x, y } = centreOf(box);
  const share = Math.min(box.width / 2 / Math.abs(target.x - x), box.height / 2 / Math.abs(target.y - y));
  return { x: x + (target.x - x) * share, y: y + (target.y - y) * share };
}

/** Bowed, so that the links of both directions stay apart. */
function bowBetween(from: Box, to: Box): Route {
  const [a, b] = [centreOf(from), centreOf(to)];
  const bowed = (bow: number): Point => ({
    x: (a.x + b.x) / 2 + (b.y - a.y) * bow,
    y: (a.y + b.y) / 2 - (b.x - a.x) * bow,
  });
  const control = bowed(0.08);
  return {
    shape: 'curve',
    points: [rimTowards(from, control), control, rimTowards(to, control)],
    labelPlaces: [bowed(0.04)],
  };
}

export function clusterLayout(picture: Picture, room: Room, previous?: Layout): Layout {
  const layout: Layout = { width: 0, height: 0, bands: [], cards: new Map(), routes: new Map() };
  const frames: Box[] = [];
  for (const band of picture.bands) {
    const cards = (previous && keepCards(band, room, previous)) ?? placeCards(band, picture.links, room);
    const bounds = boundsOf([...cards.values()]);
    const width = Math.max(bounds.width, 140);
    const height = HEADING_HEIGHT + bounds.height + (band.more > 0 ? CARD_HEIGHT + 6 : 0);
    const size = { width: width + 2 * PADDING, height: height + 2 * PADDING };

    // The highest free corner, and of those the leftmost.
    const lefts = [MARGIN, ...frames.map((frame) => frame.x + frame.width + FRAME_GAP)];
    const tops = [MARGIN, ...frames.map((frame) => frame.y + frame.height + FRAME_GAP)].sort((a, b) => a - b);
    const frame = tops
      .flatMap((y) => lefts.map((x) => ({ x, y, ...size })))
      .filter((box) => box.x === MARGIN || box.x + box.width <= room.width - MARGIN)
      .find((box) => !frames.some((other) => overlap(box, other, FRAME_GAP - 1)))!;
    frames.push(frame);

    const [x, y] = [frame.x + PADDING, frame.y + PADDING];
    for (const [id, box] of cards) {
      layout.cards.set(id, { ...box, x: box.x - bounds.x + x, y: box.y - bounds.y + y + HEADING_HEIGHT });
    }
    const fold = band.more > 0 ? { x, y: y + height - CARD_HEIGHT, width: 140, height: CARD_HEIGHT } : undefined;
    layout.bands.push({ band, frame, fold, heading: { x, y: y - 8, width, height: HEADING_HEIGHT } });
    layout.width = Math.max(layout.width, frame.x + frame.width + MARGIN);
    layout.height = Math.max(layout.height, frame.y + frame.height + MARGIN);
  }
  for (const { id, from, to } of picture.links)
    layout.routes.set(id, bowBetween(layout.cards.get(from)!, layout.cards.get(to)!));
  return layout;
}
