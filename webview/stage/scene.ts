// The elements of a picture: frames, headings, cards, folds and the figures on doubtful links. All can take the focus.
import { MOST_CARDS_IN_A_BAND } from '../../src/queries/views/picture';
import type { Card, Link } from '../../src/queries/views/picture';
import type { Actions } from '../actions';
import { classes, element } from '../dom';
import { icon } from '../icons';
import { LABEL_SIZE, overlap } from '../layout/geometry';
import type { BandPlace, Box, Layout } from '../layout/geometry';
import { evidenceText, sourceText, typeName } from '../words';

function placed(made: HTMLElement, { x, y, width, height }: Box): HTMLElement {
  Object.assign(made.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return made;
}

/** The end of a name says most, so the owner or the folders before it give way first. */
function labelElement({ label, type }: Card): HTMLElement {
  const isPath = type === 'api' || type === 'route' || type === 'folder' || type === 'file';
  const last = label.lastIndexOf(isPath ? '/' : '.');
  const cut = last > 2 ? last : 0;
  const head = cut > 0 && element('span', { class: isPath ? 'head' : 'head owner' }, label.slice(0, cut));
  return element('span', { class: 'label' }, head, element('span', { class: 'tail' }, label.slice(cut)));
}

function cardElement(card: Card, actions: Actions): HTMLElement {
  const badge = card.change ? { added: '+', removed: '−' }[card.change] : card.badge;
  const where = card.type === 'folder' ? `${card.id} (${card.badge} files)` : card.source && sourceText(card.source);
  return element(
    'button',
    {
      class: classes('card', `type-${card.type}`, card.change, card.focus && 'focus'),
      'data-id': card.id,
      title: [card.label, classes(card.change, typeName(card.type)), where].filter(Boolean).join('\n'),
      click: () => (card.opens ? actions.visit(card.opens) : actions.select({ card })),
      dblclick: () => card.opens || card.change === 'removed' || actions.visit({ kind: 'neighbourhood', id: card.id }),
    },
    icon(card.type),
    labelElement(card),
    badge && element('span', { class: 'badge' }, badge),
  );
}

function bandElements(
  { band, heading, fold, frame }: BandPlace,
  cards: Layout['cards'],
  actions: Actions,
): HTMLElement[] {
  const { opens } = band;
  const title = element(
    opens ? 'button' : 'div',
    { class: classes('heading', opens && 'path'), click: () => opens && actions.visit(opens) },
    element('span', {}, band.title),
    !opens && band.key !== 'focus' && element('span', { class: 'count' }, String(band.cards.length + band.more)),
  );
  const isFull = band.cards.length >= MOST_CARDS_IN_A_BAND;
  const more = element(
    'button',
    { class: 'more', 'data-band': band.key, disabled: isFull, click: () => actions.unfold(band.key) },
    `+${band.more} more${isFull ? ': search or filter' : ''}`,
  );
  return [
    ...(frame ? [placed(element('div', { class: 'frame' }), frame)] : []),
    placed(title, heading),
    ...band.cards.map((card) => placed(cardElement(card, actions), cards.get(card.id)!)),
    ...(fold ? [placed(more, fold)] : []),
  ];
}

/** A figure with no free place is left out; its link is still dashed, and tells it when pointed at. */
function figureElements(links: Link[], { cards, routes }: Layout, actions: Actions): HTMLElement[] {
  const taken = [...cards.values()];
  return links.flatMap((link) => {
    if (link.confidence === undefined || link.minor) return [];
    const box = routes
      .get(link.id)!
      .labelPlaces.map(({ x, y }) => ({ x: x - LABEL_SIZE.width / 2, y: y - LABEL_SIZE.height / 2, ...LABEL_SIZE }))
      .find((place) => !taken.some((other) => overlap(place, other)));
    if (!box) return [];
    taken.push(box);
    const title = evidenceText(link.evidence.find((edge) => edge.confidence === link.confidence) ?? link.evidence[0]!);
    const attributes = { class: 'figure', title, click: () => actions.select({ link }) };
    return placed(element('button', attributes, String(link.confidence)), box);
  });
}

export function sceneElements(links: Link[], layout: Layout, actions: Actions): HTMLElement[] {
  return [
    ...layout.bands.flatMap((band) => bandElements(band, layout.cards, actions)),
    ...figureElements(links, layout, actions),
  ];
}
