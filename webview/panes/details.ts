// The pane under a picture: the selected card with its links, or the evidence for the selected link.
import { counted } from '../../src/queries/results';
import type { Card, Evidence, Link, Picture } from '../../src/queries/views/picture';
import type { Actions, Selection } from '../actions';
import { element } from '../dom';
import type { Child } from '../dom';
import { icon } from '../icons';
import { button, iconButton } from '../toolkit';
import { doubtText, kindName, typeName } from '../words';
import { sourceLink } from './source-link';

function evidenceList(evidence: Evidence[], actions: Actions): HTMLElement {
  const rows = evidence.map((edge) =>
    element(
      'li',
      {},
      element('div', {}, edge.from, element('span', { class: 'kind' }, ` ${kindName(edge.kind)} `), edge.to),
      edge.confidence !== undefined && element('div', { class: 'doubt' }, doubtText(edge)),
      sourceLink(edge.source, actions),
    ),
  );
  return element('ul', { class: 'evidence' }, ...rows);
}

function linkDetails(link: Link, actions: Actions): Child[] {
  const what = link.indirect ? `A chain of ${link.count} edges` : counted(link.count, 'edge');
  const cut = link.count > link.evidence.length ? `, the first ${link.evidence.length}` : '';
  return [
    element('h2', {}, `${what}${link.change ? ` ${link.change}` : ''}${cut}`),
    evidenceList(link.evidence, actions),
  ];
}

function cardDetails({ id, type, label, source, change }: Card, { links }: Picture, actions: Actions): Child[] {
  const evidence = links.filter((link) => link.from === id && !link.minor).flatMap((link) => link.evidence);
  return [
    element(
      'h2',
      { class: `type-${type}` },
      icon(type),
      element('span', {}, label, ' ', element('small', {}, typeName(type))),
    ),
    source
      ? sourceLink(source, actions)
      : element('span', { class: 'kind' }, 'Asked for, but not declared in this project.'),
    change !== 'removed' &&
      element(
        'div',
        { class: 'buttons' },
        button('Impact', () => actions.visit({ kind: 'impact', id }), 'primary'),
        button('Neighbours', () => actions.visit({ kind: 'neighbourhood', id })),
        type === 'file' && button('Contents', () => actions.visit({ kind: 'overview', path: id })),
      ),
    evidence.length > 0 && evidenceList(evidence, actions),
  ];
}

export function detailsOf(selection: Selection | undefined, picture: Picture, actions: Actions): Child[] {
  if (!selection) return [];
  return [
    iconButton('close', 'Close the details', () => actions.select(undefined)),
    ...('card' in selection ? cardDetails(selection.card, picture, actions) : linkDetails(selection.link, actions)),
  ];
}
