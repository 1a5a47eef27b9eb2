// The elements of a picture: frames, headings, cards, folds and the figures on doubtful links. All can take the focus.
import { CHANGE_MARKS } from '../../src/export/mermaid-picture';
import { MOST_UNFOLDED } from '../../src/queries/views/picture';
import type { Card, Link, Picture } from '../../src/queries/views/picture';
import type { Actions } from '../actions';
import { classes, element } from '../dom';
import { icon } from '../icons';
import { CARD_HEIGHT, LABEL_SIZE, NOTE_HEIGHT, overlap } from '../layout/geometry';
import type { BandPlace, Box, Layout, Room } from '../layout/geometry';
import { evidenceText, sourceText, typeName } from '../words';

const FIGURE_GAP = 10;
const WIDEST_CARD = 310;

export function roomIn(stage: HTMLElement): Room {
  const pen = new OffscreenCanvas(1, 1).getContext('2d')!;
  pen.font = `12px ${getComputedStyle(stage).fontFamily}`;
  const textWidth = (text: string): number => pen.measureText(text).width;
  const cardWidth = ({ label, badge, change, focus }: Card): number => {
    const text = textWidth(label) * (focus ? 1.2 : 1) + (badge ? textWidth(badge) + 6 : 0) + (change ? 18 : 0);
    return 2 * Math.ceil(Math.min(WIDEST_CARD * (focus ? 1.5 : 1), text + 39) / 2);
  };
  return { width: stage.clientWidth, height: stage.clientHeight, textWidth, cardWidth };
}

function placed(made: HTMLElement, { x, y, width, height }: Box): HTMLElement {
  Object.assign(made.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return made;
}

/** The end of a name says most, so the owner or the folders before it give way first. An endpoint keeps its method. */
function labelElement({ label, type }: Card): HTMLElement {
  const isPath = ['api', 'route', 'folder', 'package', 'file'].includes(type);
  const method = type === 'api' ? label.slice(0, label.indexOf(' ') + 1) : '';
  const name = label.slice(method.length);
  const last = name.lastIndexOf(isPath ? '/' : '.');
  const cut = last > 2 ? last + Number(!isPath) : 0;
  const head = cut > 0 && element('span', { class: isPath ? 'head' : 'head owner' }, name.slice(0, cut));
  const parts = element('span', { class: 'name' }, head, element('span', { class: 'tail' }, name.slice(cut)));
  return element('span', { class: 'label' }, method, parts);
}

function cardElement(card: Card, box: Box, actions: Actions): HTMLElement {
  const { badge, change } = card;
  const note = box.height >= CARD_HEIGHT + NOTE_HEIGHT && card.note;
  const where = card.opens ? classes(card.id, badge && `(${badge} files)`) : card.source && sourceText(card.source);
  return element(
    'button',
    {
      class: classes('card', `type-${card.type}`, card.change, card.focus && 'focus', note && 'noted'),
      'data-id': card.id,
      title: [card.label, classes(card.change, typeName(card.type)), card.note, where].filter(Boolean).join('\n'),
      'aria-label': classes(card.label, change, typeName(card.type), badge, card.note),
      click: () => (card.opens ? actions.visit(card.opens) : actions.select({ card })),
      dblclick: () => card.opens || card.change === 'removed' || actions.visit({ kind: 'neighbourhood', id: card.id }),
    },
    icon(card.type),
    labelElement(card),
    badge && element('span', { class: 'badge' }, badge),
    change && element('span', { class: 'mark' }, CHANGE_MARKS[change]),
    note && element('small', { class: 'note' }, note),
  );
}

function bandElements(
  { band, heading, fold, frame, stripe }: BandPlace,
  cards: Layout['cards'],
  actions: Actions,
): HTMLElement[] {
  const { opens } = band;
  const title = element(
    opens ? 'button' : 'div',
    { class: classes('heading', opens && 'path'), title: band.title, click: () => opens && actions.visit(opens) },
    element('span', {}, band.title),
    !opens && band.key !== 'focus' && element('span', { class: 'count' }, String(band.cards.length + band.more)),
  );
  const inReadingOrder = band.cards
    .map((card) => ({ card, box: cards.get(card.id)! }))
    .sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);
  const isFull = band.cards.length > MOST_UNFOLDED;
  const more = element(
    'button',
    {
      class: 'more',
      'data-band': band.key,
      disabled: isFull,
      title: isFull && 'Search or filter to see the rest',
      click: () => actions.unfold(band.key),
    },
    `+${band.more} more`,
  );
  return [
    ...(frame ? [placed(element('div', { class: 'frame' }), frame)] : []),
    ...(stripe ? [placed(element('div', { class: 'stripe' }), stripe)] : []),
    placed(title, heading),
    ...inReadingOrder.map(({ card, box }) => placed(cardElement(card, box, actions), box)),
    ...(fold ? [placed(more, fold)] : []),
  ];
}

/** `1234` gives `1.2k`. */
const SHORT = new Intl.NumberFormat('en', { notation: 'compact' });

/**
 * The confidence of a doubtful link, and the weight of one between folders.
 * A figure with no free place is left out; its link is still dashed or thick, and tells it when pointed at.
 */
function figureElements({ links, bands }: Picture, { cards, routes }: Layout, actions: Actions): HTMLElement[] {
  const taken = [...cards.values()];
  const groups = new Set(bands.flatMap((band) => band.cards.flatMap((card) => (card.opens ? card.id : []))));
  const figureOf = (link: Link): { text: string; style: string } | undefined => {
    const isWeighed = routes.get(link.id)!.shape === 'curve' && (groups.has(link.from) || groups.has(link.to));
    if (isWeighed) return { text: SHORT.format(link.count).toLowerCase(), style: 'figure weight' };
    return link.confidence === undefined ? undefined : { text: String(link.confidence), style: 'figure' };
  };
  return links.flatMap((link) => {
    const figure = !link.minor && figureOf(link);
    if (!figure) return [];
    const box = routes
      .get(link.id)!
      .labelPlaces.map(({ x, y }) => ({ x: x - LABEL_SIZE.width / 2, y: y - LABEL_SIZE.height / 2, ...LABEL_SIZE }))
      .find((place) => !taken.some((other) => overlap(place, other)));
    if (!box) return [];
    taken.push({ ...box, x: box.x - FIGURE_GAP, width: box.width + 2 * FIGURE_GAP });
    const title = evidenceText(link.evidence.find((edge) => edge.confidence === link.confidence) ?? link.evidence[0]!);
    const attributes = { class: figure.style, title, click: () => actions.select({ links: [link] }) };
    return placed(element('button', attributes, figure.text), box);
  });
}

export function sceneElements(picture: Picture, layout: Layout, actions: Actions): HTMLElement[] {
  return [
    ...layout.bands.flatMap((band) => bandElements(band, layout.cards, actions)),
    ...figureElements(picture, layout, actions),
  ];
}
