// What a layout produces. Layouts are pure: they know neither the document nor the canvas.
import type { Band, Card } from '../../src/queries/views/picture';

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Route {
  /** `lane`: straight lines with round corners. `curve`: a Bézier curve. */
  shape: 'lane' | 'curve';
  /** From the rim of one card to the rim of the other. */
  points: Point[];
  /** Where the link's confidence may stand, best place first. */
  labelPlaces: Point[];
  /** It passes behind a column, and must not look as if it joined the cards there. */
  isFaint?: boolean;
}

export interface BandPlace {
  band: Band;
  heading: Box;
  /** Of "+N more". */
  fold?: Box;
  frame?: Box;
  /** The band's whole width, where bands lie one below the other. */
  stripe?: Box;
}

export interface Layout {
  width: number;
  height: number;
  bands: BandPlace[];
  cards: Map<string, Box>;
  routes: Map<string, Route>;
  /** The gaps that were chosen to fill the room. A save keeps them. */
  spacing?: Point;
}

export interface Room {
  width: number;
  height: number;
  textWidth(text: string): number;
  /** What a card needs to show its label whole, up to a limit. */
  cardWidth(card: Card): number;
}

export const MARGIN = 10;
export const CARD_HEIGHT = 24;
/** What a card grows by for each line of its note. */
export const NOTE_HEIGHT = 14;
export const HEADING_HEIGHT = 22;
export const LABEL_SIZE = { width: 28, height: 14 };

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function overlap(a: Box, b: Box, gap = 0): boolean {
  return (
    a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height + gap && b.y < a.y + a.height + gap
  );
}

export function boundsOf(boxes: Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}
