// The whole picture as a PNG: its title, its links and its cards, whatever part of it is in sight.
import { toCanvas } from 'html-to-image';
import type { Picture } from '../../src/queries/views/picture';
import type { Layout } from '../layout/geometry';
import type { LinkCanvas } from './link-canvas';

const CAPTION_HEIGHT = 52;
const MARGIN = 12;
/** Browsers draw nothing on a canvas with a longer side. */
const LONGEST_SIDE = 16_000;

export async function portrait(picture: Picture, layout: Layout, scene: HTMLElement, links: LinkCanvas): Promise<Blob> {
  const { width, height } = layout;
  const scale = Math.min(2, LONGEST_SIDE / Math.max(width, height + CAPTION_HEIGHT + MARGIN));
  const cards = await toCanvas(scene, {
    width,
    height,
    pixelRatio: scale,
    skipFonts: true,
    style: { transform: 'none' },
  });
  const lines = await links.bitmap(scale);
  const canvas = new OffscreenCanvas(width * scale, (height + CAPTION_HEIGHT + MARGIN) * scale);
  const pen = canvas.getContext('2d')!;
  const { backgroundColor, color, fontFamily } = getComputedStyle(document.body);
  pen.scale(scale, scale);
  pen.fillStyle = backgroundColor;
  pen.fillRect(0, 0, canvas.width / scale, canvas.height / scale);
  pen.fillStyle = color;
  pen.font = `600 14px ${fontFamily}`;
  pen.fillText(picture.title, MARGIN, 22, width - 2 * MARGIN);
  pen.font = `12px ${fontFamily}`;
  pen.fillText(picture.summary, MARGIN, 40, width - 2 * MARGIN);
  pen.translate(0, CAPTION_HEIGHT);
  if (lines) pen.drawImage(lines.image, lines.box.x, lines.box.y, lines.box.width, lines.box.height);
  pen.drawImage(cards, 0, 0, width, height);
  return canvas.convertToBlob();
}
