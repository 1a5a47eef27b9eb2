// The pane under a picture: the selected card with the evidence for it, or the evidence for the selected links.
import { counted } from '../../src/queries/results';
import type { Card, Evidence, Link, Picture } from '../../src/queries/views/picture';
import type { Actions, Selection } from '../actions';
import { classes, element } from '../dom';
import type { Child } from '../dom';
import { icon } from '../icons';
import { button, iconButton } from '../toolkit';
import { VIEW_NAMES, doubtText, kindName, typeName } from '../words';
import { sourceLink } from './source-link';

const MOST_ROWS = 40;

function evidenceSection(title: string, evidence: Evidence[], total: number, actions: Actions): Child[] {
  const rows = evidence
    .slice(0, MOST_ROWS)
    .map((edge) =>
      element(
        'li',
        {},
        element('div', {}, edge.from, element('span', { class: 'kind' }, ` ${kindName(edge.kind)} `), edge.to),
        edge.confidence !== undefined && element('div', { class: 'doubt' }, doubtText(edge)),
        sourceLink(edge.source, actions),
      ),
    );
  if (rows.length === 0) return [];
  const cut = total > rows.length ? `, the first ${rows.length}` : '';
  return [element('h3', {}, title + cut), element('ol', { class: 'evidence' }, ...rows)];
}

function linkSection(links: Link[], words: string, actions: Actions): Child[] {
  const total = links.reduce((sum, link) => sum + link.count, 0);
  const what = `${links.length === 1 && links[0]!.indirect ? 'A chain of ' : ''}${counted(total, 'edge')}`;
  return evidenceSection(
    classes(what, words),
    links.flatMap((link) => link.evidence),
    total,
    actions,
  );
}

function linkSections(links: Link[], words: string, actions: Actions): Child[] {
  return [undefined, 'added', 'removed'].flatMap((change) =>
    linkSection(
      links.filter((link) => link.change === change),
      classes(change, words),
      actions,
    ),
  );
}

function cardDetails(card: Card, { links }: Picture, actions: Actions): Child[] {
  const { id, type, label, source, change, note, chain, contracts } = card;
  const views = (['impact', 'flow', 'neighbourhood'] as const).map((kind) =>
    button(VIEW_NAMES[kind], () => actions.visit({ kind, id }), kind === 'impact' ? 'primary' : 'secondary'),
  );
  const own = links.filter((link) => link.from === id || link.to === id);
  return [
    element(
      'div',
      { class: 'about', 'data-id': id },
      element(
        'h2',
        { class: `type-${type}` },
        icon(type),
        element('span', {}, label, ' ', element('small', {}, classes(change, typeName(type)))),
      ),
      source ? sourceLink(source, actions) : element('span', { class: 'kind' }, 'Asked for, but not declared here.'),
      contracts && element('div', { class: 'kind' }, contracts),
      note && element('div', { class: 'doubt' }, note),
      change !== 'removed' &&
        element(
          'div',
          { class: 'buttons' },
          ...views,
          type === 'file' && button('Contents', () => actions.visit({ kind: 'overview', path: id })),
        ),
    ),
    ...(chain
      ? evidenceSection(`How we know: ${counted(chain.length, 'step')}`, chain, chain.length, actions)
      : linkSections(own, 'in this picture', actions)),
  ];
}

export function detailsOf(selection: Selection, picture: Picture, actions: Actions): Child[] {
  return [
    iconButton('close', 'Close the details', () => actions.select(undefined)),
    ...('card' in selection
      ? cardDetails(selection.card, picture, actions)
      : linkSections(selection.links, '', actions)),
  ];
}

/** The selection as a newer picture has it. */
export function sameIn({ bands, links }: Picture, selection: Selection | undefined): Selection | undefined {
  if (!selection) return undefined;
  if ('card' in selection) {
    const card = bands.flatMap((band) => band.cards).find(({ id }) => id === selection.card.id);
    return card && { card };
  }
  const same = links.filter((link) => selection.links.some(({ id }) => id === link.id));
  return same.length > 0 ? { links: same } : undefined;
}
